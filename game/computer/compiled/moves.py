"""Plays, draws and passes. The tests hold this file and `outcome` to what the engine does."""

from game.computer.compiled.bits import HIGH, LOW, first, size
from game.computer.compiled.jit import Records, compiled, inlined, shared, wide
from game.computer.compiled.line import (
    ARM,
    AWAITS_LEAD,
    CLOSED,
    DOWN,
    FITS,
    LEFT,
    NUMBER,
    RIGHT,
    end,
    end_pips,
    first_like,
    fitting,
    laid,
)
from game.computer.compiled.outcome import block, go_out
from game.computer.compiled.table import NO_MOVE, PASS, TARGET, Table, seat_after, side_of
from game.engine.tileset import EVERY_TILE, TileSet

DRAW_FIT, DRAW_MISS = -3, -4
"""A draw, by whether its tile could be played: the next move tells everyone which."""


@inlined
def list_plays(table: Table) -> int:
    """Write the mover's distinct plays in `table.plays`, and return how many there are."""
    line, hand, count = table.line, table.hands[table.mover], 0
    for arm in range(2 if end(line, DOWN) == CLOSED else 4):
        tiles = hand & FITS[end(line, arm)] if first_like(line, arm) == arm else 0
        while tiles:
            table.plays[count] = first(tiles) + ARM * arm
            tiles &= tiles - 1
            count += 1
    return count


@inlined
def points_for(table: Table, play: int, line: int) -> int:
    """What the mover earns by a play that makes `line`."""
    points = table.all_pass if table.last_player == table.mover else 0
    if table.opening_pass and table.last_player == table.mover ^ 2:
        points += table.opening_pass * (size(EVERY_TILE ^ table.unplayed) == 1)
    if table.fives:
        leads = end(table.line, LEFT) == AWAITS_LEAD
        count = HIGH[play % ARM] + LOW[play % ARM] if leads else end_pips(line)
        points += count * (count % 5 == 0)
    return int(points)


@shared
def make_play(table: Table, play: int) -> None:
    """Lay a tile, then draw and pass until somebody can play or the round is over."""
    seat, faced = table.mover, table.line
    _lay(table, play)
    if table.tally.scores[side_of(table, seat)] >= table.target:
        table.tally.ending, table.tally.winner = TARGET, seat
        return
    if not table.hands[seat]:
        go_out(table, play % ARM, faced)
        return
    fits, hands = fitting(table.line), table.hands
    while not hands[table.mover] & fits:
        mover = table.mover
        if table.draw and table.boneyard_size:
            drawn = 1 << wide(table.boneyard[table.boneyard_size - 1])
            hands[mover] |= drawn
            table.tally.drawn[mover] += 1
            _stuck(table, DRAW_FIT if drawn & fits else DRAW_MISS, fits)
        elif (hands[0] | hands[1] | hands[2] | hands[3]) & fits:
            table.tally.passes[mover] += 1
            _note(table, PASS, 0)
            _stuck(table, PASS, fits)
        else:
            block(table)
            return


@compiled
def replay(tables: Records, moves: Records) -> None:
    """From the first table, fill in what everyone saw after each move."""
    for index in range(len(moves)):
        tables[index + 1] = tables[index]
        table = tables[index + 1]
        if moves[index] >= 0:
            _lay(table, moves[index])
        else:
            _stuck(table, moves[index], fitting(table.line))


@inlined
def _lay(table: Table, play: int) -> None:
    seat, tile = table.mover, play % ARM
    line = laid(table.line, play, table.fives)
    points = points_for(table, play, line)
    table.tally.scores[side_of(table, seat)] += points
    _note(table, play, points)
    table.shown[seat, end(line, play // ARM) & NUMBER] += 1
    if end(table.line, LEFT) == AWAITS_LEAD:
        table.shown[seat, end(line, RIGHT) & NUMBER] += 1
    table.hands[seat] &= ~(1 << tile)
    table.unplayed &= ~(1 << tile)
    table.hand_sizes[seat] -= 1
    table.line, table.last_player, table.mover = line, seat, seat_after(table, seat)


@inlined
def _stuck(table: Table, move: int, fits: TileSet) -> None:
    seat = table.mover
    table.could_hold[seat] = (EVERY_TILE if move == DRAW_MISS else table.could_hold[seat]) & ~fits
    if move == PASS:
        table.mover = seat_after(table, seat)
    else:
        table.hand_sizes[seat] += 1
        table.boneyard_size -= 1


@inlined
def _note(table: Table, move: int, points: int) -> None:
    if table.tally.next_move[table.mover] == NO_MOVE:
        table.tally.next_move[table.mover] = move
        table.tally.next_points[table.mover] = points
