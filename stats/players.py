"""Who is playing: the account that is signed in, or else the session's guest."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from stats import names
from stats.models import Player

GUEST = "guest"
# How long after a browser's first post another may still come without the guest's cookie.
FIRST_POSTS_WITHIN = timedelta(minutes=1)


class PlayerGoneError(Exception):
    """The visitor signed in, signed out or was deleted while this request was on its way."""


def find_player(user: AbstractBaseUser | AnonymousUser, session: SessionBase) -> int | None:
    """The visitor's player id, if they have one. Writes nothing."""
    if user.is_authenticated:
        return Player.objects.filter(user_id=user.pk).values_list("pk", flat=True).first()
    guest: int | None = session.get(GUEST)
    return guest


@transaction.atomic
def enrol_player(request: HttpRequest) -> int:
    """The id of a visitor who is starting a match, whose cookie now lasts another year."""
    request.session.modified = True
    if request.user.is_authenticated:
        if not lock_account(request.user):
            raise PlayerGoneError
        return Player.objects.get_or_create(user_id=request.user.pk)[0].pk
    guest = Player.objects.filter(pk=request.session.get(GUEST, 0), user=None).first()
    if guest and guest.nickname:
        # An account may have taken the name since.
        name_guest(guest.pk, guest.nickname)
    return (guest or _new_guest(request)).pk


def _new_guest(request: HttpRequest) -> Player:
    """One for a browser, though several of its first posts may be on their way at once."""
    session = request.session
    browser = browser_mark(request)
    earlier = Player.objects.filter(
        enrolled_from=browser, created_at__lt=timezone.now() - FIRST_POSTS_WITHIN
    )
    earlier.update(enrolled_from=None)
    guest, created = Player.objects.get_or_create(enrolled_from=browser)
    if not created:
        _resume(request, guest)
        return guest
    if session.session_key is None:
        session.create()
    guest.session_key = session.session_key or ""
    guest.save(update_fields=["session_key"])
    session[GUEST] = guest.pk
    hold_session(session)
    return guest


def recognise_guest(request: HttpRequest, among: Iterable[int]) -> None:
    """Give a browser with no player whichever of these it made, if their cookie never arrived."""
    if request.user.is_anonymous and GUEST not in request.session:
        made_here = Player.objects.filter(enrolled_from=browser_mark(request))
        if guest := made_here.filter(pk__in=among).first():
            _resume(request, guest)


def _resume(request: HttpRequest, guest: Player) -> None:
    request.session = type(request.session)(guest.session_key)
    request.session[GUEST] = guest.pk


def name_guest(player: int, nickname: str) -> None:
    """Remember a tidy nickname, or forget it. An account keeps its own name."""
    namesakes = get_user_model().objects.filter(folded_name__in=names.spellings(nickname))
    guest = Player.objects.filter(pk=player, user=None)
    guest.update(nickname=nickname, has_namesake=namesakes.exists())


def lock_account(user: AbstractBaseUser) -> bool:
    """Keep the account until the transaction ends. False if it has been deleted."""
    return get_user_model().objects.filter(pk=user.pk).select_for_update(no_key=True).exists()


def hold_session(session: SessionBase) -> None:
    """Save the session, which keeps it from being replaced until the transaction ends."""
    try:
        session.save()
    except UpdateError:
        raise PlayerGoneError from None


def lock_players(*players: int | None) -> set[int]:
    """Keep these players from leaving or signing in until the transaction ends; those still here.

    Whatever fills or empties a seat calls this first. Locks are taken in one order, so that no two
    requests wait for each other: the account, the session, players by id, then matches by id.
    """
    # With no_key, a last move can still give a player a result while we wait for its match.
    rows = Player.objects.select_for_update(no_key=True).order_by("pk")
    return set(rows.filter(pk__in=filter(None, players)).values_list("pk", flat=True))


def hold_players(*players: int | None) -> None:
    """Lock the players who are about to be seated, all of whom must still be here."""
    if lock_players(*players) != set(players) - {None}:
        raise PlayerGoneError


def browser_mark(request: HttpRequest) -> str:
    """The same for every form a browser sends until it signs in, and of no use after."""
    get_token(request)
    return salted_hmac("browser", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()
