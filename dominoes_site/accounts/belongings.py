"""A player's results and seats: carrying them into an account, and deleting them."""

from typing import Any

from axes.utils import reset as forget_wrong_passwords
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from dominoes_site.accounts.models import User
from game import play
from stats.models import Player, Result
from stats.players import GUEST


def keep_guests_play(request: HttpRequest, user: User, **signal: Any) -> None:
    request.session.pop(GUEST, None)
    # By the cookie, since signing in empties a session that once held another account.
    if session_key := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        adopt(session_key, user)


@transaction.atomic
def adopt(session_key: str, user: User) -> None:
    """Give the account all that the session's guest has. A second call finds no guest."""
    guests = Player.objects.filter(session_key=session_key, user=None)
    # With no_key, a last move can still refer to the guest while we wait for its match.
    for guest in guests.select_for_update(no_key=True):
        account, _created = Player.objects.get_or_create(user=user)
        play.hand_over(guest.pk, account.pk)
        # Where the two played each other, the account's side of it is the one that counts.
        counted = Result.objects.filter(player=account).values("match_id")
        guest.results.exclude(match_id__in=counted).update(player=account)
        guest.delete()


@transaction.atomic
def erase_player(player: int) -> None:
    play.leave(player)
    Player.objects.filter(pk=player).delete()


@transaction.atomic
def erase_account(user: User) -> None:
    for player in Player.objects.filter(user=user):
        erase_player(player.pk)
    forget_wrong_passwords(username=user.folded_name)
    user.delete()
