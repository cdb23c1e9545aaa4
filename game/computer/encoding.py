"""A position, rewritten as the records that the compiled search works on."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from game.computer.compiled.jit import Records
from game.computer.compiled.line import ARM, empty_line, first_like
from game.computer.compiled.moves import DRAW_FIT, DRAW_MISS, replay
from game.computer.compiled.table import NO_MOVE, NOBODY, NUMERIC_RULES, PASS, TABLE
from game.computer.compiled.worlds import CHOICE, PLACE
from game.engine.board import Board
from game.engine.knowledge import hidden_hands, possible_deal
from game.engine.moves import ENDS, Event, Play, Stuck
from game.engine.position import Position
from game.engine.rules import Award, Block, Rules
from game.engine.tiles import TILES
from game.engine.tileset import BIT, EVERY_TILE, tile_set

_CODES = {
    Play(tile, end): index + ARM * (end.order if end else 0)
    for index, tile in enumerate(TILES)
    for end in (None, *ENDS)
}


def encode(play: Play) -> int:
    return _CODES[play]


def decode(code: int) -> Play:
    """Any play but a lead."""
    return Play(TILES[code % ARM], ENDS[code // ARM])


def distinct_code(line: int, play: Play) -> int:
    """The same for plays that differ only in which of two like ends they take."""
    arm, tile = divmod(encode(play), ARM)
    return tile + ARM * first_like(line, arm)


@lru_cache(256)
def blank_table(rules: Rules) -> Records:
    """An array of one table, before the deal."""
    table = np.zeros(1, TABLE)
    values = {
        **{key: getattr(rules, key) for key in NUMERIC_RULES},
        "block_by_side": rules.block == Block.SIDE,
        "block_by_blocker": rules.block == Block.BLOCKER,
        "awards_pips": rules.awards_pips,
        "awards_own_pips": rules.award == Award.ALL,
        "awards_finish": rules.award == Award.FINISH,
        "line": empty_line(rules.spinner),
        "unplayed": EVERY_TILE,
        "last_player": NOBODY,
        "boneyard_size": len(TILES) - rules.players * rules.hand,
        "hand_sizes": rules.hand,
        "could_hold": EVERY_TILE,
    }
    for name, value in values.items():
        table[name] = value
    table.flags.writeable = False
    return table


def history_of(board: Board) -> Records:
    """The table before each event, and then the table now, with every hand empty."""
    tables = np.empty(len(board.events) + 1, TABLE)
    tables[:1] = blank_table(board.rules)
    tables["mover"][0] = board.leader
    tables["tally"]["scores"][0, : board.rules.sides] = board.start_scores
    moves = [_move_code(*pair) for pair in zip_longest(board.events, board.events[1:])]
    replay(tables, np.array(moves, np.int64))
    tables["tally"]["next_move"][-1] = NO_MOVE
    tables["tally"]["next_points"][-1] = 0
    return tables


def _move_code(event: Event, following: Event | None) -> int:
    if isinstance(event.move, Play):
        return encode(event.move)
    if event.move == Stuck.PASS:
        return PASS
    return DRAW_MISS if following and isinstance(following.move, Stuck) else DRAW_FIT


class Evidence(NamedTuple):
    """What `imagine` goes by."""

    history: Records
    choices: Records
    places: Records


def evidence_of(position: Position) -> Evidence:
    board, knowledge = position.board, hidden_hands(position)
    history = history_of(board)
    history["hands"][-1, position.seat] = tile_set(position.hand)
    lines = history["line"].tolist()
    wanted = [(seat, tiles) for seat, hand in knowledge.items() for tiles in hand.could_be]
    wanted += [(NOBODY, tile_set(position.unseen))] * board.boneyard_size
    deal = possible_deal([tiles for _, tiles in wanted])
    places = [(*place, tile) for place, tile in zip(wanted, deal, strict=True)]

    choices, start = [], 0
    for seat, hand in knowledge.items():
        plays = [
            (index, event.move)
            for index, event in enumerate(board.events)
            if event.seat == seat and isinstance(event.move, Play)
        ]
        for count, (index, play) in enumerate(plays):
            if index or not board.forced_lead:
                laid = sum(BIT[tile] for tile, arrived in hand.laid[count:] if arrived < index)
                stop = start + sum(arrived < index for arrived in hand.arrived)
                choices.append((seat, index, distinct_code(lines[index], play), laid, start, stop))
        start += len(hand.could_be)
    return Evidence(history, np.array(choices, CHOICE), np.array(places, PLACE))
