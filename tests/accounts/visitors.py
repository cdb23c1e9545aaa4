"""Test clients that are somebody."""

from django.contrib.auth import get_user
from django.test import Client, RequestFactory

from stats.models import Player
from stats.players import enrol_player
from tests.visitor import Page

PASSWORD = "double six leads"
NEW_PASSWORD = {"new_password1": "a blocked round", "new_password2": "a blocked round"}


def enrol(client):
    """The client's player, made as starting a match would make it."""
    request = RequestFactory().get("/")
    request.session = client.session
    request.user = get_user(request)
    player = Player.objects.get(pk=enrol_player(request))
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return player


def sign_up(client, name="Zoë", password=PASSWORD, **more):
    fields = {"username": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", fields)


def sign_in(client, name="Zoë", password=PASSWORD, at="/accounts/login/", **more):
    return client.post(at, {"username": name, "password": password, **more})


def signed_up(name="Zoë", **more):
    client = Client()
    assert sign_up(client, name, **more).status_code == 302
    return client


def name_of(client):
    return get_user(client).get_username()


def totals(client):
    return tuple(client.get("/stats/").context["career"].total)


def listed(client, query=""):
    return [entry.match.pk for entry in client.get(f"/history/{query}").context["entries"]]


def delete_everything(client):
    return client.post("/accounts/delete/", {"password": PASSWORD})


def form_at(client, path, **filled_in):
    """What a browser would post from that page."""
    fields = Page(client.get(path)).having("value")
    return {each["name"]: each["value"] for each in fields if "name" in each} | filled_in
