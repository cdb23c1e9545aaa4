"""What one play has over another that can be seen on the table. Each is true whatever is hidden."""

from collections.abc import Iterator
from typing import Any

from game.coach.reasons import Reason, Topic
from game.computer.customs import Custom, departures
from game.engine.errors import gettext_noop
from game.engine.knowledge import hidden_hands, lacking
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.tiles import Hand, Tile, without
from game.engine.tileset import tiles_in

BLOCKS = gettext_noop("%(play)s blocks the round: nobody can play on.")
THEY_LACK = "%(play)s leaves %(suits)s open, and %(name)s is known to have none."
OWN_END = gettext_noop("%(play)s leaves %(suits)s open, and you hold all that are left.")
SQUARES = gettext_noop(
    "%(play)s leaves only %(suits)s open,"
    " and of the tiles that you cannot see just %(few)s would fit."
)
SHUTS_ALL_OUT = gettext_noop("%(play)s leaves only %(suits)s open, and nobody else can have one.")
FEWER_REPLIES = gettext_noop(
    "Of the tiles that you cannot see, %(few)s would fit after %(play)s"
    " and %(many)s after %(other)s."
)
NO_GIFT = gettext_noop("No tile that %(name)s could hold scores after %(play)s.")
PARTNER_LACKS = "%(play)s leaves %(suits)s open, and your partner is known to have none."
COVERS = {
    Custom.LED: gettext_noop("Your partner led %(suits)s, and %(play)s covers them."),
    Custom.REPEATED: gettext_noop(
        "Your partner keeps playing %(suits)s, and %(play)s covers them."
    ),
    Custom.DOUBLE: gettext_noop("%(play)s covers %(suits)s, and your partner may hold the double."),
}
PARTNERS_NUMBER = gettext_noop(
    "%(play)s leaves open the %(suits)s that your partner played to, and %(other)s does not."
)
NOTHING_FITS = gettext_noop("%(play)s leaves you nothing that fits the ends.")
LAST_OF_SUIT = gettext_noop("%(play)s gives up the last of your %(suits)s.")
LONG_SUIT = gettext_noop("%(play)s leaves %(suits)s open, and you hold %(count)s more of them.")
FOLLOW_UP = gettext_noop(
    "Of your other tiles, %(many)s would fit after %(play)s and only %(few)s after %(other)s."
)
DOUBLE = gettext_noop("%(play)s gets rid of a double, which fits only one number.")
HEAVY = gettext_noop(
    "%(play)s sheds %(many)s pips that could count against you, and %(other)s only %(few)s."
)

NOTICEABLY_HEAVIER = 2
"""In pips."""

Fact = tuple[Topic, Reason]


def blocks(position: Position, play: Play) -> bool:
    kept = without(position.hand, play.tile)
    others = position.rules.turn_order(position.seat)[1:]
    return bool(kept) and not position.line.after(play).fits([*kept, *_could_lay(position, others)])


def facts(position: Position, better: Play, worse: Play) -> Iterator[Fact]:
    """The most telling of each topic first."""
    yield from _partner(position, better, worse)
    yield from _their_hands(position, better, worse)
    yield from _own_hand(position, better, worse)
    heavy, light = better.tile.pips, worse.tile.pips
    if position.rules.awards_pips and heavy >= light + NOTICEABLY_HEAVIER:
        yield _fact(Topic.PIPS, HEAVY, better, other=str(worse), many=heavy, few=light)


def _their_hands(position: Position, better: Play, worse: Play) -> Iterator[Fact]:
    rules, me, topic = position.rules, position.seat, Topic.THEIR_HAND
    opened = _opened(position, better, worse)
    for seat in rules.turn_order(me)[1:]:
        missing = [number for number in opened if number in lacking(position.board, seat)]
        if missing and seat != rules.partner_of(me):
            yield _fact(topic, THEY_LACK, better, numbers=missing, seat=seat)
    for number in opened:
        if _having(_kept(position, better), number) and not _having(position.unseen, number):
            yield _fact(topic, OWN_END, better, numbers=[number])
    few, many = (_fitting(position, play, position.unseen) for play in (better, worse))
    if few < many and len(ends := list(set(position.line.after(better).ends))) == 1:
        yield _fact(topic, SQUARES if few else SHUTS_ALL_OUT, better, numbers=ends, few=few)
    yield from _long_suits(topic, position, better, worse)
    if few + 1 < many:
        yield _fact(topic, FEWER_REPLIES, better, other=str(worse), few=few, many=many)
    following = rules.seat_after(me)
    if _can_be_scored_on(position, worse) and not _can_be_scored_on(position, better):
        yield _fact(Topic.GIFT, NO_GIFT, better, seat=following)


