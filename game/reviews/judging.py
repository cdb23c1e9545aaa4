"""The coach's verdicts on a seat's plays: worked out once a round is over, and then kept."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from game.coach.grading import Grade
from game.coach.verdict import Verdict, judge
from game.computer.customs import departures
from game.engine.moves import Play
from game.models import Match, Review, Round, Seat
from game.play.saving import locked
from game.web.coach_turns import turn
from stats.models import Result

ROUNDS_AT_ONCE = 25
"""The most that one request judges."""


class Reviewed(NamedTuple):
    round: Round
    moves: int
    """How many came before the play in its round."""
    verdict: Verdict
    hinted: bool

    @property
    def is_choice(self) -> bool:
        return self.verdict.grade != Grade.FORCED

    @property
    def rank(self) -> tuple[float, ...]:
        """The costlier is the higher, or else the earlier."""
        return *self.verdict.weight, -self.round.number, -self.moves


class Loss(NamedTuple):
    points: float
    choices: int

    @property
    def mean_loss(self) -> float:
        return self.points / self.choices


def can_review(stored: Round) -> bool:
    """Friends wait for the match's end, so that none of them is coached during it."""
    match = stored.match
    return match.finished or (stored.over and match.policy.reviews_before_the_end)


def review(stored: Round, seat: Seat) -> list[Reviewed]:
    """The seat's plays in a round, which is judged now if it never was and the coach is free."""
    _judge_once(stored, seat)
    return already_judged([stored], seat)


def judge_more(seat: Seat) -> None:
    """Take the seat's report on a finished match some rounds further."""
    for stored in unjudged(seat)[:ROUNDS_AT_ONCE]:
        _judge_once(stored, seat)


def unjudged(seat: Seat) -> QuerySet[Round]:
    return seat.match.rounds.exclude(reviews__seat=seat.number)


def already_judged(rounds: Sequence[Round], seat: Seat) -> list[Reviewed]:
    """Every play that the seat's own player made in these rounds, in order."""
    kept = Review.objects.filter(round__in=rounds, seat=seat.number)
    verdicts = dict(kept.values_list("round", "verdicts"))
    hinted = set(seat.hints.values_list("round_number", "moves_before"))
    return [
        Reviewed(stored, moves, Verdict.from_stored(verdict), (stored.number, moves) in hinted)
        for stored in rounds
        for moves, verdict in verdicts.get(stored.pk, ())
    ]


def mistake_after(play: Reviewed, seat: Seat) -> Reviewed | None:
    """The seat's next costliest, in the rounds judged so far."""
    rounds = list(seat.match.rounds.only("match", "number"))
    mistakes = (each for each in already_judged(rounds, seat) if each.verdict.mistake)
    return max(
        (each for each in mistakes if each.rank < play.rank), key=attrgetter("rank"), default=None
    )


def loss_of(plays: Iterable[Reviewed], seat: Seat) -> Loss | None:
    """Over the choices made unaided. None if there were none, or nobody knows which they were."""
    lost = [each.verdict.points_lost for each in plays if each.is_choice and not each.hinted]
    return Loss(sum(lost), len(lost)) if lost and not has_unplaced_hints(seat) else None


def has_unplaced_hints(seat: Seat) -> bool:
    return seat.hints.filter(round_number=None).exists()


def record_loss(loss: Loss, seat: Seat) -> None:
    """Add a whole match's loss to the player's result, for their stats."""
    result = Result.objects.filter(player=seat.player_id, match_id=seat.match_id, choices=0)
    if result.exists():
        result.update(points_lost=loss.points, choices=loss.choices)


def _judge_once(stored: Round, seat: Seat) -> None:
    kept = Review.objects.filter(round=stored, seat=seat.number)
    if not kept.exists():
        with turn():
            # Whoever had the turn before may have judged this very round.
            if not kept.exists():
                _keep(_worked_out(stored, seat), seat.match)


def _worked_out(stored: Round, seat: Seat) -> Review:
    turns = zip(stored.state.history(), stored.state.board.events, stored.events, strict=False)
    own = (
        (moves, state.position(seat.number), event.move)
        for moves, (state, event, saved) in enumerate(turns)
        if event.seat == seat.number and isinstance(event.move, Play) and not saved.get("stand_in")
    )
    # A computer answers only for its departures from a partner's customs.
    verdicts = [
        [moves, judge(position, play).stored()]
        for moves, position, play in own
        if not seat.is_computer or play in departures(position)
    ]
    return Review(round=stored, seat=seat.number, verdicts=verdicts)


@transaction.atomic
def _keep(judged: Review, match: Match) -> None:
    # While the coach thought, the match may have been deleted, or reviewed on another machine.
    if locked(Match.objects.filter(pk=match.pk)).values_list("pk"):
        Review.objects.bulk_create([judged], ignore_conflicts=True)
