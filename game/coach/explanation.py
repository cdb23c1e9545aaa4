"""Why one play is better than another: the figure that matters most, and what lies behind it."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.coach import counted
from game.coach.appraisal import Appraisal
from game.coach.facts import BLOCKS, blocks, facts
from game.coach.figures import Figure, Unit, causes, figures, match_results, results
from game.coach.grading import Grade, grade_of
from game.coach.reasons import BEYOND_NOISE, WINS_MATCH, Reason, Topic
from game.computer.customs import departures
from game.engine.errors import gettext_noop
from game.engine.moves import Play
from game.engine.outcome import Ending
from game.engine.tiles import without

ABOUT_EVEN = gettext_noop("%(play)s and %(other)s come out about even.")
HARD_TO_SAY = gettext_noop("It is hard to say whether %(play)s or %(other)s is better.")
AGAINST_CUSTOM = gettext_noop(
    "%(play)s is not what your partner would expect,"
    " but it adds about %(gain)s%% to your chance of the match."
)
SHUT_OUT = gettext_noop(
    "%(play)s lets %(name)s answer with %(reply)s, leaving only %(suits)s to play on,"
    " and you have none."
)
SCORED_ON = gettext_noop("%(play)s lets %(name)s score %(points)s with %(reply)s.")
ALL_KNOWN = gettext_noop("The boneyard is empty, so both hands are known.")
SOLVED = {
    (Ending.OUT, True): gettext_noop(
        "With best play after %(play)s you go out first, and score %(own)s against %(theirs)s."
    ),
    (Ending.OUT, False): gettext_noop(
        "With best play after %(play)s, %(name)s goes out first,"
        " and scores %(theirs)s against your %(own)s."
    ),
    (Ending.BLOCKED, True): gettext_noop(
        "With best play after %(play)s you win a block, and score %(own)s against %(theirs)s."
    ),
    (Ending.BLOCKED, False): gettext_noop(
        "With best play after %(play)s, %(name)s wins a block,"
        " and scores %(theirs)s against your %(own)s."
    ),
    (Ending.BLOCKED, None): gettext_noop(
        "With best play after %(play)s a block is tied, and you score %(own)s against %(theirs)s."
    ),
    (Ending.TARGET, True): gettext_noop("With best play after %(play)s you reach the target."),
    (Ending.TARGET, False): gettext_noop(
        "With best play after %(play)s, %(name)s reaches the target."
    ),
}
"""By how the round ends, and whether the player wins it."""

BEARING = {
    Topic.SCORING: (),
    Topic.GIFT: (Topic.GIFT,),
    Topic.OWN_HAND: (Topic.OWN_HAND,),
    Topic.THEIR_HAND: (Topic.THEIR_HAND,),
    Topic.PARTNER: (Topic.PARTNER,),
    Topic.BLOCK: (Topic.THEIR_HAND, Topic.PIPS, Topic.OWN_HAND),
    Topic.PIPS: (Topic.PIPS, Topic.OWN_HAND),
    Topic.ROUND: (Topic.PARTNER, Topic.OWN_HAND, Topic.THEIR_HAND, Topic.PIPS),
}
"""For a figure's topic, the topics of the facts that may lie behind it, the closest first."""

HALF = 0.5
TELLING = 0.3
"""The share of the gap from which a cause is told ahead of the round's result."""
WORTH_TELLING = 0.12
LIKELY_ENOUGH = 0.1
"""A reply is shown only if it, or one like it, comes this often."""


class Explanation(NamedTuple):
    reasons: tuple[Reason, ...]
    """The weightiest first."""
    reply: Play | None = None
    """The next player's answer to the worse play, if a reason names it."""


def explain(found: Appraisal, better: Play, worse: Play) -> Explanation:
    reasons, reply = _on_its_merits(found, better, worse)
    departing = departures(found.position)
    clear = found.gaps(better, worse)[0].beyond(BEYOND_NOISE)
    if better in departing and worse not in departing and clear:
        gain = max(round(100 * (found.chance(better) - found.chance(worse))), 1)
        reasons += (Reason(AGAINST_CUSTOM, {"play": str(better), "gain": gain}),)
    return Explanation(reasons, reply)


