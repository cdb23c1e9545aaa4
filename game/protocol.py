"""The bot protocol's position: writing one, and reading one that may come from anywhere."""

from dataclasses import replace
from typing import Any

from game.computer.knowledge import Knowledge
from game.engine.errors import IllegalMoveError, UnreadableError, quoted
from game.engine.fields import (
    field,
    list_field,
    located,
    read_rules,
    seat_field,
    typed,
    write_rules,
)
from game.engine.line import Line
from game.engine.moves import Event, Move, Play, Stuck, parse_move
from game.engine.position import Position, legal_moves
from game.engine.tiles import HAND_SIZE, Tile, parse_tile

MAX_LINE = 2**16
"""In bytes, either way. The longest real position is under 1,000."""


def write_position(position: Position) -> dict[str, Any]:
    return {
        **write_rules(position.rules),
        "scores": list(position.start_scores),
        "seat": position.seat,
        "leader": position.leader,
        "forced_lead": position.forced_lead,
        "dealt": list(map(str, position.dealt)),
        "moves": [
            f"{event.move} {event.drawn}" if event.drawn else str(event.move)
            for event in position.events
        ],
        "legal": list(map(str, position.legal)),
    }


def read_position(value: object) -> Position:
    """Replay the moves, and refuse a position that no deal could have led to."""
    data = typed(value, dict, "a position")
    position = _as_dealt(data)
    for number, text in enumerate(list_field(data, "moves", str), 1):
        with located(f"move {number} ({quoted(text)})"):
            position = _after(position, *_parse_event(text))
    _check_under_way(position)
    if not position.legal:
        raise IllegalMoveError("it is not seat %(seat)s's turn", seat=position.seat)
    if set(map(parse_move, list_field(data, "legal", str))) != set(position.legal):
        raise IllegalMoveError(
            '"legal" should be %(moves)s', moves=", ".join(map(str, position.legal))
        )
    Knowledge.of(position)
    return position


def _as_dealt(data: dict[str, Any]) -> Position:
    rules = read_rules(data)
    scores = list_field(data, "scores", int)
    if len(scores) != 2 or not all(0 <= score < rules.target for score in scores):
        raise UnreadableError('"scores" must be two numbers from 0 to below the target')
    dealt = tuple(map(parse_tile, list_field(data, "dealt", str)))
    if not len(dealt) == len(set(dealt)) == HAND_SIZE:
        raise UnreadableError('"dealt" must be seven different tiles')
    seat, leader = seat_field(data, "seat"), seat_field(data, "leader")
    forced = field(data, "forced_lead", bool)
    leads = [max(dealt, key=lambda tile: tile.lead_rank)] if forced else dealt
    legal = Line().plays(leads) if seat == leader else ()
    return Position(
        rules, (scores[0], scores[1]), seat, leader, forced, dealt, (), dealt, Line(), legal
    )


def _parse_event(text: str) -> tuple[Move, Tile | None]:
    before, draw, tile = text.strip().lower().partition(Stuck.DRAW)
    if draw and tile and not before:
        return Stuck.DRAW, parse_tile(tile)
    return parse_move(text), None


def _after(position: Position, move: Move, drawn: Tile | None) -> Position:
    _check_under_way(position)
    rules, line, hand = position.rules, position.line, position.hand
    own = bool(position.legal)
    if move not in (position.legal or _open_to_other(position)):
        raise IllegalMoveError("that is not a legal move here")
    if bool(drawn) != (own and move == Stuck.DRAW):
        raise UnreadableError("the seat's own draws name their tile, and the other's do not")
    if drawn and drawn not in position.unseen:
        raise IllegalMoveError("%(tile)s is not in the boneyard", tile=drawn)
    points = 0
    if isinstance(move, Play):
        line = line.after(move)
        hand = tuple(tile for tile in hand if tile != move.tile)
        points = rules.points(line.count)
    elif drawn:
        hand = (*hand, drawn)
    event = Event(
        position.seat if own else 1 - position.seat, move, position.line.ends, points, drawn
    )
    moved = replace(position, events=(*position.events, event), hand=hand, line=line)
    to_move = own == (move == Stuck.DRAW)
    return replace(
        moved, legal=legal_moves(rules, line, hand, moved.boneyard_size) if to_move else ()
    )


def _open_to_other(position: Position) -> tuple[Move, ...]:
    plays = position.line.plays(position.unseen)
    if position.events:
        return plays + legal_moves(position.rules, position.line, (), position.boneyard_size)
    highest = max(tile.lead_rank for tile in position.dealt)
    return tuple(
        play for play in plays if not position.forced_lead or play.tile.lead_rank > highest
    )


def _check_under_way(position: Position) -> None:
    out = not (position.hand and position.other_hand_size)
    if out or max(position.scores) >= position.rules.target:
        raise IllegalMoveError("the round is over")
