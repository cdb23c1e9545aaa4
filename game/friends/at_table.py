"""All that a table shows of the other people at it, beyond their tiles."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.engine.moves import Play
from game.friends.offer import Offer
from game.friends.talk import PAUSE
from game.friends.wait import Wait
from game.models import Reaction, Seat
from game.play.timeouts import TimeoutAction
from game.play.waits import clock_of
from game.table.stored import table_of
from game.table.table_view import TableView
from game.table.turn_clock import TurnClock

REFRESH_SECONDS = 5


@dataclass(frozen=True)
class Friends:
    own: Seat
    table: TableView

    phrases = Reaction.Phrase.choices
    pause = PAUSE.seconds

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.table.narrator.seats]

    @cached_property
    def previous(self) -> TableView | None:
        """The round before, until this seat has laid a tile and so had time to read its result."""
        current, number = self.own.match.round, self.own.number
        own = (event.move for event in self.table.board.events if event.seat == number)
        if self._asked_for_this_round or any(isinstance(move, Play) for move in own):
            return None
        return table_of(current.match.rounds.get(number=current.number - 1), self.own, seen=None)

    @property
    def _asked_for_this_round(self) -> bool:
        match = self.own.match
        if match.clocked:
            return (self.own.ready_after or 0) >= match.round_number - 1
        return match.round.dealt_by in {None, self.own.number}

    @cached_property
    def comings_and_goings(self) -> str:
        """Who has gone or come back since this player's last move, or that they missed one."""
        match = self.own.match
        own = (each for each in match.round.events if each["seat"] == self.own.number)
        moved = [each.get("seq", 0) for each in own if "stand_in" not in each]
        since = max(moved, default=match.round.dealt_seq)
        changed = (seat for seat in match.all_seats if (seat.absence_seq or 0) > since)
        told = [*map(self._change, changed), self._last_chance, self._why_unrated]
        return "" if match.finished else " ".join(filter(None, told))

    @property
    def _why_unrated(self) -> str:
        if self.own.match.rated is False and not self.own.has_moved:
            return _("This match is unrated: there have been five between these players in a day.")
        return ""

    @property
    def _last_chance(self) -> str:
        match = self.own.match
        if not (match.clocked and clock_of(self.own).timeouts) or self.own.absence:
            return ""
        if match.rules.players == 2:
            return _("If your time runs out again, you lose.")
        return _("If your time runs out again, a computer takes your seat.")

    def _change(self, seat: Seat) -> str:
        if seat == self.own:
            return "" if seat.absence else _("You have your seat back.")
        if seat.has_left:
            sentence = _("%(name)s resigned, and a computer has the seat.")
        elif seat.is_away:
            sentence = _("A computer is playing for %(name)s.")
        else:
            sentence = _("%(name)s is back.")
        return sentence % {"name": self.names[seat.number]}

    @cached_property
    def wait(self) -> Wait | None:
        return None if self.own.absence else Wait.of(self.own.match)

    @cached_property
    def offer(self) -> Offer | None:
        return Offer(self.own, self.names) if self._may_play_again else None

    @property
    def _may_play_again(self) -> bool:
        return self.own.match.finished and not self.own.match.policy.event

    @property
    def timeout_actions(self) -> list[TimeoutAction]:
        """What this seat may do about the quiet player now."""
        wait = self.wait
        return wait.actions if wait and wait.quiet != self.own and not wait.seconds_left else []

    @cached_property
    def refresh_after(self) -> int | None:
        """Seconds until a page with no script loads again. It leaves a choice of tile alone."""
        match, clock = self.own.match, TurnClock.of(self.own.match)
        if clock and clock.seat == self.own.number:
            return int(clock.ends_in) + 3
        offered = self.offer and self.offer.asked
        waiting = not (match.finished or self.table.legal or self.table.outcome)
        return REFRESH_SECONDS if clock or waiting or offered else None
