"""Accounts through a real server and a real browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from django.test import Client
from playwright.sync_api import expect

from dominoes_site.accounts.models import User
from game.models import Match
from stats.models import Player, Result
from tests.accounts.visitors import PASSWORD, enrol, listed, name_of, sign_up, totals
from tests.browser.axe import check_axe_light_and_dark
from tests.matches import played_out, started
from tests.visitor import Visitor


def fill_in(page, button, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name=button, exact=True).click()


def test_from_guest_to_account_to_a_second_device(page, new_page, site):
    def start_a_match():
        page.goto("/")
        page.locator('form[action="/play/"] button.primary').first.click()
        page.wait_for_url("**/play/*/")
        return Match.load(page.url.split("/")[-2])

    first = played_out(start_a_match())
    under_way = start_a_match()
    record = f'[data-record="{first.mode} {first.opponent}"]'
    won = str(int(first.winner == 0))

    page.goto("/stats/")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Create an account").click()
    fill_in(page, "Create account", username="Zoë", password1=PASSWORD, password2=PASSWORD)
    expect(page.get_by_text("Welcome, Zoë")).to_be_visible()

    laptop = new_page(base_url=site, viewport={"width": 1280, "height": 800})
    laptop.goto("/accounts/login/?next=/stats/")
    fill_in(laptop, "Sign in", username=" ZOË ", password=PASSWORD)
    expect(laptop.locator(record)).to_have_attribute("data-won", won)
    expect(laptop.locator(record)).to_have_attribute("data-lost", str(first.winner))
    laptop.get_by_role("link", name="History").click()
    laptop.get_by_role("link", name="Continue").click()
    expect(laptop).to_have_url(re.compile(under_way.pk))
    expect(laptop.locator("[data-hand] [data-tile]")).to_have_count(7)

    page.get_by_role("link", name="Account", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Stats", exact=True).click()
    expect(page.get_by_text("Your first match is waiting")).to_be_visible()
    assert page.goto(f"/play/{under_way.pk}/").status == 404

    laptop.goto("/accounts/")
    laptop.get_by_role("link", name="Delete account").click()
    fill_in(laptop, "Delete everything", password=PASSWORD)
    expect(laptop.get_by_text("Everything we held of you is deleted")).to_be_visible()
    assert not Player.objects.exists()


@pytest.mark.parametrize("form", ["signup", "login"])
def test_a_form_sent_several_times_at_once_counts_results_once(site, client, form):
    guest = enrol(client)
    played_out(started(guest)), started(guest)
    if form == "login":
        User.objects.create_user("Zoë", password=PASSWORD)
    token = "t" * 32
    passwords = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    body = urlencode({"username": "Zoë", "csrfmiddlewaretoken": token, **passwords})
    headers = {
        "Cookie": f"csrftoken={token}; sessionid={guest.session_key}",
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def send(_):
        connection = HTTPConnection(urlsplit(site).netloc, timeout=60)
        connection.request("POST", f"/accounts/{form}/", body, headers)
        browser = Client()
        for cookie in connection.getresponse().headers.get_all("Set-Cookie"):
            browser.cookies.load(cookie)
        connection.close()
        return browser

    with ThreadPoolExecutor(3) as pool:
        browsers = list(pool.map(send, range(3)))
    browsers.append(send("late"))
    for browser in browsers:
        assert (name_of(browser), sum(totals(browser)), len(listed(browser))) == ("Zoë", 1, 2)
    assert (User.objects.count(), Player.objects.count(), Result.objects.count()) == (1, 1, 1)


@pytest.mark.slow
def test_every_page_fits_a_small_phone_and_passes_axe_light_and_dark(new_page, site, client):
    page = new_page(base_url=site, viewport={"width": 320, "height": 568})

    def check(*paths):
        for path in paths:
            assert page.goto(path).ok
            assert page.evaluate("document.documentElement.scrollWidth") == 320, path
            assert page.locator(".masthead").bounding_box()["height"] < 90, path  # Two rows.
            check_axe_light_and_dark(page)

    check("/stats/", "/accounts/login/", "/accounts/signup/", "/privacy/")
    client.force_login(User.objects.create_user("W" * 150, email="zoe@example.org"))
    player = enrol(client)
    started(
        player,
        level="friend",
        friend=Player.objects.create(user=User.objects.create_user("M" * 150)),
    )
    for seed in range(3):
        played_out(started(player, level="easy"), seed)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.session.session_key, "url": site}]
    )
    check("/stats/", "/stats/reset/", "/history/?mode=chess", "/accounts/")
    check("/accounts/email/", "/accounts/password_change/", "/accounts/delete/")


@pytest.mark.parametrize(("scripts", "date"), [(True, "24 Dec"), (False, "25 Dec (UTC)")])
def test_a_result_has_the_players_own_date(new_page, site, client, scripts, date):
    played_out(started(enrol(client), level="easy"))
    Result.objects.update(finished_at="2026-12-24T18:30:00-08:00")
    page = new_page(base_url=site, timezone_id="America/Los_Angeles", java_script_enabled=scripts)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.session.session_key, "url": site}]
    )
    page.goto("/stats/")
    expect(page.locator("time")).to_have_text(date)


def test_a_live_table_carries_on_while_another_tab_signs_up_over_a_slow_link(page):
    host = Visitor()
    (invitation,) = host.start(level="friend").having("data-invite")
    page.goto(urlsplit(invitation["data-invite"]).path)
    page.get_by_role("button", name="Join").click()
    expect(page.locator("[data-table]")).to_be_visible()

    # The sign-up is done, and its cookie still on its way, when the table next asks.
    jar = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    slow = Client()
    slow.cookies.load(jar)
    sign_up(slow)
    expect(page.locator(".warning")).to_have_text("You are being signed in.")
    page.context.add_cookies(
        [{"name": "sessionid", "value": slow.session.session_key, "url": urljoin(page.url, "/")}]
    )
    host.move("resign")
    expect(page.locator("[data-table]")).to_have_attribute("data-phase", "match-over")
    expect(page.locator(".warning")).to_be_empty()


def test_the_welcome_to_a_long_name_fits_a_phone(page):
    page.goto("/accounts/signup/")
    fill_in(page, "Create account", username="W" * 150, password1=PASSWORD, password2=PASSWORD)
    expect(page.get_by_text("Welcome, WWW")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
