"""A table's seats, from the first arrival to the deal."""

from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.computer.levels import Level
from game.engine.errors import gettext_noop
from game.models import ClosedMatch, Match, MatchKind, Seat
from game.play.ending import close
from game.play.errors import RefusedError, StaleError, TooLateError
from game.play.naming import name_columns
from game.play.rating import rate_seats
from game.play.rounds import standing, write_round
from game.play.saving import advance, assign, locked, on_latest
from game.play.starting import deal_if_full, if_alone, opponent_at, people_first
from game.play.welcome import check_no_block, check_welcome
from stats.players import hold_players

# All that goes with whoever sits there.
OCCUPANT = ["kind", "level", "player_id", "seen_at", "rating", *name_columns(None)]


def join(match_id: str, player: int, wanted: int | None = None) -> None:
    """Take the `wanted` seat, or the lowest open one. Without `wanted`, nobody changes seats."""

    def sit(match: Match) -> None:
        own = match.seat_of(player)
        if own and (own.is_host or wanted in {None, own.number}):
            return
        if match.policy.public and not own:
            check_welcome(player)
            check_no_block(player, match)
        take_seat(match, player, wanted)

    while_open(match_id, sit)


def take_seat(match: Match, player: int, wanted: int | None = None) -> None:
    own, seat = match.seat_of(player), _open_seat(match, wanted)
    if own:
        _empty(own)
    assign(seat, kind=Seat.Kind.PERSON, player_id=player, seen_at=timezone.now())
    save_seats(match, player, arriving=not own)


def stand_up(match_id: str, player: int) -> None:
    """Give up a seat before the start. The table goes with its host, or with its last player."""

    def get_up(match: Match) -> None:
        own = match.seat_of(player)
        if own and own.is_host:
            close(match, ClosedMatch.Reason.CANCELLED, by=player)
        elif own and sum(seat.is_person for seat in match.all_seats) == 1:
            close(match, ClosedMatch.Reason.EMPTIED, by=player)
        elif own:
            _empty(own)
            save_seats(match, player)

    while_open(match_id, get_up)


def tables_awaiting(player: int | None) -> list[Match]:
    """The public tables where the player waits for the start, or has yet to make a first move."""
    seats = Seat.objects.filter(player=player or 0, has_moved=False, absence="")
    going = seats.filter(match__kind=MatchKind.PUBLIC, match__winner=None)
    return [seat.match for seat in going.select_related("match").order_by()]


def stop_waiting(player: int | None) -> None:
    for table in tables_awaiting(player):
        if player and table.invited:
            with suppress(TooLateError):
                stand_up(table.pk, player)


def seat_computers(match_id: str, host: int, level: Level, wanted: int | None = None) -> None:
    """Give a computer the `wanted` seat, or every open one."""

    def fill(match: Match) -> None:
        _check_host(match, host)
        if wanted is None:
            give_to_computers(match, host, level)
        elif not match.all_seats[wanted].is_computer:
            assign(_open_seat(match, wanted), kind=Seat.Kind.COMPUTER, level=level)
            save_seats(match, host)

    while_open(match_id, fill)


def give_to_computers(match: Match, player: int, level: Level) -> None:
    for seat in match.all_seats:
        if seat.is_open:
            assign(seat, kind=Seat.Kind.COMPUTER, level=level)
    _reorder(match, people_first(match.rules, match.all_seats))
    save_seats(match, player)


def free_seat(match_id: str, host: int, number: int, seq: int | None) -> None:
    """`seq` is what the host was looking at, since by now someone else may be sitting there."""

    def free(match: Match) -> None:
        _check_host(match, host)
        seat = match.all_seats[number]
        if seat.is_open or seat.is_host:
            return
        if seq != match.seq:
            raise RefusedError(gettext_noop("the seats had just changed, so nobody was removed"))
        _empty(seat)
        save_seats(match, host)

    while_open(match_id, free)


def swap_seats(match_id: str, player: int, number: int, seq: int | None) -> None:
    """Change places with another guest of the host. `seq` is as for `free_seat`."""

    def swap(match: Match) -> None:
        own, other = match.seat_of(player), match.all_seats[number]
        if seq != match.seq:
            raise RefusedError(gettext_noop("the seats had just changed, so nobody was moved"))
        if own is None or not may_swap(own, other):
            raise RefusedError(gettext_noop("those seats cannot be swapped"))
        _reorder(match, [{own: other, other: own}.get(seat, seat) for seat in match.all_seats])
        save_seats(match, player)

    while_open(match_id, swap)


def may_swap(own: Seat, other: Seat) -> bool:
    guests = all(seat.is_person and not seat.is_host for seat in (own, other))
    return guests and own != other and not own.match.policy.public


def while_open(match_id: str, change: Callable[[Match], None]) -> None:
    def checked(match: Match) -> None:
        if not match.invited:
            raise TooLateError(gettext_noop("the match has already started"))
        change(match)

    try:
        on_latest(match_id, checked)
    except StaleError:
        raise TooLateError(gettext_noop("this invitation is closed")) from None


def save_seats(match: Match, player: int, *, arriving: bool = False) -> None:
    """Store the seats as `player` has just left them, and deal if none is open."""
    alone = if_alone(match, match.all_seats, MatchKind.FILLED)
    assign(match, **alone)
    first = deal_if_full(match)
    columns: dict[str, Any] = standing(*first) if first else {"moved_at": timezone.now()}
    with transaction.atomic():
        hold_players(player)
        if arriving and match.policy.public:
            _make_way(match, player)
        rate_seats(match, dealt=bool(first))
        advance(match, opponent=opponent_at(match.all_seats), rated=match.rated, **alone, **columns)
        if own := match.seat_of(player):
            assign(own, **name_columns(player))
        # Emptied first, because a player may not have two seats even for a moment.
        match.seats.update(player=None)
        for seat in match.all_seats:
            seat.save(update_fields=OCCUPANT)
        if first:
            write_round(*first)


def _make_way(match: Match, player: int) -> None:
    """In the transaction that seats a player at a public table, holding that player."""
    others = tables_awaiting(player)
    # Their other tap, or their other tab, may have got them this very game a moment ago.
    if any(same_game(each, match) and not each.invited for each in others):
        raise TooLateError(gettext_noop("you already have a match of this game waiting for you"))
    if others:
        list(locked(Match.objects.filter(pk__in=[each.pk for each in (match, *others)])))
        stop_waiting(player)


def same_game(one: Match, other: Match) -> bool:
    terms = attrgetter("rules", "lineup", "turn_seconds")
    return terms(one) == terms(other)


def _reorder(match: Match, seats: list[Seat]) -> None:
    occupants = [{column: getattr(seat, column) for column in OCCUPANT} for seat in seats]
    for seat, occupant in zip(match.all_seats, occupants, strict=True):
        assign(seat, **occupant)


def _open_seat(match: Match, wanted: int | None) -> Seat:
    for seat in match.all_seats:
        if seat.is_open and wanted in {None, seat.number}:
            return seat
    raise TooLateError(gettext_noop("someone else has just taken that seat"))


def _empty(seat: Seat) -> None:
    assign(seat, kind=Seat.Kind.OPEN, player_id=None, level="", seen_at=None, **name_columns(None))


def _check_host(match: Match, player: int) -> None:
    own = match.seat_of(player)
    if not (own and own.is_host):
        raise RefusedError(gettext_noop("only the host can do that"))
