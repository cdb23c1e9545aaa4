"""Public tables, until they start: who is seated where, and for how long."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.arena.ratings import nearest_level
from game.engine.errors import gettext_noop
from game.engine.rules import Rules
from game.live.presence import GONE_AFTER, is_heard
from game.models import Attendance, ClosedMatch, Lobby, Match, MatchKind, Seat
from game.models.match import ANYONE
from game.play import invitations
from game.play.ending import close
from game.play.errors import RefusedError, StaleError
from game.play.invitations import same_game, tables_awaiting
from game.play.rating import rate_no_show, strengths
from game.play.saving import assign
from game.play.starting import add_match, another_like, arrange, new_match, new_seat
from game.play.welcome import check_welcome, has_any_of, kept_from
from stats.players import hold_players

USUAL_CLOCK = 20
FILL_AFTER = timedelta(seconds=15)
# Of one game. Only blocks and silence keep more than one open.
MOST_TABLES_TRIED = 50


def ask(player: int, mode: str, rules: Rules, others: Sequence[str], clock: int | None) -> Match:
    """Sit at the oldest open table of this game, or open one. `others` are levels or `anyone`."""
    wanted = new_match(
        mode,
        rules,
        kind=MatchKind.PUBLIC,
        lineup=[ANYONE, *others],
        turn_seconds=clock or USUAL_CLOCK,
        watchers=0,
    )
    check_welcome(player)
    while True:
        # Someone may leave the chosen table, or join it by its link, at that very moment.
        with suppress(StaleError):
            return _seat(player, another_like(wanted))


def fill(match_id: str, player: int) -> None:
    def give(match: Match) -> None:
        if match.seat_of(player) is None or not match.policy.public:
            raise RefusedError(gettext_noop("that cannot be done at this table now"))
        if until_fill(match):
            raise RefusedError(
                gettext_noop("computers can sit down once the table is 15 seconds old")
            )
        people = [seat.player_id for seat in match.all_seats if seat.player_id]
        rated = strengths(match.mode, people)
        level = nearest_level(match.mode, [rated[each] for each in people])
        invitations.give_to_computers(match, player, level)

    invitations.while_open(match_id, give)


def until_fill(match: Match) -> timedelta:
    return max(match.created_at + FILL_AFTER - timezone.now(), timedelta())


def can_be_joined(match: Match, unwanted: set[int]) -> bool:
    people = (seat for seat in match.all_seats if seat.is_person)
    return all(map(is_heard, people)) and not has_any_of(match, unwanted)


def drop_the_gone(match: Match) -> None:
    """A waiting table's deadline is when the first of its players may have gone."""
    due = {seat.player_id: seat.seen_at + GONE_AFTER for seat in match.all_seats if seat.seen_at}
    player, soonest = min(due.items(), key=lambda pair: pair[1])
    if player and soonest <= timezone.now():
        invitations.stand_up(match.pk, player)
    else:
        Match.objects.filter(pk=match.pk, seq=match.seq).update(deadline=soonest)


def call_off(no_show: Seat) -> None:
    """The match is dropped with no result, and the others wait again."""
    match, again = no_show.match, another_like(no_show.match)
    others = [seat for seat in match.all_seats if seat.player_id and seat != no_show]
    with transaction.atomic():
        hold_players(*(seat.player_id for seat in match.all_seats))
        close(match, ClosedMatch.Reason.NO_SHOW, by=no_show.player_id)
        if no_show.player_id:
            Attendance.objects.create(player_id=no_show.player_id, abandoned=True)
        rate_no_show(no_show)
        others = [seat for seat in others if not tables_awaiting(seat.player_id)]
        for seat in others:
            seat.seen_at = seat.seen_at or match.created_at
        if others:
            _open(again, others)
    if len(others) == 1 and is_heard(others[0]) and (player := others[0].player_id):
        with suppress(RefusedError):
            if table := _oldest_open(player, again):
                invitations.join(table.pk, player)


@transaction.atomic
def _seat(player: int, wanted: Match) -> Match:
    hold_players(player)
    Lobby.objects.select_for_update().get_or_create()
    own = tables_awaiting(player)
    if table := next((each for each in own if same_game(each, wanted)), None):
        return table
    if table := _oldest_open(player, wanted):
        invitations.take_seat(table, player)
        return table
    if own:
        invitations.stop_waiting(player)
    _open(wanted, [Seat(number=0, player_id=player, seen_at=timezone.now())])
    return wanted


def _oldest_open(player: int, wanted: Match) -> Match | None:
    tables = Match.public(Match.State.INVITED).exclude(pk=wanted.pk)
    alike = tables.filter(
        stored_rules=wanted.stored_rules, lineup=wanted.lineup, turn_seconds=wanted.turn_seconds
    )
    found = Match.with_seats_each(alike.order_by("-deadline")[:MOST_TABLES_TRIED])
    unwanted = kept_from(player) if found else set()
    return next((table for table in found if can_be_joined(table, unwanted)), None)


def _open(match: Match, people: list[Seat]) -> None:
    """Each keeps their seat's number, if it is one that was meant for a person."""
    seats = [new_seat(None if each == ANYONE else each) for each in match.lineup or []]
    for person in people:
        open_seats = (seat for seat in [seats[person.number], *seats] if seat.is_open)
        seat = next(open_seats)
        assign(seat, kind=Seat.Kind.PERSON, player_id=person.player_id, seen_at=person.seen_at)
    arrange(match, seats)
    match.deadline = timezone.now() + GONE_AFTER
    add_match(match, None)