def _partner(position: Position, better: Play, worse: Play) -> Iterator[Fact]:
    partner = position.rules.partner_of(position.seat)
    if partner is None:
        return
    lacks = lacking(position.board, partner)
    if missing := [number for number in _opened(position, worse, better) if number in lacks]:
        yield _fact(Topic.PARTNER, PARTNER_LACKS, worse, numbers=missing)
    departing = departures(position)
    if better not in departing and (broken := departing.get(worse)) and broken.custom in COVERS:
        yield _fact(Topic.PARTNER, COVERS[broken.custom], worse, numbers=[broken.number])
    players = (event.seat for event in position.board.events if isinstance(event.move, Play))
    theirs = zip(position.line.laid, players, strict=True)
    shown = {laid.outer for laid, seat in theirs if seat == partner} - set(lacks)
    for number in _opened(position, better, worse):
        if number in shown and _having(position.unseen, number):
            yield _fact(Topic.PARTNER, PARTNERS_NUMBER, better, numbers=[number], other=str(worse))


def _own_hand(position: Position, better: Play, worse: Play) -> Iterator[Fact]:
    kept, left, topic = _kept(position, better), _kept(position, worse), Topic.OWN_HAND
    many, few = _fitting(position, better, kept), _fitting(position, worse, left)
    if many and not few:
        yield _fact(topic, NOTHING_FITS, worse)
    if better.tile.is_double and not worse.tile.is_double:
        yield _fact(topic, DOUBLE, better)
    yield from _long_suits(topic, position, better, worse)
    for number in sorted(set(worse.tile)):
        if _having(kept, number) and not _having(left, number) and _having(position.unseen, number):
            yield _fact(topic, LAST_OF_SUIT, worse, numbers=[number])
    if many > few > 0:
        yield _fact(topic, FOLLOW_UP, better, other=str(worse), many=many, few=few)


def _long_suits(topic: Topic, position: Position, better: Play, worse: Play) -> Iterator[Fact]:
    """The more of a number the player holds, the fewer anyone else does, so it has two topics."""
    for number in _opened(position, better, worse):
        if (count := _having(_kept(position, better), number)) > 1:
            yield _fact(topic, LONG_SUIT, better, numbers=[number], count=count)


def _fact(topic: Topic, template: str, play: Play, **values: Any) -> Fact:
    return topic, Reason(template, {"play": str(play), **values})


def _opened(position: Position, play: Play, other: Play) -> list[int]:
    """The numbers that are open after one play and not after the other."""
    return sorted(set(position.line.after(play).ends) - set(position.line.after(other).ends))


def _kept(position: Position, play: Play) -> Hand:
    return without(position.hand, play.tile)


def _having(tiles: Hand, number: int) -> int:
    return sum(number in tile for tile in tiles)


def _fitting(position: Position, play: Play, tiles: Hand) -> int:
    line = position.line.after(play)
    return sum(line.fits([tile]) for tile in tiles)


def _could_lay(position: Position, seats: list[int]) -> list[Tile]:
    """The tiles that these other seats may hold or draw."""
    if position.board.can_draw:
        return list(position.unseen)
    knowledge = hidden_hands(position)
    return [tile for seat in seats for tile in tiles_in(knowledge[seat].possible)]


def _can_be_scored_on(position: Position, play: Play) -> bool:
    rules, line = position.rules, position.line.after(play)
    if not rules.fives:
        return False
    tiles = _could_lay(position, [rules.seat_after(position.seat)])
    return any(rules.points(line.after(reply).count) for reply in line.plays(tiles))
