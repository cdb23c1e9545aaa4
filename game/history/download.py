"""A player's two files, each of JSON lines: their match records, and all that is kept of them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import CharField, F, ManyToOneRel, Model, Prefetch, QuerySet, TextField

from game.models import Match, Objection, Review, Round

BATCH = 25
# Who has blocked or reported a player is those others' data.
NOT_THEIRS = Objection._meta.get_field("other")


def recorded_matches(player: int | None) -> QuerySet[Match]:
    return Match.of(player).exclude(state=Match.State.INVITED)


def record_lines(player: int | None) -> Iterator[str]:
    """What `dominoes replay` reads."""
    return map(_lines, _records(player))


def all_data_lines(owner: QuerySet[Any], player: int | None) -> Iterator[str]:
    """The one row of `owner`, an account or a guest, and all that is theirs. A line is a row."""
    reviews = Review.objects.filter(
        round__match__in=Match.of(player).filter(state=Match.State.FINISHED),
        round__match__seats__player=player,
        seat=F("round__match__seats__number"),
    )
    for rows in [*_with_dependants(owner), reviews]:
        kind, columns = rows.model._meta.model_name, _shown_columns(rows.model)
        for batch in _batches(rows, "pk"):
            yield _lines({kind: row} for row in batch.values(*columns))
    for records in _records(player):
        yield _lines({"match": record} for record in records)


def _with_dependants(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """These rows, those that refer to them, and so on, so that a new table is never left out."""
    yield rows
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.field != NOT_THEIRS:
            referring = {f"{relation.field.name}__in": rows}
            yield from _with_dependants(relation.field.model._default_manager.filter(**referring))


def _shown_columns(model: type[Model]) -> list[str]:
    """All but the password, and the text that nobody edits: the keys that recognise a browser."""
    return [
        field.attname
        for field in model._meta.concrete_fields
        if field.name != "password"
        and (field.editable or field.primary_key or not isinstance(field, CharField | TextField))
    ]


def _records(player: int | None) -> Iterator[list[dict[str, Any]]]:
    rounds = Prefetch("rounds", Round.objects.defer("board"))
    for batch in _batches(recorded_matches(player), "created_at"):
        yield [_record(match, player) for match in batch.prefetch_related(rounds, "seats")]


def _record(match: Match, player: int | None) -> dict[str, Any]:
    seat = match.seat_of(player)
    about = {
        "id": match.pk,
        "started": match.created_at.isoformat(timespec="seconds"),
        "level": match.opponent,
        "seat": seat.number if seat else None,
        "seats": [each.level if each.is_computer else each.kind for each in match.all_seats],
    }
    return {**about, **match.record()}


def _batches(rows: QuerySet[Any], order: str) -> Iterator[QuerySet[Any]]:
    """A query a batch, so that a slow download holds no cursor open."""
    ids = list(rows.order_by(order).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield rows.model._default_manager.filter(pk__in=ids[start : start + BATCH]).order_by(order)


def _lines(values: Iterable[object]) -> str:
    return "".join(json.dumps(value, cls=DjangoJSONEncoder) + "\n" for value in values)
