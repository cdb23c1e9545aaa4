"""Who is playing: the account that is signed in, or else the session's guest."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac

from stats.models import Player

GUEST = "guest"


def find_player(user: AbstractBaseUser | AnonymousUser, session: SessionBase) -> int | None:
    """The visitor's player id, if they have one. Writes nothing."""
    if user.is_authenticated:
        return Player.objects.filter(user_id=user.pk).values_list("pk", flat=True).first()
    guest: int | None = session.get(GUEST)
    return guest


def enrol_player(request: HttpRequest) -> int:
    """The id of a visitor who is starting a match, whose cookie now lasts another year."""
    session = request.session
    session.modified = True
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user_id=request.user.pk)[0].pk
    guest = Player.objects.filter(pk=session.get(GUEST, 0), user=None).first()
    if guest is None:
        if session.session_key is None:
            session.create()
        guest = Player.objects.create(session_key=session.session_key or "")
        session[GUEST] = guest.pk
    return guest.pk


def resume_guest(request: HttpRequest, guest: Player) -> None:
    """Give a browser the guest that it made, when the answer with the cookie never reached it."""
    request.session = type(request.session)(guest.session_key)
    request.session[GUEST] = guest.pk


def browser_mark(request: HttpRequest) -> str:
    """The same for every form a browser sends until it signs in, and of no use after."""
    get_token(request)
    return salted_hmac("browser", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()
