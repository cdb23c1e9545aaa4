"""Agreeing on a rematch. No answer is ever stale, since everyone may well tap at once."""

from collections.abc import Callable

from django.db import transaction

from game.engine.errors import gettext_noop
from game.models import Match, Rematch, Seat
from game.play.absence import STAND_IN
from game.play.errors import RefusedError
from game.play.invitations import stop_waiting
from game.play.saving import advance, on_latest
from game.play.starting import add_match, another_like, arrange, deal_if_full, people_first
from game.play.welcome import check_no_block, check_welcome
from stats.players import lock_players

OPPOSITE = 2


def ask(seat: Seat, host_partner: int | None = None) -> Match:
    """Ask or accept. Naming another partner for seat 0 than the others did is a new offer."""
    partner = None if host_partner == OPPOSITE else host_partner

    def agree(offer: Rematch) -> None:
        match = offer.match
        people = [each for each in match.all_seats if each.is_person]
        if partner is not None and not (match.rules.partners and partner in {1, 3}):
            raise RefusedError(gettext_noop("partners cannot be changed that way"))
        if not any(each.player_id for each in people if each != seat):
            raise RefusedError(gettext_noop("everyone else has gone"))
        if partner != offer.host_partner:
            offer.asked, offer.declined, offer.host_partner = [], [], partner
        offer.asked = sorted({*offer.asked, seat.number})
        offer.declined = _without(seat, offer.declined)
        _save(offer, start=len(offer.asked) == len(people))

    return _answer(seat, agree, agreeing=True)


def decline(seat: Seat) -> Match:
    """Say no to the others' offer, or take back one's own."""

    def refuse(offer: Rematch) -> None:
        withdraw(offer, seat)
        offer.declined = _without(seat, offer.declined) + ([seat.number] if offer.asked else [])
        _save(offer, start=False)

    return _answer(seat, refuse, agreeing=False)


def start_without_the_rest(seat: Seat) -> Match:
    """Computers take the seats of all who have not asked."""

    def start(offer: Rematch) -> None:
        if offer.match.rules.players == 2 or seat.number not in offer.asked:
            raise RefusedError(gettext_noop("ask for the rematch first"))
        _save(offer, start=True)

    return _answer(seat, start, agreeing=True)


def withdraw(offer: Rematch, seat: Seat) -> None:
    """A change of partners goes with the last who wanted it. The caller saves the offer."""
    offer.asked = _without(seat, offer.asked)
    offer.host_partner = offer.host_partner if offer.asked else None


def seats_in_order(match: Match, host_partner: int | None) -> list[Seat]:
    """The old seats, as they would sit next time."""
    seats = list(match.all_seats)
    if host_partner is not None:
        seats[OPPOSITE], seats[host_partner] = seats[host_partner], seats[OPPOSITE]
    return seats


def _answer(seat: Seat, change: Callable[[Rematch], None], *, agreeing: bool) -> Match:
    def answer(match: Match) -> None:
        if not match.finished:
            raise RefusedError(gettext_noop("this match is not over yet"))
        if match.policy.event:
            raise RefusedError(gettext_noop("that cannot be done at this table now"))
        player = match.all_seats[seat.number].player_id
        if player is None:
            raise RefusedError(gettext_noop("you have left this match"))
        if agreeing and match.policy.public:
            check_welcome(player)
            check_no_block(player, match)
        offer = Rematch.of(match)
        if not offer.started_id:
            change(offer)
        elif not (agreeing and seat.number in offer.asked):
            raise RefusedError(gettext_noop("the rematch has already started"))

    return on_latest(seat.match_id, answer)


def _save(offer: Rematch, *, start: bool) -> None:
    match = offer.match
    again = _next_match(offer) if start else None
    first = deal_if_full(again) if again else None
    with transaction.atomic():
        # Leaving or signing in raises the match's seq, so `advance` fails if a player has gone.
        lock_players(*(seat.player_id for seat in match.all_seats))
        advance(match)
        if again and again.policy.public:
            for seat in again.all_seats:
                stop_waiting(seat.player_id)
        if again:
            add_match(again, first)
            offer.started_id = again.pk
        offer.save()


def _next_match(offer: Rematch) -> Match:
    match = offer.match
    seats = [
        Seat(kind=Seat.Kind.PERSON, player_id=old.player_id)
        if old.number in offer.asked
        else Seat(kind=Seat.Kind.COMPUTER, level=old.level or STAND_IN)
        for old in seats_in_order(match, offer.host_partner)
    ]
    again = another_like(match)
    arrange(again, people_first(match.rules, seats))
    return again


def _without(seat: Seat, numbers: list[int]) -> list[int]:
    return [number for number in numbers if number != seat.number]
