"""How a round or a match ended, in plain words: who won, and why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.engine.board import Board
from game.engine.moves import Play
from game.engine.outcome import Ending, Finish, Outcome, block_weights
from game.engine.rules import Award, Block
from game.models import Match
from game.table.narrator import Narrator
from game.table.reckoning import Line, gain, lines
from game.table.words import joined

WENT_OUT = (
    gettext_noop("You went out with %(tile)s."),
    gettext_noop("%(name)s went out with %(tile)s."),
)
FINISHES = {
    Finish.DOUBLE: (
        gettext_noop("You went out with a double, %(tile)s."),
        gettext_noop("%(name)s went out with a double, %(tile)s."),
    ),
    Finish.CAPICUA: (
        gettext_noop("You went out with %(tile)s, which fits both ends."),
        gettext_noop("%(name)s went out with %(tile)s, which fits both ends."),
    ),
    Finish.DOUBLE_ON_BOTH: (
        gettext_noop("You went out with %(tile)s, a double that fits both ends."),
        gettext_noop("%(name)s went out with %(tile)s, a double that fits both ends."),
    ),
}
BLOCKED = (
    gettext_noop("You blocked with %(tile)s."),
    gettext_noop("%(name)s blocked with %(tile)s."),
)
RESIGNED = gettext_noop("You resigned."), gettext_noop("%(name)s resigned.")
TIMED_OUT = (
    gettext_noop("You ran out of time twice."),
    gettext_noop("%(name)s ran out of time twice."),
)
CLAIMED = (
    gettext_noop("You claimed the win after five minutes’ wait."),
    gettext_noop("%(name)s claimed the win after five minutes’ wait."),
)


class MatchEnd(NamedTuple):
    winners: list[int]
    """The winning side's seats, less any that a computer finished for."""
    resigned: int | None = None
    """A seat."""
    ending: Match.Ending = Match.Ending.PLAYED_OUT


class Summary(NamedTuple):
    heading: str
    detail: str
    won: bool
    names_last_play: bool = False
    banner: str = ""
    lines: Sequence[Line] = ()


def round_summary(
    narrator: Narrator, board: Board, outcome: Outcome, pips: Sequence[int]
) -> Summary:
    """`pips` is what each seat still holds."""
    sentences = [*_why(narrator, board, outcome, pips), *_besides(narrator, board, outcome)]
    won = outcome.winner is not None and narrator.is_yours(board.rules.side_of(outcome.winner))
    heading, detail = round_heading(narrator, board, outcome), " ".join(sentences)
    named = isinstance(board.events[-1].move, Play)
    return Summary(heading, detail, won, named, banner(board, outcome), lines(board, outcome, pips))


def match_summary(narrator: Narrator, end: MatchEnd, last_round: Summary | None) -> Summary:
    summary = last_round or Summary("", "", won=False)
    time_up = _("Time is up, and the higher score wins.")
    if end.ending == Match.Ending.CLAIMED:
        summary = Summary("", narrator.say(end.winners[0], CLAIMED), won=False)
    elif end.ending == Match.Ending.ADJUDGED:
        summary = Summary("", _("The organiser ended the match, and gave the result."), won=False)
    elif end.ending == Match.Ending.TIME_UP:
        summary = summary._replace(detail=f"{summary.detail} {time_up}")
    elif end.resigned is not None:
        wording = TIMED_OUT if end.ending == Match.Ending.TIMED_OUT else RESIGNED
        summary = Summary("", narrator.say(end.resigned, wording), won=False)
    if not end.winners:
        why = _("A computer finished for the side that won, so the win is nobody’s.")
        detail = f"{summary.detail} {why}"
        return summary._replace(heading=_("The match is over"), detail=detail, won=False)
    heading = _of_seats(
        narrator,
        end.winners,
        _("You win the match!"),
        _("%(name)s wins the match"),
        _("You and %(partner)s win the match!"),
        _("%(name)s and %(partner)s win the match"),
    )
    return summary._replace(heading=heading, won=narrator.you in end.winners)


