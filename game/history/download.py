"""Many matches as one file that `dominoes replay` reads: a record a line."""

import json
from collections.abc import Iterator, Sequence

from django.db.models import Prefetch
from django.http import StreamingHttpResponse

from game.models import Match, Round

BATCH = 100


def records_file(ids: Sequence[str], player: int | None) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _batches(ids, player),
        content_type="application/jsonl",
        headers={"Content-Disposition": 'attachment; filename="dominoes.jsonl"'},
    )


def _batches(ids: Sequence[str], player: int | None) -> Iterator[str]:
    # A query a batch, so that a slow download holds no cursor open.
    rounds = Prefetch("rounds", Round.objects.defer("board"))
    matches = Match.objects.prefetch_related(rounds).order_by("created_at")
    for start in range(0, len(ids), BATCH):
        batch = matches.filter(pk__in=ids[start : start + BATCH])
        yield "".join(_line(match, player) for match in batch)


def _line(match: Match, player: int | None) -> str:
    about = {
        "id": match.pk,
        "started": match.created_at.isoformat(timespec="seconds"),
        "level": match.level,
        "seat": match.seat_of(player),
    }
    return json.dumps({**about, **match.record()}) + "\n"
