"""Plain sentences that say what a play has over its rivals. Each is true whatever is hidden."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.computer.knowledge import Knowledge
from game.computer.tileset import BIT, SUITS, fitting, tile_set
from game.computer.traits import Traits, traits
from game.engine.errors import gettext_noop
from game.engine.moves import Move, Play, Stuck
from game.engine.position import Position

MOST = 2
LIKELY = 0.6

MUST_DRAW = gettext_noop("Nothing in your hand fits, so you draw.")
MUST_PASS = gettext_noop("Nothing in your hand fits, so you pass.")
ONLY_TILE = gettext_noop("It is the only tile you can play.")
WINS_MATCH = gettext_noop("It scores %(points)s, which wins the match.")
GOES_OUT = gettext_noop("It is your last tile, so it wins the round.")
SCORES = gettext_noop("It scores %(points)s.")
DREW_ON = gettext_noop("They drew on %(number)ss and can have none now; this leaves one open.")
PASSED_ON = gettext_noop("They passed on %(number)ss, so they have none; this leaves one open.")
SHUTS_OUT = gettext_noop("It leaves both ends at %(number)s, and they cannot have a %(number)s.")
SHUTS_OUT_BOTH = gettext_noop(
    "It leaves a %(left)s and a %(right)s open, and they cannot have either number."
)
OWN_END = gettext_noop("You hold every %(number)s that is left, so that end is yours alone.")
LIKELY_STUCK = gettext_noop("Most of the hands they could hold have nothing for these ends.")
NO_GIFT = gettext_noop("No tile they could hold scores on the ends it leaves.")
SMALL_GIFT = gettext_noop("It leaves them less chance of a good score.")
BOTH_ENDS = gettext_noop("It leaves you a tile for each end.")
LONG_SUIT = gettext_noop("It leaves a %(number)s open, and you hold %(count)s more of them.")
KEEPS_ONE = gettext_noop("It leaves a %(number)s open, and you have a tile for it.")
FEW_REPLIES = gettext_noop(
    "Of the %(unseen)s tiles you have not seen, the ends it leaves suit only %(count)s."
)
DOUBLE = gettext_noop("It gets rid of a double, which fits only one number.")
HEAVY = gettext_noop("It sheds %(pips)s pips that could count against you.")
VARIETY = gettext_noop("It keeps %(count)s different numbers in your hand.")
DID_BEST = gettext_noop("It did best when played out against the hands they could hold.")


class Reason(NamedTuple):
    """Keeps its wording and its values apart, so that a page can translate it."""

    template: str
    values: dict[str, int]

    def __str__(self) -> str:
        return self.template % self.values


def reasons(position: Position, move: Move, rivals: Sequence[Move]) -> tuple[Reason, ...]:
    """The weightiest things that `move` does and at least one of `rivals` does not."""
    if not isinstance(move, Play):
        return (Reason(MUST_DRAW if move == Stuck.DRAW else MUST_PASS, {}),)
    knowledge = Knowledge.of(position)
    own = traits(position, knowledge, move)
    if position.scores[position.seat] + own.points >= position.rules.target:
        return (Reason(WINS_MATCH, {"points": int(own.points)}),)
    if len(position.hand) == 1:
        return (Reason(GOES_OUT, {}),)
    plays = [rival for rival in rivals if isinstance(rival, Play)]
    if not plays:
        return (Reason(ONLY_TILE, {}),)
    others = [traits(position, knowledge, play) for play in plays]
    worst = Traits(*map(min, zip(*others, strict=True)))
    opened = [set(position.line.after(play).ends) for play in plays]
    fresh = sorted(set(position.line.after(move).ends) - set.intersection(*opened))

    def found() -> Iterator[Reason]:
        if own.points > worst.points:
            yield Reason(SCORES, {"points": int(own.points)})
        if own.blocking > worst.blocking:
            yield from islice(_blocking(position, knowledge, move, own, fresh), 1)
        if own.caution > worst.caution + 1:
            yield Reason(SMALL_GIFT if own.caution else NO_GIFT, {})
        yield from _own_hand(position, move, own, worst, fresh)
        replies = _replies(position, move)
        if own.blocking <= LIKELY and replies < max(_replies(position, play) for play in plays):
            yield Reason(FEW_REPLIES, {"count": replies, "unseen": len(position.unseen)})

    return tuple(islice(found(), MOST)) or (Reason(DID_BEST, {}),)


def _blocking(
    position: Position, knowledge: Knowledge, play: Play, own: Traits, fresh: list[int]
) -> Iterator[Reason]:
    left, right = position.line.after(play).ends
    if own.blocking == 1 and left == right:
        yield Reason(SHUTS_OUT, {"number": left})
    elif own.blocking == 1:
        yield Reason(SHUTS_OUT_BOTH, {"left": left, "right": right})
    for number in fresh:
        if knowledge.chance_of_none(SUITS[number]) < 1:
            continue
        for seat, move, ends, _, _ in position.events:
            if seat != position.seat and isinstance(move, Stuck) and number in ends:
                yield Reason(DREW_ON if move == Stuck.DRAW else PASSED_ON, {"number": number})
        if not tile_set(position.unseen) & SUITS[number] and _kept(position, play, number):
            yield Reason(OWN_END, {"number": number})
    if own.blocking > LIKELY:
        yield Reason(LIKELY_STUCK, {})


def _own_hand(
    position: Position, play: Play, own: Traits, worst: Traits, fresh: list[int]
) -> Iterator[Reason]:
    if own.doubles > worst.doubles:
        yield Reason(DOUBLE, {})
    ends = position.line.after(play).ends
    usable = tile_set(position.hand) & ~BIT[play.tile] & fitting(ends)
    count, number = max(((_kept(position, play, n), n) for n in fresh), default=(0, 0))
    if count > 1:
        yield Reason(LONG_SUIT, {"number": number, "count": count})
    elif own.follow_up == len(ends) > worst.follow_up and usable.bit_count() > 1:
        yield Reason(BOTH_ENDS, {})
    elif count:
        yield Reason(KEEPS_ONE, {"number": number})
    if own.variety > worst.variety:
        yield Reason(VARIETY, {"count": int(own.variety)})
    if own.pips > max(worst.pips + 1, 5):
        yield Reason(HEAVY, {"pips": play.tile.pips})


def _kept(position: Position, play: Play, number: int) -> int:
    return sum(number in tile for tile in position.hand if tile != play.tile)


def _replies(position: Position, play: Play) -> int:
    return (tile_set(position.unseen) & fitting(position.line.after(play).ends)).bit_count()
