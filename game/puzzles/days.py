"""The visitor's own date."""

from datetime import date, datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

COOKIE = "utc-offset"
"""Minutes ahead of UTC, written by puzzles/today.js. Without it the day is UTC's."""
OFFSETS = {str(minutes): minutes for minutes in range(-12 * 60, 14 * 60 + 1, 15)}
GRACE = timedelta(hours=1)
"""After midnight, for someone who is still thinking about the day's puzzle."""


def today_for(request: HttpRequest) -> date:
    return _clock_of(request).date()


def is_on_the_day(request: HttpRequest, day: date | None) -> bool:
    now = _clock_of(request)
    return day in {now.date(), (now - GRACE).date()}


def _clock_of(request: HttpRequest) -> datetime:
    return timezone.now() + timedelta(minutes=OFFSETS.get(request.COOKIES.get(COOKIE, ""), 0))
