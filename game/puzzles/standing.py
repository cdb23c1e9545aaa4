"""How a visitor stands with puzzles, for the home and stats pages."""

from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest
from django.utils.functional import cached_property

from game.puzzles import bank
from game.puzzles.days import today_for
from game.puzzles.showing import game_of
from game.puzzles.tries import PuzzleRecord, first_try
from stats.models import PuzzleTry
from stats.players import find_player


@dataclass(frozen=True)
class PuzzleStanding:
    request: HttpRequest

    @cached_property
    def today(self) -> date:
        return today_for(self.request)

    @cached_property
    def puzzle(self) -> bank.Puzzle:
        return bank.puzzle(bank.number_for(self.today))

    @property
    def game(self) -> str:
        return game_of(self.puzzle)

    @cached_property
    def first(self) -> PuzzleTry | None:
        return first_try(self._player, self.puzzle.number, self.today)

    @cached_property
    def record(self) -> PuzzleRecord:
        return PuzzleRecord.of(self._player, self.today)

    @cached_property
    def _player(self) -> int | None:
        return find_player(self.request.user, self.request.session)