def round_heading(narrator: Narrator, board: Board, outcome: Outcome) -> str:
    if outcome.winner is None:
        return _("Nobody wins the round")
    side = board.rules.side_of(outcome.winner)
    seats, points = board.rules.seats_of(side), gain(board, outcome, side)
    if points <= 0:
        return _of_seats(
            narrator,
            seats,
            _("You win the round"),
            _("%(name)s wins the round"),
            _("You and %(partner)s win the round"),
            _("%(name)s and %(partner)s win the round"),
        )
    return _of_seats(
        narrator,
        seats,
        ngettext("You win %(points)s point", "You win %(points)s points", points),
        ngettext("%(name)s wins %(points)s point", "%(name)s wins %(points)s points", points),
        ngettext(
            "You and %(partner)s win %(points)s point",
            "You and %(partner)s win %(points)s points",
            points,
        ),
        ngettext(
            "%(name)s and %(partner)s win %(points)s point",
            "%(name)s and %(partner)s win %(points)s points",
            points,
        ),
        points=points,
    )


def _of_seats(
    narrator: Narrator,
    seats: Sequence[int],
    you: str,
    other: str,
    us: str,
    them: str,
    **values: object,
) -> str:
    seats = sorted(seats, key=lambda seat: seat != narrator.you)
    yours, theirs = (us, them) if len(seats) > 1 else (you, other)
    sentence = yours if narrator.you in seats else theirs
    return joined(
        sentence % {**narrator.naming(sentence, name=seats[0], partner=seats[-1]), **values}
    )


def _why(narrator: Narrator, board: Board, outcome: Outcome, pips: Sequence[int]) -> Iterator[str]:
    rules, tile = board.rules, board.line.laid[-1].tile
    if outcome.ending == Ending.TARGET:
        yield narrator.last_turn(board.events)
        yield _("That reaches the target of %(target)s.") % {"target": rules.target}
    elif outcome.ending == Ending.BLOCKED:
        last_play = max(
            n for n, event in enumerate(board.events, 1) if isinstance(event.move, Play)
        )
        yield narrator.say_of_last(board.events[:last_play], BLOCKED, tile=tile)
        yield _block(board, outcome, pips)
    else:
        counts = rules.award == Award.FINISH or outcome.bonus
        wording = FINISHES.get(outcome.finish, WENT_OUT) if counts else WENT_OUT
        yield narrator.say_of_last(board.events, wording, tile=tile)


def _block(board: Board, outcome: Outcome, pips: Sequence[int]) -> str:
    rules = board.rules
    least, next_least, *_rest = sorted(block_weights(rules, pips, board.last_player or 0).values())
    if outcome.winner is None:
        sentence = ngettext(
            "Two sides tie with %(least)s pip.",
            "Two sides tie with %(least)s pips.",
            least,
        )
    elif rules.block == Block.BLOCKER and least == next_least:
        sentence = ngettext(
            "The blocker ties the next player with %(least)s pip, and so wins.",
            "The blocker ties the next player with %(least)s pips, and so wins.",
            least,
        )
    elif rules.block == Block.BLOCKER:
        sentence = _(
            "The lighter of the blocker and the next player wins: %(least)s against %(more)s."
        )
    elif rules.block == Block.SIDE and rules.partners:
        sentence = _("The lighter side wins: %(least)s against %(more)s.")
    else:
        sentence = _("The lightest hand wins: %(least)s against %(more)s.")
    return sentence % {"least": least, "more": next_least}


def _besides(narrator: Narrator, board: Board, outcome: Outcome) -> Iterator[str]:
    """Every change on the scoreboard that the winners' sum leaves out."""
    if outcome.wiped:
        yield _("The winners had no points, so the score is wiped: both sides go back to 0.")
    winners = None if outcome.winner is None else board.rules.side_of(outcome.winner)
    gains = {side: gain(board, outcome, side) for side in narrator.sides if side != winners}
    if scored := [f"{narrator.side_name(side)} {up}" for side, up in gains.items() if up > 0]:
        yield _("Also scored: %(scores)s.") % {"scores": ", ".join(scored)}


def banner(board: Board, outcome: Outcome) -> str:
    """What is called out as the round ends."""
    if outcome.ending != Ending.OUT:
        return _("Blocked!") if outcome.ending == Ending.BLOCKED else ""
    counts = outcome.bonus or board.rules.award == Award.FINISH
    return _("Capicúa!") if counts and outcome.finish >= Finish.CAPICUA else _("Domino!")
