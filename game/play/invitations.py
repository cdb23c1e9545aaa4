"""An invitation's seats, from the first friend's arrival to the deal."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.computer.levels import Level
from game.engine.errors import gettext_noop
from game.models import ClosedMatch, Match, MatchKind, Seat
from game.play.ending import close
from game.play.errors import RefusedError, StaleError
from game.play.rounds import standing, write_round
from game.play.saving import advance, assign, on_latest, store
from game.play.starting import deal_if_full, is_alone, name_columns, opponent_at
from stats.players import hold_players


def join(match_id: str, player: int, wanted: int | None = None) -> None:
    """Take the `wanted` seat, or the lowest open one. Without `wanted`, nobody changes seats."""

    def sit(match: Match) -> list[Seat]:
        own = match.seat_of(player)
        if own and (own.is_host or wanted in {None, own.number}):
            return []
        seat = _open_seat(match, wanted)
        assign(seat, kind=Seat.Kind.PERSON, player_id=player)
        return [_emptied(own), seat] if own else [seat]

    _rearrange(match_id, player, sit)


def stand_up(match_id: str, player: int) -> None:
    """Give up a seat before the start. A host who does so takes the invitation with them."""

    def get_up(match: Match) -> list[Seat]:
        own = match.seat_of(player)
        if own and own.is_host:
            close(match, ClosedMatch.Reason.CANCELLED, by=player)
            return []
        return [_emptied(own)] if own else []

    _rearrange(match_id, player, get_up)


def seat_computers(match_id: str, host: int, level: Level, wanted: int | None = None) -> None:
    """Give a computer the `wanted` seat, or every open one."""

    def fill(match: Match) -> list[Seat]:
        _check_host(match, host)
        seats = [seat for seat in match.all_seats if seat.is_open]
        if wanted is not None:
            seats = [] if match.all_seats[wanted].is_computer else [_open_seat(match, wanted)]
        for seat in seats:
            assign(seat, kind=Seat.Kind.COMPUTER, level=level)
        return seats

    _rearrange(match_id, host, fill)


def free_seat(match_id: str, host: int, number: int, seq: int | None) -> None:
    """`seq` is what the host was looking at, since by now someone else may be sitting there."""

    def free(match: Match) -> list[Seat]:
        _check_host(match, host)
        seat = match.all_seats[number]
        if seat.is_open or seat.is_host:
            return []
        if seq != match.seq:
            raise RefusedError(gettext_noop("the seats had just changed, so nobody was removed"))
        return [_emptied(seat)]

    _rearrange(match_id, host, free)


def rename(match_id: str, player: int) -> None:
    """Show a player's new name at their seat, unless they have already moved there."""

    @transaction.atomic
    def update(match: Match) -> None:
        seat = match.seat_of(player)
        if seat is None or seat.has_moved or match.finished:
            return
        hold_players(player)
        name = name_columns(player)
        if name != {"name": seat.name, "name_kind": seat.name_kind}:
            advance(match)
            store(seat, **name)

    on_latest(match_id, update)


def _rearrange(match_id: str, player: int, change: Callable[[Match], list[Seat]]) -> None:
    """Save the seats that `change` alters, and deal if that leaves none open."""

    def save(match: Match) -> None:
        if not match.invited:
            raise RefusedError(gettext_noop("the match has already started"))
        if seats := change(match):
            _save(match, player, seats)

    try:
        on_latest(match_id, save)
    except StaleError:
        raise RefusedError(gettext_noop("this invitation is closed")) from None


def _save(match: Match, player: int, seats: list[Seat]) -> None:
    first = deal_if_full(match)
    match.kind = MatchKind.FILLED if is_alone(match.all_seats) else match.kind
    columns: dict[str, Any] = standing(*first) if first else {"moved_at": timezone.now()}
    with transaction.atomic():
        hold_players(player)
        advance(match, kind=match.kind, opponent=opponent_at(match.all_seats), **columns)
        for seat in seats:
            assign(seat, **name_columns(seat.player_id))
            seat.save()
        if first:
            write_round(*first)


def _open_seat(match: Match, wanted: int | None) -> Seat:
    for seat in match.all_seats:
        if seat.is_open and wanted in {None, seat.number}:
            return seat
    raise RefusedError(gettext_noop("someone else has just taken that seat"))


def _emptied(seat: Seat) -> Seat:
    assign(seat, kind=Seat.Kind.OPEN, player_id=None, level="", seen_at=None)
    return seat


def _check_host(match: Match, player: int) -> None:
    if match.all_seats[0].player_id != player:
        raise RefusedError(gettext_noop("only the host can do that"))
