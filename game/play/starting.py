"""A new match, with its seats."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction

from game.computer.levels import Level
from game.engine.formats import rules_in_full
from game.engine.games import NAMED, seating_of
from game.engine.round import RoundState
from game.engine.rules import Rules
from game.models import ClosedMatch, Match, MatchKind, Round, Seat, new_match_id
from game.play import dealer
from game.play.rounds import standing, write_round
from game.play.saving import assign
from stats.choices import Opponent
from stats.models import Player
from stats.players import hold_players


class FirstRound(NamedTuple):
    """Dealt, with the computers' first turns played, and not yet stored."""

    row: Round
    state: RoundState


def start(
    player: int, mode: str, rules: Rules, others: Sequence[Level | None], match_id: str = ""
) -> Match:
    """Seat `player` first, and then computers of these levels. None leaves a seat open.

    A `match_id` that is taken raises `IntegrityError`, and nothing is stored. A closed match keeps
    its id, so that its link goes on saying what became of it.
    """
    if match_id and ClosedMatch.objects.filter(pk=match_id).exists():
        raise IntegrityError(match_id)
    named = NAMED.get(rules)
    match = Match(
        id=match_id or new_match_id(),
        mode=named.mode if named else mode,
        custom=not named,
        stored_rules=rules_in_full(rules),
    )
    seats = [
        Seat(kind=Seat.Kind.COMPUTER, level=level) if level else Seat(kind=Seat.Kind.OPEN)
        for level in others
    ]
    arrange(match, [Seat(kind=Seat.Kind.PERSON, player_id=player), *seats])
    add_match(match, deal_if_full(match))
    return match


def arrange(match: Match, seats: list[Seat]) -> None:
    """Give a new match its seats, in order."""
    for number, seat in zip(range(match.rules.players), seats, strict=True):
        assign(seat, match=match, number=number)
    assign(
        match,
        all_seats=seats,
        kind=MatchKind.SOLO if is_alone(seats) else MatchKind.FRIENDS,
        seating=seating_of(match.rules),
        opponent=opponent_at(seats),
        state=Match.State.INVITED,
        scores=[0] * match.rules.sides,
    )


def deal_if_full(match: Match) -> FirstRound | None:
    if any(seat.is_open for seat in match.all_seats):
        return None
    dealt = RoundState.start(match.rules, dealer.fresh_deal())
    return FirstRound(dealer.sealed_round(match, 1, dealt), dealer.after_computers(match, dealt))


@transaction.atomic
def add_match(match: Match, first: FirstRound | None) -> None:
    hold_players(*(seat.player_id for seat in match.all_seats))
    for seat in match.all_seats:
        assign(seat, **name_columns(seat.player_id))
    assign(match, **standing(*first) if first else {})
    match.save(force_insert=True)
    Seat.objects.bulk_create(match.all_seats)
    if first:
        write_round(*first)


def name_columns(player_id: int | None) -> dict[str, str]:
    """What a seat keeps of the name that a player goes by now."""
    if player_id is None:
        return {"name": "", "name_kind": ""}
    player = Player.objects.select_related("user").get(pk=player_id)
    if player.user:
        return {"name": player.user.get_username(), "name_kind": Seat.NameKind.ACCOUNT}
    kind = Seat.NameKind.NAMESAKE if player.has_namesake else Seat.NameKind.NICKNAME
    return {"name": player.nickname, "name_kind": kind}


def is_alone(seats: Sequence[Seat]) -> bool:
    return sum(not seat.is_computer for seat in seats) == 1


def opponent_at(seats: Sequence[Seat]) -> str:
    """Who the people face. It is the same for them all, since one side's people are partners."""
    sides = {seat.side for seat in seats if not seat.is_computer}
    if len(sides) > 1:
        return Opponent.FRIEND
    return max((seat.level for seat in seats if seat.side not in sides), key=Opponent.values.index)
