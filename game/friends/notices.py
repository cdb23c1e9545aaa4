"""Word of a player's other tables, on whatever page they have open."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, groupby
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.live.presence import is_present, note_presence
from game.models import ClosedMatch, Match, Rematch, Seat
from game.models.kinds import WITH_COMPANY
from stats.players import find_player

RECENT = timedelta(days=1)
JUST_FINISHED = timedelta(hours=1)
MOST_TABLES = 10


class Notice(NamedTuple):
    text: str
    match: Match
    calm: bool = False
    """Nothing is wanted of the player yet."""
    call: bool = False
    """It comes with a sound, and in the tab's title."""


@dataclass(frozen=True)
class Notices:
    request: HttpRequest
    on_screen: str = ""
    """The id of a match that needs no notice."""

    @property
    def possible(self) -> bool:
        """Whether a friend may turn up or move at some other table, so that it is worth asking."""
        seats = [seat for own in self._own_seats for seat in own.match.all_seats if seat != own]
        here = {seat.player_id for seat in seats if seat.match_id == self.on_screen} | {None}
        elsewhere = (seat for seat in seats if seat.match_id != self.on_screen)
        company = any(seat.is_open or seat.player_id not in here for seat in elsewhere)
        return company or bool(self.running_seats)

    @property
    def running_seats(self) -> list[Seat]:
        """At other tables, which will not wait for this player."""
        elsewhere = (own for own in self._own_seats if own.match_id != self.on_screen)
        return [own for own in elsewhere if own.match.policy.names_shown and not own.match.finished]

    @property
    def first(self) -> Notice | None:
        """Asking shows that the player has a page open, which keeps their place in a wait."""
        for own in self.running_seats:
            if own.match.invited:
                note_presence(own)
        notices = chain(map(_running_notice, self.running_seats), self._from_friends())
        return min(notices, key=lambda notice: notice.calm, default=None)

    def _from_friends(self) -> Iterator[Notice]:
        """A friend waits at the latest table that they share with the player, and at no other."""
        met: set[int | None] = set()
        for own in self._own_seats:
            seats = own.match.all_seats
            friends = [seat for seat in seats if seat != own and seat.player_id not in met]
            waiting = [seat for seat in friends if is_present(seat)]
            met |= {seat.player_id for seat in seats}
            if waiting and own.match_id != self.on_screen and (text := _why_wanted(own, waiting)):
                yield Notice(text, own.match)

    @cached_property
    def _own_seats(self) -> list[Seat]:
        """At the tables where something may yet happen, the latest first."""
        player, now = find_player(self.request.user, self.request.session), timezone.now()
        if player is None:
            return []
        going_on = ~Q(match__state=Match.State.FINISHED) & ~Q(absence=Seat.Absence.LEFT)
        may_go_on = Q(
            match__winner__isnull=False,
            match__rematch=None,
            match__moved_at__gt=now - JUST_FINISHED,
        )
        recent = Seat.objects.filter(
            going_on | may_go_on | Q(match__rematch__started_id=""),
            player=player,
            match__kind__in=WITH_COMPANY,
            match__moved_at__gt=now - RECENT,
        )
        ids = list(
            recent.order_by("-match__moved_at").values_list("match", flat=True)[:MOST_TABLES]
        )
        seats = Seat.objects.filter(match__in=ids).select_related("match__rematch")
        in_order = seats.order_by("-match__moved_at", "match", "number")
        tables = groupby(in_order, lambda seat: seat.match_id)
        own = (Match.with_seats(list(seats)).seat_of(player) for _id, seats in tables)
        return list(filter(None, own))


def _running_notice(own: Seat) -> Notice:
    if own.match.invited:
        return Notice(_("You are waiting for players."), own.match, calm=True)
    if not own.has_moved and not own.absence:
        return Notice(_("Your table is ready!"), own.match, call=True)
    return Notice(_("Your clock runs at another table."), own.match)


def _why_wanted(own: Seat, waiting: list[Seat]) -> str:
    match = own.match
    if match.finished:
        offer = Rematch.of(match)
        answered = offer.started_id or own.number in offer.asked + offer.declined
        asked = any(friend.number in offer.asked for friend in waiting)
        public = match.policy.public
        words = (
            _("A player wants a rematch.") if public else _("A friend is waiting for a rematch.")
        )
        return words if asked and not answered else ""
    if match.policy.names_shown or all(friend.has_left for friend in waiting):
        return ""
    if match.invited:
        return _("A friend is waiting at your table.") if own.is_host else ""
    if own.absence:
        return _("A friend is waiting, and a computer is playing for you.")
    due = match.rounds.values_list("over", "board__turn").last()
    wanted = not own.has_moved or (due and (due[0] or due[1] == own.number))
    return _("A friend is waiting for you.") if wanted else ""


def why_closed(request: HttpRequest) -> str:
    """For the home page, which the tables of a dropped match are sent to."""
    match_id = request.GET.get("closed")
    closed = ClosedMatch.objects.filter(pk=match_id).first() if match_id else None
    if closed is None:
        return ""
    if closed.reason == ClosedMatch.Reason.CALLED_OFF:
        return _("The match was called off, with no result for anyone.")
    player = find_player(request.user, request.session)
    by_reader = player is not None and closed.closed_by_id == player
    if closed.reason == ClosedMatch.Reason.EMPTIED:
        return _("That table has closed, as nobody was waiting at it any more.")
    if closed.reason == ClosedMatch.Reason.NO_SHOW and by_reader:
        return _("You did not make your first move in time, so the match was called off.")
    if closed.reason == ClosedMatch.Reason.NO_SHOW:
        return _("A player did not start, so the match was called off.")
    if by_reader:
        return _("The invitation is cancelled.")
    return _("The host has left, so the invitation is cancelled.")
