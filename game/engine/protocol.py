"""The bot protocol's position: writing one, and reading one that may come from anywhere."""

from typing import Any

from game.engine.board import Board
from game.engine.errors import IllegalMoveError, UnreadableError, quoted
from game.engine.fields import field, list_field, located, seat_field, typed
from game.engine.formats import READERS, write_rules
from game.engine.knowledge import check_possible
from game.engine.moves import Move, Play, Stuck, parse_move
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.tiles import Hand, Tile, highest, parse_tile, without

MAX_LINE = 2**16
"""In bytes, either way. The longest real position is under 2,000."""


def write_position(position: Position) -> dict[str, Any]:
    board = position.board
    return {
        **write_rules(board.rules),
        "scores": list(board.start_scores),
        "seat": position.seat,
        "leader": board.leader,
        "forced_lead": board.forced_lead,
        "dealt": list(map(str, position.dealt)),
        "moves": [
            f"{event.move} {drawn}" if drawn else str(event.move)
            for event, drawn in position.events_with_draws()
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
    check_possible(position)
    if not position.legal:
        raise IllegalMoveError("it is not seat %(seat)s's turn", seat=position.seat)
    if set(map(parse_move, list_field(data, "legal", str))) != set(position.legal):
        raise IllegalMoveError(
            '"legal" should be %(moves)s', moves=", ".join(map(str, position.legal))
        )
    return position


def _as_dealt(data: dict[str, Any]) -> Position:
    rules = read_rules(data)
    scores = tuple(list_field(data, "scores", int))
    if len(scores) != rules.sides or not all(0 <= score < rules.target for score in scores):
        raise UnreadableError(
            '"scores" must be %(sides)s numbers from 0 to below the target', sides=rules.sides
        )
    dealt = tuple(map(parse_tile, list_field(data, "dealt", str)))
    if not len(dealt) == len(set(dealt)) == rules.hand:
        raise UnreadableError('"dealt" must be %(hand)s different tiles', hand=rules.hand)
    seat, leader = (seat_field(data, key, rules.players) for key in ("seat", "leader"))
    board = Board.start(rules, scores, leader, forced_lead=field(data, "forced_lead", bool))
    return _position(board, seat, dealt, (), dealt)


def read_rules(data: dict[str, Any]) -> Rules:
    return READERS[2 if "rules" in data and "mode" not in data else 1](data)


def _position(board: Board, seat: int, dealt: Hand, drawn: Hand, hand: Hand) -> Position:
    return Position(
        board, seat, dealt, drawn, hand, board.legal(hand) if board.turn == seat else ()
    )


def _parse_event(text: str) -> tuple[Move, Tile | None]:
    before, draw, tile = text.strip().lower().partition(Stuck.DRAW)
    if draw and tile and not before:
        return Stuck.DRAW, parse_tile(tile)
    return parse_move(text), None


def _after(position: Position, move: Move, drawn: Tile | None) -> Position:
    _check_under_way(position)
    own, hand = bool(position.legal), position.hand
    board = position.board.after(move, hand if own else None)
    if bool(drawn) != (own and move == Stuck.DRAW):
        raise UnreadableError("the seat's own draws name their tile, and the others' do not")
    if drawn and drawn not in position.unseen:
        raise IllegalMoveError("%(tile)s is not in the boneyard", tile=drawn)
    if isinstance(move, Play):
        if not own:
            _check_others_tile(position, move.tile)
        hand = without(hand, move.tile)
    new = (drawn,) if drawn else ()
    return _position(board, position.seat, position.dealt, position.drawn + new, hand + new)


def _check_others_tile(position: Position, tile: Tile) -> None:
    if tile in position.hand:
        raise IllegalMoveError("%(tile)s is in this seat's own hand", tile=tile)
    board = position.board
    if board.forced_lead and not board.events and highest([tile, *position.hand]) != tile:
        raise IllegalMoveError("this seat holds a higher tile than %(tile)s to lead", tile=tile)


def _check_under_way(position: Position) -> None:
    board = position.board
    over = 0 in board.hand_sizes or max(board.scores) >= board.rules.target
    if board.events and not (board.can_draw or board.line.fits(position.hand)):
        others_passed = board.turn == board.last_player == position.seat
        over |= others_passed or not board.line.fits(position.unseen)
    if over:
        raise IllegalMoveError("the round is over")
