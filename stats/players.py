"""Who is playing: the account that is signed in, or else the session's guest."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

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
