"""All that one seat may know of a round, and so all that a computer player is given."""

from dataclasses import dataclass

from game.engine.line import Line
from game.engine.moves import Event, Move, Stuck
from game.engine.rules import Rules
from game.engine.tiles import HAND_SIZE, TILES, Tile

Scores = tuple[int, int]


def with_points(scores: Scores, seat: int, points: int) -> Scores:
    return (scores[0], scores[1] + points) if seat else (scores[0] + points, scores[1])


def legal_moves(
    rules: Rules, line: Line, hand: tuple[Tile, ...], boneyard: int
) -> tuple[Move, ...]:
    """A player who can play must; one who cannot draws if the rules and the boneyard allow."""
    return line.plays(hand) or (Stuck.DRAW if rules.draws and boneyard else Stuck.PASS,)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    start_scores: Scores
    seat: int
    leader: int
    forced_lead: bool
    dealt: tuple[Tile, ...]
    events: tuple[Event, ...]
    """The round so far. The other seat's draws do not name their tiles."""
    hand: tuple[Tile, ...]
    line: Line
    legal: tuple[Move, ...]
    """Empty unless it is this seat's turn."""

    @property
    def scores(self) -> Scores:
        """The scores by seat with this round's plays counted, and no award."""
        scores = self.start_scores
        for event in self.events:
            scores = with_points(scores, event.seat, event.points)
        return scores

    @property
    def boneyard_size(self) -> int:
        draws = sum(event.move == Stuck.DRAW for event in self.events)
        return len(TILES) - 2 * HAND_SIZE - draws

    @property
    def other_hand_size(self) -> int:
        return len(TILES) - len(self.hand) - len(self.line.laid) - self.boneyard_size

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The other hand and the boneyard together, in the set's own order."""
        seen = {*self.hand, *(laid.tile for laid in self.line.laid)}
        return tuple(tile for tile in TILES if tile not in seen)
