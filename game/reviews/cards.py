"""A stored match's reviewed plays, as cards, as a graph, and as one figure for skill."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from math import ceil
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property

from game.coach import skill
from game.models import Match, Round, Seat
from game.reviews.judging import Loss, Reviewed, review
from game.table.judged_play import JudgedPlay, points
from game.table.narrator import Narrator
from game.table.seating import seats_at
from game.web.coach_turns import CoachBusyError
from stats.choices import Opponent

MOST_LABELS, FEW_LABELS = 16, 8
"""A graph numbers every round if they fit on a phone, and otherwise only a few."""


def narrator_for(seat: Seat, viewer: int | None) -> Narrator:
    """The coach speaks to the seat that played. Only its own player hears the others' names."""
    seats = seats_at(seat.match, seat.number, borrowed=viewer != seat.number)
    return Narrator(seat.match.rules, seats, seat.number)


@dataclass(frozen=True)
class Card:
    reviewed: Reviewed
    narrator: Narrator

    @cached_property
    def judged(self) -> JudgedPlay:
        state = next(islice(self.reviewed.round.state.history(), self.reviewed.moves, None))
        return JudgedPlay(state.position(state.turn), self.reviewed.verdict, self.narrator)

    @property
    def anchor(self) -> str:
        return f"play-{self.reviewed.round.number}-{self.reviewed.moves}"

    @property
    def retry_url(self) -> str:
        stored = self.reviewed.round
        return reverse("retry", args=[stored.match_id, stored.number, self.reviewed.moves])

    @property
    def review_url(self) -> str:
        stored = self.reviewed.round
        page = reverse("review", args=[stored.match_id, stored.number])
        return f"{page}?seat={self.narrator.you}#{self.anchor}"

    @property
    def replay_url(self) -> str:
        stored = self.reviewed.round
        step = {"round": stored.number, "move": self.reviewed.moves + 1}
        return reverse("replay", args=[stored.match_id], query=step)


def cards(plays: Iterable[Reviewed], narrator: Narrator) -> list[Card]:
    """The real choices: the costliest first."""
    found = (Card(each, narrator) for each in plays if each.is_choice)
    return sorted(found, key=lambda card: card.reviewed.rank, reverse=True)


class Marks(NamedTuple):
    here: Card | None
    ahead: Card | None


def replay_marks(shown: Round, moves: int, viewer: int | None) -> Marks | None:
    """The mistake that anyone has just made, and the round's next. None if the coach is busy."""
    people = (seat for seat in shown.match.all_seats if not seat.is_computer)
    try:
        mistakes = {
            each.moves + 1: Card(each, narrator_for(seat, viewer))
            for seat in people
            for each in review(shown, seat)
            if each.verdict.mistake
        }
    except CoachBusyError:
        return None
    ahead = min((after for after in mistakes if after > moves), default=0)
    return Marks(mistakes.get(moves), mistakes.get(ahead))


class Skill(NamedTuple):
    mean_loss: str
    level: Opponent | None
    levels: list[tuple[Opponent, str]]
    """What each loses a choice in this game, if that was measured."""


def skill_shown(loss: Loss, match: Match) -> Skill:
    table, rules = skill.table_of(match.rules), match.rules
    level = skill.level_like(table, loss.points, loss.choices)
    levels = [
        (Opponent(name), points(lost, rules)) for name, lost in skill.levels_at(table).items()
    ]
    return Skill(points(loss.mean_loss, rules), Opponent(level) if level else None, levels)


class Span(NamedTuple):
    """A round's part of the graph. Like all its measures, in percent of the graph's size."""

    number: int
    width: float
    chance: int | None
    """After the player's last play in it."""
    labelled: bool


class Graph(NamedTuple):
    path: str
    spans: list[Span]
    marks: list[tuple[float, float, Card]]


def graph(rounds: Sequence[Round], plays: list[Reviewed], marked: list[Card], seat: Seat) -> Graph:
    """The chance of the match at each of the player's turns, before the play and after it."""
    lengths = [len(stored.events) + 1 for stored in rounds]
    starts, whole = dict(zip(rounds, accumulate(lengths, initial=0), strict=False)), sum(lengths)

    def point(each: Reviewed, step: int, chance: float) -> tuple[float, float]:
        across = (starts[each.round] + each.moves + 1 + step / 2) / whole
        return round(100 * across, 2), round(100 - 100 * chance, 1)

    even = round(100 - 100 / seat.match.rules.sides, 1)
    corners = [(0.0, even)]
    for each in plays:
        corners += (
            point(each, 0, each.verdict.best.chance),
            point(each, 1, each.verdict.played.chance),
        )
    corners.append((100, 0 if seat.won else 100))
    chances = {each.round: round(100 * each.verdict.played.chance) for each in plays}
    every = ceil(len(rounds) / FEW_LABELS) if len(rounds) > MOST_LABELS else 1
    spans = [
        Span(
            each.number, round(100 * length / whole, 2), chances.get(each), not each.number % every
        )
        for each, length in zip(rounds, lengths, strict=True)
    ]
    marks = [(*point(c.reviewed, 1, c.reviewed.verdict.played.chance), c) for c in marked]
    return Graph(" ".join(f"{x:g},{y:g}" for x, y in dict.fromkeys(corners)), spans, marks)