def _on_its_merits(found: Appraisal, better: Play, worse: Play) -> Explanation:
    position = found.position
    if position.wins_match(better):
        points = position.board.points(better)
        return Explanation((Reason(WINS_MATCH, {"play": str(better), "points": points}),))
    blocking = [Reason(BLOCKS, {"play": str(p)}) for p in (better, worse) if blocks(position, p)]
    if found.exact:
        solved = [_solved(found, play) for play in (better, worse)]
        return Explanation((*blocking, *solved, Reason(ALL_KNOWN, {})))
    (in_chance, in_points), grade = found.gaps(better, worse), grade_of(found, better, worse)
    if grade != Grade.MISTAKE and not in_chance.beyond(BEYOND_NOISE):
        words = HARD_TO_SAY if grade == Grade.UNSURE else ABOUT_EVEN
        even = Reason(words, {"play": str(better), "other": str(worse)})
        fact = [reason for _, reason in facts(position, better, worse)][:1]
        return Explanation((*blocking, *fact, even))
    # Near the match's end, a play can be better without gaining points.
    by_points = in_points.beyond(BEYOND_NOISE)
    worth = found.trials.points if by_points else found.trials.chances
    gap = worth[found.row(better)] - worth[found.row(worse)]
    ends = results(found) if by_points else chain(match_results(found), results(found))
    # A certain block is cause enough.
    on_the_way = () if blocking else causes(found)
    told = _weightiest(*(figures(found, each, better, worse, gap) for each in (on_the_way, ends)))
    if not told:
        return Explanation((*blocking, _match_chance(found, better, worse)))
    lead, *rest = (figure.reason for figure in told)
    if blocking:
        return Explanation((*blocking, lead, *rest))
    if answer := _reply(found, told[0], worse, gap):
        return Explanation((*answer.reasons, lead, *rest), answer.reply)
    return Explanation((lead, *_behind(found, told[0], better, worse), *rest))


def _weightiest(of_causes: list[Figure], of_results: list[Figure]) -> list[Figure]:
    """The chief cause and the chief result, with the cause first if it is a telling one."""
    # Points always account for a gap in points, so a plainer result that does too says more.
    plain = [
        each for each in of_results if each.counted.unit == Unit.PERCENT and each.share >= HALF
    ]
    in_points = [each for each in of_results if each.counted.unit != Unit.PERCENT]
    cause, result = of_causes[:1], (plain or of_results)[:1]
    if cause and cause[0].share >= TELLING:
        # Whoever wins a block has won the round, so that is not said twice.
        return cause + (in_points[:1] if cause[0].counted.topic == Topic.BLOCK else result)
    second = [each for each in cause if each.share >= WORTH_TELLING] or in_points[:1]
    return result + [each for each in second if all(each is not told for told in result)]


def _behind(found: Appraisal, lead: Figure, better: Play, worse: Play) -> list[Reason]:
    """The fact on the table that bears most closely on a figure."""
    count, known = lead.counted, list(facts(found.position, better, worse))
    return [
        reason
        for wanted in BEARING[count.topic]
        for topic, reason in known
        if topic == wanted and count.seat in {None, reason.values.get("seat", count.seat)}
    ][:1]


def _reply(found: Appraisal, lead: Figure, worse: Play, gap: NDArray[Any]) -> Explanation | None:
    """Of the next player's answers that do what `lead` says, the one that costs most."""
    position = found.position
    rules, line, kept = (
        position.rules,
        position.line.after(worse),
        without(position.hand, worse.tile),
    )
    following = rules.seat_after(position.seat)
    codes = found.trials.replies(following)[found.row(worse)]
    harms: dict[int, tuple[Play, Reason]] = {}
    for code in np.unique(codes).tolist():
        if not (reply := found.reply(worse, code)):
            continue
        after = line.after(reply)
        values: dict[str, Any] = {"play": str(worse), "seat": following, "reply": str(reply.tile)}
        if lead.counted.template == counted.GIFT and (points := rules.points(after.count)):
            harms[code] = reply, Reason(SCORED_ON, {**values, "points": points})
        elif lead.counted.topic == Topic.OWN_HAND and rules.players == 2 and not after.fits(kept):
            harms[code] = reply, Reason(SHUT_OUT, {**values, "numbers": sorted(set(after.ends))})
    if np.isin(codes, list(harms)).mean() < LIKELY_ENOUGH:
        return None
    reply, reason = harms[max(harms, key=lambda code: gap[codes == code].sum())]
    return Explanation((reason,), reply)


def _solved(found: Appraisal, play: Play) -> Reason:
    trials, row, me = found.trials, found.row(play), found.position.seat
    other = found.position.rules.seat_after(me)
    ending = next(each for each in Ending if trials.ended(each)[row, 0])
    won = bool(trials.won_by(me)[row, 0]) if trials.won_by(me, other)[row, 0] else None
    own, theirs = (int(trials.gained(side)[row, 0]) for side in (me, other))
    values = {"play": str(play), "seat": other, "own": own, "theirs": theirs}
    return Reason(SOLVED[ending, won], values)


def _match_chance(found: Appraisal, better: Play, worse: Play) -> Reason:
    figure, against = (round(100 * found.chance(play), 1) for play in (better, worse))
    values = {"play": str(better), "other": str(worse), "figure": figure, "against": against}
    return Reason(counted.MATCH_CHANCE, values)
