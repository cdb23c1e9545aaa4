"""A player's results, seats and puzzles: carrying them into an account, and deleting them."""

from collections.abc import Iterable
from typing import Any

from axes.utils import reset as forget_wrong_passwords
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.models import User
from game.events.belongings import forget_name, hand_over_events
from game.play import leaving
from game.public.belongings import hand_over_standing
from game.puzzles.tries import hand_over_tries
from stats.models import Player, Result
from stats.players import GUEST, lock_account, lock_players
from stats.sessions import cookie_key

LAST_SUPERUSER = _("The site would be left with no superuser. Make another one first.")
# Running the site takes all three.
SUPERUSER_RIGHTS = ("is_active", "is_staff", "is_superuser")
# Stands for every deleted account in the admin's log. Nobody can sign up with brackets.
DELETED = "(deleted)"


def keep_guests_play(request: HttpRequest, user: User, **signal: Any) -> None:
    request.session.pop(GUEST, None)
    # By the cookie, since signing in empties a session that once held another account.
    if session_key := cookie_key(request):
        adopt(session_key, user)


@transaction.atomic
def adopt(session_key: str, user: User) -> None:
    """Give the account all that the session's guest has. A second call finds no guest."""
    if not lock_account(user):
        return
    for guest in Player.objects.filter(session_key=session_key, user=None):
        account, _created = Player.objects.get_or_create(user=user)
        if guest.pk not in lock_players(guest.pk, account.pk):
            continue
        Player.objects.filter(pk=account.pk, emblem=None).update(emblem=guest.emblem)
        hand_over_events(guest.pk, account.pk)
        leaving.hand_over(guest.pk, account.pk)
        # Where the two played each other, the account's side of it is the one that counts.
        counted = Result.objects.filter(player=account).values("match_id")
        guest.results.exclude(match_id__in=counted).update(player=account)
        hand_over_tries(guest.pk, account.pk)
        hand_over_standing(guest.pk, account.pk)
        guest.delete()


@transaction.atomic
def erase_player(player: int) -> None:
    lock_players(player)
    forget_name(player)
    leaving.leave(player)
    Player.objects.filter(pk=player).delete()


@transaction.atomic
def erase_account(user: User) -> None:
    lock_account(user)
    for player in Player.objects.filter(user=user):
        erase_player(player.pk)
    forget_wrong_passwords(username=user.folded_name)
    _leave_the_log(user)
    user.delete()


@transaction.atomic
def leaves_no_superuser(users: Iterable[User]) -> bool:
    """The answer holds until the caller's transaction ends, so two cannot leave together."""
    superusers = User.objects.filter(**dict.fromkeys(SUPERUSER_RIGHTS, True)).order_by("pk")
    locked = set(superusers.select_for_update(no_key=True).values_list("pk", flat=True))
    return bool(locked) and locked <= {user.pk for user in users}


def _leave_the_log(user: User) -> None:
    """The name goes from the admin's log. What the account did there, such as tuning, stays."""
    accounts = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=accounts, object_id=user.pk).update(object_repr=DELETED)
    deeds = LogEntry.objects.filter(user=user)
    if deeds.exists():
        nobody, _created = User.objects.get_or_create(username=DELETED, is_active=False)
        deeds.update(user=nobody)
