"""The pages that show ratings, in a browser."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from dominoes_site.accounts.models import User
from game.models import Rating, RatingChange
from game.play import moves
from game.play.waits import Awaited
from stats.models import Player
from tests.browser.company import played_until
from tests.browser.table import guest
from tests.public.scenes import NAMES, seat
from tests.public.strangers import awaiting


def _regulars():
    players = [Player.objects.create(user=User.objects.create(username=name)) for name in NAMES]
    for place, player in enumerate(players):
        value, settled = 1790 - 130 * place, {"deviation": 70, "listed": True, "matches": 41}
        Rating.objects.create(
            player=player, mode="block", value=value, played_at=timezone.now(), **settled
        )
    return players


def _after_a_match(address):
    def scene(page):
        own, other = guest(page), _regulars()[1]
        rng, value = Random(1), 1500
        for day in range(40, 0, -1):
            before, value = value, value + rng.randrange(-30, 38)
            RatingChange.objects.create(
                player=own,
                mode="block",
                side=0,
                cause="won",
                before=before,
                after=value,
                match_id=day,
                provisional=False,
                made_at=timezone.now() - timedelta(days=day),
            )
        Rating.objects.create(player=own, mode="block", value=value, deviation=120, matches=40)
        match = played_until(seat([own, other]), awaiting(Awaited.PLAY)).match
        moves.move(match.all_seats[1], "resign")
        page.goto(address.format(match=match.pk, other=other.pk))

    return scene


TABLES = {"rated-result": _after_a_match("/play/{match}/")}
PAGES = {
    "leaderboard": _after_a_match("/ratings/block/"),
    "player": _after_a_match("/players/{other}/"),
    "rating-chart": _after_a_match("/stats/"),
    "rated-history": _after_a_match("/history/"),
}
