"""A whole match: its rounds, and who won."""

from dataclasses import dataclass, replace
from typing import Self

from game.engine.deal import Deal
from game.engine.errors import IllegalMoveError
from game.engine.moves import Move
from game.engine.position import Scores
from game.engine.round import Round
from game.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    rounds: tuple[Round, ...] = ()
    resigned: int | None = None

    @property
    def scores(self) -> Scores:
        return self.rounds[-1].scores if self.rounds else (0, 0)

    @property
    def winner(self) -> int | None:
        if self.resigned is not None:
            return 1 - self.resigned
        return self.rounds[-1].match_winner if self.rounds else None

    def dealt(self, deal: Deal) -> Self:
        self._check_under_way()
        new = self.rounds[-1].following(deal) if self.rounds else Round.start(self.rules, deal)
        return replace(self, rounds=(*self.rounds, new))

    def after(self, move: Move) -> Self:
        self._check_under_way()
        if not self.rounds:
            raise IllegalMoveError("no round has been dealt")
        return replace(self, rounds=(*self.rounds[:-1], self.rounds[-1].after(move)))

    def resigned_by(self, seat: int) -> Self:
        self._check_under_way()
        return replace(self, resigned=seat)

    def _check_under_way(self) -> None:
        if self.winner is not None:
            raise IllegalMoveError("the match is over")
