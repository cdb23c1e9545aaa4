"""Django's database sessions, for a browser that has several requests on their way at once."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import InternalError, OperationalError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

# How long a new cookie may take to reach its browser.
COOKIE_GRACE = timedelta(seconds=15)


class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        """UpdateError means that the session has ended. Django also raises it for an outage."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if isinstance(error.__context__, InternalError | OperationalError):
                raise error.__context__ from None
            raise

    def cycle_key(self) -> None:
        """The old key opens nothing from now on, but an empty row notes that it was replaced."""
        if self.session_key:
            note = Session(_note_key(self.session_key), "", timezone.now() + COOKIE_GRACE)
            Session.objects.bulk_create([note], ignore_conflicts=True)
        super().cycle_key()

    @staticmethod
    def was_just_replaced(key: str) -> bool:
        notes = Session.objects.filter(pk=_note_key(key), expire_date__gt=timezone.now())
        return bool(key) and notes.exists()


def cookie_key(request: HttpRequest) -> str:
    """The key that the request came with, whatever has become of its session since."""
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _note_key(key: str) -> str:
    return salted_hmac("replaced session", key, algorithm="sha256").hexdigest()[:40]
