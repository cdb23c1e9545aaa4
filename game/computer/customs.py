"""What a good partner expects of a play, going only by what is on the table."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from game.engine.board import Board
from game.engine.knowledge import hidden_hands, lacking
from game.engine.moves import Play
from game.engine.position import Position
from game.engine.tiles import NUMBERS, Tile
from game.engine.tileset import BIT, SUITS


class Custom(StrEnum):
    """The weightiest first."""

    LACKED = "lacked"
    """Do not open a number that the partner has drawn or passed on."""
    LED = "led"
    """Keep open a number that the partner led."""
    REPEATED = "repeated"
    """Keep open a number that the partner has left open twice."""
    DOUBLE = "double"
    """Keep open a number whose double the partner seems to hold."""


class Departure(NamedTuple):
    custom: Custom
    number: int
    """The one that the play opens or covers."""


def departures(position: Position) -> dict[Play, Departure]:
    """The plays that break a custom needlessly, each with the weightiest such custom.

    Every other play is customary. There is always one, and without a partner all are.
    """
    partner = position.rules.partner_of(position.seat)
    if partner is None:
        return {}
    unwanted = dict.fromkeys(lacking(position.board, partner), Custom.LACKED)
    wanted, before = _wanted(position, partner), set(position.line.ends)

    def broken(play: Play) -> dict[Custom, int]:
        after = set(position.line.after(play).ends)
        opened = {unwanted[number]: number for number in after - before if number in unwanted}
        return opened | {wanted[number]: number for number in before - after if number in wanted}

    customary = {play: broken(play) for play in position.line.plays(position.hand)}
    found: dict[Play, Departure] = {}
    for custom in Custom:
        breaking = [play for play, customs in customary.items() if custom in customs]
        if len(breaking) < len(customary):
            found |= {play: Departure(custom, customary.pop(play)[custom]) for play in breaking}
    return found


def times_shown(board: Board, seat: int) -> Counter[int]:
    """How often a seat has left each number open. A led double does so twice."""
    seats = (event.seat for event in board.events if isinstance(event.move, Play))
    shown: Counter[int] = Counter()
    for laid, player in zip(board.line.laid, seats, strict=True):
        if player == seat:
            shown.update([laid.outer] if laid.arm else laid.tile)
    return shown


def _wanted(position: Position, partner: int) -> dict[int, Custom]:
    """The numbers to keep open, and why. The partner may still hold a tile of each."""
    board, hands = position.board, hidden_hands(position)
    possible, shown = hands.pop(partner).possible, times_shown(board, partner)
    led = board.line.laid[0].tile if board.leader == partner and board.line.laid else ()
    wanted = {}
    for number in (number for number in NUMBERS if possible & SUITS[number]):
        double = BIT[Tile(number, number)]
        nobody_else = not any(hand.possible & double for hand in hands.values())
        if number in led:
            wanted[number] = Custom.LED
        elif shown[number] > 1:
            wanted[number] = Custom.REPEATED
        elif possible & double and (shown[number] or nobody_else):
            wanted[number] = Custom.DOUBLE
    return wanted
