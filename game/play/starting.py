"""A new match, with its seats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction

from game.computer.levels import Level
from game.engine.formats import rules_in_full
from game.engine.games import NAMED, seating_of
from game.engine.round import RoundState
from game.engine.rules import Rules
from game.models import ClosedMatch, Match, MatchKind, Round, Seat, new_match_id
from game.play import dealer
from game.play.naming import name_columns
from game.play.rating import rate_seats
from game.play.rounds import standing, write_round
from game.play.saving import assign
from stats.choices import Opponent
from stats.players import hold_players


class FirstRound(NamedTuple):
    """Dealt, and not yet stored."""

    row: Round
    state: RoundState


def start(
    player: int,
    mode: str,
    rules: Rules,
    others: Sequence[Level | None],
    match_id: str = "",
    *,
    clock: int | None = None,
    watch: bool = False,
) -> Match:
    """Seat `player` first, and then computers of these levels. None leaves a seat open.

    A `match_id` that is taken raises `IntegrityError`, and nothing is stored. A closed match keeps
    its id, so that its link goes on saying what became of it.
    """
    if match_id and ClosedMatch.objects.filter(pk=match_id).exists():
        raise IntegrityError(match_id)
    match = new_match(mode, rules, turn_seconds=clock, watchers=0 if watch else None)
    assign(match, id=match_id or new_match_id(), kind=MatchKind.FRIENDS)
    arrange(match, [Seat(kind=Seat.Kind.PERSON, player_id=player), *map(new_seat, others)])
    add_match(match, deal_if_full(match))
    return match


def new_match(mode: str, rules: Rules, **columns: object) -> Match:
    """`mode` is the game that the rules began as."""
    named = NAMED.get(rules)
    return Match(
        mode=named.mode if named else mode,
        custom=not named,
        stored_rules=rules_in_full(rules),
        **columns,
    )


def another_like(match: Match) -> Match:
    return new_match(
        match.mode,
        match.rules,
        kind=match.kind,
        lineup=match.lineup,
        turn_seconds=match.turn_seconds,
        watchers=0 if match.watchable else None,
    )


def new_seat(level: str | None) -> Seat:
    return Seat(kind=Seat.Kind.COMPUTER, level=level) if level else Seat(kind=Seat.Kind.OPEN)


def arrange(match: Match, seats: list[Seat]) -> None:
    """Give a new match its seats, in order."""
    for number, seat in zip(range(match.rules.players), seats, strict=True):
        assign(seat, match=match, number=number)
    assign(
        match,
        all_seats=seats,
        seating=seating_of(match.rules),
        opponent=opponent_at(seats),
        state=Match.State.INVITED,
        scores=[0] * match.rules.sides,
        **if_alone(match, seats, MatchKind.SOLO),
    )


def if_alone(match: Match, seats: Sequence[Seat], kind: MatchKind) -> dict[str, Any]:
    """The columns that change when a table meant for friends has one person after all."""
    alone = match.kind == MatchKind.FRIENDS and sum(not seat.is_computer for seat in seats) == 1
    return {"kind": kind, "turn_seconds": None, "watchers": None} if alone else {}


def people_first(rules: Rules, seats: list[Seat]) -> list[Seat]:
    """People who face only computers are always side 0. Their neighbours stay the same."""
    people = [number for number, seat in enumerate(seats) if not seat.is_computer]
    one_side = len(set(map(rules.side_of, people))) == 1
    return seats[people[0] :] + seats[: people[0]] if one_side else seats


def deal_if_full(match: Match) -> FirstRound | None:
    if any(seat.is_open for seat in match.all_seats):
        return None
    dealt = RoundState.start(match.rules, dealer.fresh_deal())
    # These tables are dealt under a lock, so their computers are left to `catch_up`.
    state = (
        dealt if match.policy.public or match.policy.event else dealer.after_computers(match, dealt)
    )
    return FirstRound(dealer.sealed_round(match, 1, dealt), state)


@transaction.atomic
def add_match(match: Match, first: FirstRound | None) -> None:
    hold_players(*(seat.player_id for seat in match.all_seats))
    for seat in match.all_seats:
        assign(seat, **{} if seat.name else name_columns(seat.player_id))
    assign(match, **standing(*first) if first else {})
    rate_seats(match, dealt=bool(first))
    match.save(force_insert=True)
    Seat.objects.bulk_create(match.all_seats)
    if first:
        write_round(*first)


def opponent_at(seats: Sequence[Seat]) -> str:
    """Who the people face. It is the same for them all, since one side's people are partners."""
    sides = {seat.side for seat in seats if not seat.is_computer}
    if len(sides) > 1:
        return Opponent.FRIEND
    return max((seat.level for seat in seats if seat.side not in sides), key=Opponent.values.index)
