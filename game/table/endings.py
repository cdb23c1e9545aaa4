"""How a round or a match ended, in plain words: who won, why, and the sum."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.engine.board import Board
from game.engine.outcome import Ending, Finish, Outcome, block_weights, counted_seats
from game.engine.rules import Award, Block
from game.models import Match
from game.table.narrator import Narrator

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
        gettext_noop("Capicúa! You went out with %(tile)s, which fits both ends."),
        gettext_noop("Capicúa! %(name)s went out with %(tile)s, which fits both ends."),
    ),
    Finish.DOUBLE_ON_BOTH: (
        gettext_noop("You went out with %(tile)s, a double that fits both ends."),
        gettext_noop("%(name)s went out with %(tile)s, a double that fits both ends."),
    ),
}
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


def round_summary(
    narrator: Narrator, board: Board, outcome: Outcome, pips: Sequence[int]
) -> Summary:
    """`pips` is what each seat still holds."""
    sentences = [*_why(narrator, board, outcome, pips), *_sum(narrator, outcome, pips)]
    won = outcome.winner is not None and narrator.is_yours(board.rules.side_of(outcome.winner))
    named = outcome.ending != Ending.BLOCKED or bool(board.events[-1].bonus)
    return Summary(round_heading(narrator, outcome), " ".join(sentences), won, named)


def match_summary(narrator: Narrator, end: MatchEnd, last_round: Summary | None) -> Summary:
    summary = last_round or Summary("", "", won=False)
    if end.ending == Match.Ending.CLAIMED:
        summary = Summary("", narrator.say(end.winners[0], CLAIMED), won=False)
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


def round_heading(narrator: Narrator, outcome: Outcome) -> str:
    if outcome.winner is None:
        return _("Nobody wins the round")
    seats, points = narrator.rules.seats_of(narrator.rules.side_of(outcome.winner)), outcome.award
    if not points:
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
    return sentence % {**narrator.naming(sentence, name=seats[0], partner=seats[-1]), **values}


def _why(narrator: Narrator, board: Board, outcome: Outcome, pips: Sequence[int]) -> Iterator[str]:
    rules, last = board.rules, board.events[-1]
    if outcome.ending == Ending.TARGET or last.bonus:
        yield narrator.last_turn(board.events)
    if outcome.ending == Ending.TARGET:
        yield _("That reaches the target of %(target)s.") % {"target": rules.target}
    elif outcome.ending == Ending.BLOCKED:
        yield _block(board, outcome, pips)
    else:
        counts = rules.award == Award.FINISH or outcome.bonus
        wording = FINISHES.get(outcome.finish, WENT_OUT) if counts else WENT_OUT
        yield narrator.say_of_last(board.events, wording, tile=board.line.laid[-1].tile)


def _block(board: Board, outcome: Outcome, pips: Sequence[int]) -> str:
    rules = board.rules
    least, next_least, *_rest = sorted(block_weights(rules, pips, board.events[-1].seat).values())
    if outcome.winner is None:
        sentence = ngettext(
            "Nobody could play, and two sides tie with %(least)s pip.",
            "Nobody could play, and two sides tie with %(least)s pips.",
            least,
        )
    elif rules.block == Block.BLOCKER and least == next_least:
        sentence = ngettext(
            "Nobody could play. The blocker ties the next player with %(least)s pip, and so wins.",
            "Nobody could play. The blocker ties the next player with %(least)s pips, and so wins.",
            least,
        )
    elif rules.block == Block.BLOCKER:
        sentence = _(
            "Nobody could play. Of the blocker and the next player, the one with fewer pips wins:"
            " %(least)s against %(more)s."
        )
    elif rules.block == Block.SIDE and rules.partners:
        sentence = _(
            "Nobody could play, so the side with fewer pips wins: %(least)s against %(more)s."
        )
    else:
        sentence = _(
            "Nobody could play, so the hand with fewest pips wins: %(least)s against %(more)s."
        )
    return sentence % {"least": least, "more": next_least}


def _sum(narrator: Narrator, outcome: Outcome, pips: Sequence[int]) -> Iterator[str]:
    if outcome.wiped:
        yield _("The winners had no points, so the score is wiped: both sides go back to 0.")
    if outcome.winner is None or outcome.ending == Ending.TARGET or not narrator.rules.awards_pips:
        return
    yield _pips_left(narrator, counted_seats(narrator.rules, outcome.winner), pips)
    rounded = outcome.award - outcome.bonus
    if rounded != outcome.pips:
        yield _("That rounds to %(rounded)s.") % {"rounded": rounded}
    if outcome.bonus:
        yield _("The capicúa adds %(bonus)s.") % {"bonus": outcome.bonus}


def _pips_left(narrator: Narrator, seats: Sequence[int], pips: Sequence[int]) -> str:
    total = sum(pips[seat] for seat in seats)
    if seats == [narrator.you]:
        sentence = ngettext("You had %(total)s pip left.", "You had %(total)s pips left.", total)
    elif len(seats) == 1:
        sentence = ngettext(
            "%(name)s had %(total)s pip left.", "%(name)s had %(total)s pips left.", total
        )
    elif narrator.rules.award == Award.ALL:
        sentence = ngettext(
            "Every hand counts: %(total)s pip.", "Every hand counts: %(total)s pips.", total
        )
    else:
        sentence = ngettext(
            "The losing hands had %(total)s pip left.",
            "The losing hands had %(total)s pips left.",
            total,
        )
    terms = [str(pips[seat]) for seat in seats if pips[seat]]
    shown = f"{' + '.join(terms)} = {total}" if len(terms) > 1 else total
    return sentence % {**narrator.naming(sentence, name=seats[0]), "total": shown}
