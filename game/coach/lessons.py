"""The one habit that would have saved a player most."""

from collections import defaultdict
from collections.abc import Iterable

from game.coach import counted, facts
from game.coach.reasons import WINS_MATCH
from game.coach.telling import FIGURES
from game.coach.verdict import Verdict
from game.engine.errors import gettext_noop as _

TAUGHT_BY = {
    _("Add up the ends for every play that you have, before you choose one."): [
        WINS_MATCH,
        counted.SCORES,
    ],
    _("Look one move on: ask what the next player could score on the ends that you leave."): [
        *(counted.GIFT, facts.NO_GIFT, counted.PARTNER_SCORES),
    ],
    _("Remember what each opponent could not play, and turn the ends back to those numbers."): [
        facts.THEY_LACK,
    ],
    _("Count the numbers, and leave open those that are mostly played or in your own hand."): [
        *(facts.OWN_END, facts.SQUARES, facts.SHUTS_ALL_OUT, facts.FEWER_REPLIES, facts.LONG_SUIT),
        *(counted.THEY_DRAW, counted.THEY_PASS, counted.THEY_PASS_NOW),
    ],
    _("Play for your partner: keep their numbers open, and do not open what they lack."): [
        *(facts.PARTNER_LACKS, facts.PARTNERS_NUMBER, *facts.COVERS.values()),
        *(counted.PARTNER_DRAWS, counted.PARTNER_PASSES, counted.PARTNER_GOES_OUT),
    ],
    _("Plan your next turn: keep many different numbers, and leave ends that you can play on."): [
        *(facts.NOTHING_FITS, facts.LAST_OF_SUIT, facts.FOLLOW_UP),
        *(counted.YOU_DRAW, counted.YOU_PASS),
    ],
    _("Play your doubles while you can, since each fits only one number."): [facts.DOUBLE],
    _("Shed heavy tiles while you can, so that a lost round costs little."): [facts.HEAVY],
    _("When a block is near, count the pips, and close the game only if your side is lighter."): [
        *(facts.BLOCKS, counted.BLOCK_WON, counted.BLOCK_LOST),
    ],
}
LESSONS = {template: lesson for lesson, templates in TAUGHT_BY.items() for template in templates}
LOOK_AHEAD = _("Before you lay a tile, picture the ends that it leaves, and who can play on them.")
KEEP_ON = _("Keep playing as you did: no choice of yours cost anything to speak of.")


def lesson_of(verdict: Verdict) -> str:
    """A fact on the table teaches more than a count from the playouts, so it comes first."""
    reasons = sorted(verdict.reasons, key=lambda each: each.template in FIGURES)
    return next(
        (LESSONS[each.template] for each in reasons if each.template in LESSONS), LOOK_AHEAD
    )


def chief_lesson(verdicts: Iterable[Verdict]) -> str:
    costs = defaultdict[str, float](float)
    for verdict in verdicts:
        costs[lesson_of(verdict)] += verdict.chance_lost
    lessons = [lesson for lesson, cost in costs.items() if cost]
    return max(lessons, key=lambda each: (each != LOOK_AHEAD, costs[each]), default=KEEP_ON)
