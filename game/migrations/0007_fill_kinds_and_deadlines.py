from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby, islice
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Case, Exists, F, Max, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce, Greatest

BATCH = 1000


def fill_matches(apps: Any, _editor: object) -> None:
    match, seat, played = (apps.get_model("game", name) for name in ("Match", "Seat", "Round"))
    # An invitation's deal now waits for its last seat. Nobody has seen these.
    played.objects.filter(match__state="invited").delete()
    people = seat.objects.filter(match=OuterRef("pk")).exclude(kind="computer")
    another = seat.objects.filter(match=OuterRef("match"), number__gt=OuterRef("number"))
    rounds = played.objects.filter(match=OuterRef("pk"))
    match.objects.update(
        kind=Case(
            When(
                Exists(people.filter(Exists(another.exclude(kind="computer")))),
                then=Value("friends"),
            ),
            When(Exists(rounds.filter(number=1, dealt_seq__gt=0)), then=Value("filled")),
            default=Value("solo"),
        ),
        round_number=Coalesce(Subquery(rounds.order_by("-number").values("number")[:1]), 0),
        ending=Case(
            When(claimed=True, then=Value("claimed")),
            When(resigned__isnull=False, then=Value("resigned")),
            When(state="finished", then=Value("played-out")),
            default=Value(""),
        ),
    )


def fill_deadlines(apps: Any, _editor: object) -> None:
    match, seat, played = (apps.get_model("game", name) for name in ("Match", "Seat", "Round"))
    on_turn = Exists(played.objects.filter(match=OuterRef("pk"), over=False))
    waiting = match.objects.filter(on_turn, kind="friends", state="playing")
    unmoved = Exists(seat.objects.filter(match=OuterRef("pk"), has_moved=False))
    since = Greatest("moved_at", Coalesce("waiting_since", "moved_at"))
    waiting.update(deadline=since + timedelta(minutes=1))
    waiting.filter(~unmoved, seating="two").update(deadline=since + timedelta(minutes=5))
    # So that the upgrade itself is an outage, and nobody's absence.
    heard = Greatest("moved_at", Coalesce("heard_at", "moved_at"))
    if last := match.objects.aggregate(last=Max(heard))["last"]:
        apps.get_model("game", "Heartbeat").objects.create(well_at=last, reached_at=last)


def fill_names(apps: Any, _editor: object) -> None:
    players = apps.get_model("stats", "Player").objects.filter(pk=OuterRef("player"))
    named = players.annotate(
        name=Coalesce("user__username", "nickname"),
        name_kind=Case(
            When(user__isnull=False, then=Value("account")),
            When(has_namesake=True, then=Value("namesake")),
            default=Value("nickname"),
        ),
    )
    apps.get_model("game", "Seat").objects.filter(player__isnull=False).update(
        name=Subquery(named.values("name")), name_kind=Subquery(named.values("name_kind"))
    )


def move_hints(apps: Any, _editor: object) -> None:
    seat, hint = apps.get_model("game", "Seat"), apps.get_model("game", "Hint")

    def hints_of(old: Any) -> list[Any]:
        rows = [hint(seat=old, round_number=number, moves_before=n) for number, n in old.hinted]
        rows = [hint(seat=old) for _ in range(old.hint_count - len(rows))] + rows
        if old.last_hint and old.last_hint["seq"] == old.seq:
            latest, shown = old.match.rounds.order_by("number").last(), rows[-1]
            shown.round_number, shown.moves_before = latest.number, len(latest.events)
            shown.move, shown.reasons = old.last_hint["move"], old.last_hint["reasons"]
        return rows

    hinted = seat.objects.filter(hint_count__gt=0).annotate(seq=F("match__seq"))
    store(hint, (row for old in hinted.iterator(BATCH) for row in hints_of(old)))


def move_reactions(apps: Any, _editor: object) -> None:
    seat, reaction = apps.get_model("game", "Seat"), apps.get_model("game", "Reaction")
    said = seat.objects.filter(reacted_at__isnull=False, player__isnull=False)
    rows = said.values(seat_id=F("pk"), said_at=F("reacted_at")).values(
        "seat_id", "said_at", "phrase"
    )
    store(reaction, (reaction(**row) for row in rows.iterator(BATCH)))


def move_rematches(apps: Any, _editor: object) -> None:
    seat, rematch = apps.get_model("game", "Seat"), apps.get_model("game", "Rematch")
    columns = "match", "match__rematch_partner", "match__next_id", "number"
    answered = Q(wants_rematch=True) | Q(declined_rematch=True)
    seats = seat.objects.filter(answered | ~Q(match__next_id="")).order_by("match", "number")
    rows = seats.values_list(*columns, "wants_rematch", "declined_rematch").iterator(BATCH)

    def offer(key: tuple[Any, ...], answers: list[Any]) -> Any:
        match_id, host_partner, started_id = key
        return rematch(
            match_id=match_id,
            host_partner=host_partner,
            started_id=started_id,
            asked=[number for *_, number, wants, _declined in answers if wants],
            declined=[number for *_, number, _wants, declined in answers if declined],
        )

    store(rematch, (offer(key, list(group)) for key, group in groupby(rows, lambda row: row[:3])))


def store(model: Any, rows: Iterator[Any]) -> None:
    while batch := list(islice(rows, BATCH)):
        model.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_kinds_and_deadlines"),
        ("stats", "0004_coach"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(step)
        for step in (
            fill_matches,
            fill_deadlines,
            fill_names,
            move_hints,
            move_reactions,
            move_rematches,
        )
    ]
