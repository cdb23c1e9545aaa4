"""Starting a stage, giving a table its result, and ending an event."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from game.computer.levels import Level
from game.engine.errors import gettext_noop
from game.events import ranking
from game.events.changing import changing, check_going_on, note, players_at
from game.events.evening import Evening
from game.events.pairing import next_stage
from game.models import Act, ClosedMatch, Event, EventTable, Match, MatchKind, Seat
from game.play.ending import close, end_match
from game.play.errors import RefusedError
from game.play.saving import advance, on_latest, store
from game.play.starting import add_match, arrange, deal_if_full, new_match, new_seat
from stats.models import Player

FILLS_A_SEAT = Level.HARD


def start_stage(event: Event, number: int) -> None:
    """Does nothing if that stage has started."""
    # Pairing may take a second, so it is done before the lock, and again if anything has changed.
    while number > event.stage:
        before = Evening(event)
        _check_ready(before, number)
        stage = _paired(before)
        with changing(event.pk, *(member.player_id for member in before.members)) as evening:
            if evening.event.seq == event.seq + 1:
                _seat(evening, stage)
        event = evening.event


def give_result(event_id: str, stage: int, number: int, scores: Sequence[int]) -> None:
    """It ends a match under way. A correction leaves the players' own stats alone."""
    winner = int(scores[1] > scores[0])

    def adjudge(match: Match) -> None:
        if not match.finished:
            advance(match)
            end_match(match, Match.Ending.ADJUDGED, winner=winner)

    with changing(event_id) as evening:
        table = evening.event.tables.filter(stage=stage, number=number).first()
        if table is None:
            raise RefusedError(gettext_noop("that stage has no such table"))
        if table.scores == list(scores):
            return
        if table.scores is None and Match.objects.filter(pk=table.match_id).exists():
            on_latest(table.match_id, adjudge)
        if table.scores or table.match_id:
            kind = Act.Kind.CORRECTED if table.scores else Act.Kind.ENDED
            note(evening, kind, stage=stage, table=number, scores=scores, before=table.scores)
        store(table, scores=list(scores), winner=winner)


def stop(event_id: str) -> None:
    """Tables with no result count for nobody."""
    with changing(event_id) as evening:
        if not evening.over:
            _call_off(evening)
            store(evening.event, stopped=True)
            note(evening, Act.Kind.STOPPED)


def delete(event_id: str) -> None:
    """Its matches stay in the history of whoever played them."""
    with changing(event_id, *players_at(event_id)) as evening:
        _call_off(evening)
        matches = Match.objects.filter(pk__in=[table.match_id for table in evening.tables])
        anyone = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False)
        matches.filter(~Exists(anyone)).delete()
        matches.update(event_id=None)
        Event.objects.filter(pk=event_id).delete()


def _check_ready(evening: Evening, number: int) -> None:
    check_going_on(evening)
    event = evening.event
    if number != event.stage + 1 or number > event.stage_count:
        raise RefusedError(gettext_noop("stage %(number)s is not the next to start"), number=number)
    if waiting := evening.open_tables:
        cause = gettext_noop("table %(number)s has no result yet")
        raise RefusedError(cause, number=waiting[0].number)
    fewest = 4 if event.rotating and not event.online else 2
    if sum(not each.withdrawn for each in evening.entrants.values()) < fewest:
        raise RefusedError(
            gettext_noop("a stage needs at least %(fewest)s entrants"), fewest=fewest
        )


def _paired(evening: Evening) -> ranking.Stage:
    playing = [row for row in evening.standings if not evening.entrants[row.id].withdrawn]
    event = evening.event
    return next_stage(playing, evening.stages, rotating=event.rotating, online=event.online)


def _seat(evening: Evening, stage: ranking.Stage) -> None:
    event = evening.event
    ends_at = timezone.now() + timedelta(minutes=event.minutes) if event.minutes else None
    store(event, stage=event.stage + 1, byes=[*event.byes, stage.byes], stage_ends_at=ends_at)
    emblems = dict(Player.objects.filter(memberships__event=event).values_list("pk", "emblem"))
    EventTable.objects.bulk_create(
        [
            EventTable(
                event=event,
                stage=event.stage,
                number=number,
                sides=table.sides,
                match_id=_start_match(evening, table, emblems) if event.online else "",
            )
            for number, table in enumerate(stage.tables, 1)
        ]
    )


def _start_match(evening: Evening, table: ranking.Table, emblems: dict[int, str | None]) -> str:
    event = evening.event

    def seats_of(side: ranking.Side) -> list[Seat]:
        members = (member for each in side if each for member in evening.entrants[each].members)
        people = [
            Seat(
                kind=Seat.Kind.PERSON,
                player_id=member.player_id,
                name=member.name,
                name_kind=Seat.NameKind.NICKNAME,
                emblem=emblems.get(member.player_id or 0),
            )
            for member in members
            if not member.withdrawn
        ]
        return people + [
            new_seat(FILLS_A_SEAT) for _ in range(event.rules.players // 2 - len(people))
        ]

    match = new_match(
        event.mode,
        event.rules,
        kind=MatchKind.EVENT,
        event_id=event.pk,
        turn_seconds=event.turn_seconds,
        stop_at=event.stage_ends_at,
        watchers=0,
    )
    arrange(
        match, [seat for pair in zip(*map(seats_of, table.sides), strict=True) for seat in pair]
    )
    add_match(match, deal_if_full(match))
    return match.pk


def _call_off(evening: Evening) -> None:
    def drop(match: Match) -> None:
        if not match.finished:
            close(match, ClosedMatch.Reason.CALLED_OFF, by=None)
            EventTable.objects.filter(event=evening.event, match_id=match.pk).update(match_id="")

    for table in evening.open_tables:
        if Match.objects.filter(pk=table.match_id).exists():
            on_latest(table.match_id, drop)
