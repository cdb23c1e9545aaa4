"""The part of an event's page that is the same for everyone: tables, standings and acts."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from math import ceil
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.events.evening import Evening
from game.events.ranking import Side
from game.models import Act, Event, Match

MOST_ACTS = 100


@dataclass(frozen=True)
class Board:
    event: Event

    @cached_property
    def evening(self) -> Evening:
        return Evening(self.event)

    @cached_property
    def _matches(self) -> list[tuple[str, list[int], int | None]]:
        """This stage's, with their scores so far and their winners."""
        tables = self.event.tables.filter(stage=self.event.stage).values("match_id")
        return list(
            Match.objects.filter(pk__in=tables).order_by("pk").values_list("pk", "scores", "winner")
        )

    @cached_property
    def live_scores(self) -> dict[str, list[int]]:
        return {match_id: scores for match_id, scores, _winner in self._matches}

    @cached_property
    def minutes_left(self) -> int | None:
        """Online, by the matches' own time, to which an outage is given back."""
        ends_at = self.event.stage_ends_at
        if ends_at and self.event.online:
            running = Match.objects.filter(
                pk__in=[pk for pk, _, won in self._matches if won is None]
            )
            ends_at = running.values_list("stop_at", flat=True).first()
        return (
            None
            if ends_at is None
            else max(ceil((ends_at - timezone.now()).total_seconds() / 60), 0)
        )

    @cached_property
    def version(self) -> str:
        shown = self.event.seq, self.event.name, self._matches, self.minutes_left
        return sha256(repr(shown).encode()).hexdigest()[:16]

    @property
    def html(self) -> SafeString:
        return _rendered(self, self.version, get_language())

    def side_name(self, side: Side) -> str:
        entrants = self.evening.entrants
        return " & ".join(entrants[each].name if each else _("Computer") for each in side)

    @property
    def acts(self) -> list[tuple[Act, str]]:
        """The latest first."""
        names = {member.pk: str(member) for member in self.evening.members}
        return [
            (act, self._told(act, names)) for act in self.event.acts.order_by("-pk")[:MOST_ACTS]
        ]

    def _told(self, act: Act, names: dict[int, str]) -> str:
        details: dict[str, Any] = act.details
        pair = self.evening.entrants.get(details.get("entrant", 0))
        sentences: dict[str, str] = {
            Act.Kind.LATECOMER: _("%(name)s entered late."),
            Act.Kind.PAIRED: _("The organiser made a pair of %(name)s."),
            Act.Kind.WITHDRAWN: _("%(name)s withdrew."),
            Act.Kind.NEW_PHONE: _("%(name)s moved to another device."),
            Act.Kind.ENDED: _(
                "The organiser ended table %(table)s of stage %(stage)s at %(scores)s."
            ),
            Act.Kind.CORRECTED: _(
                "The organiser corrected table %(table)s of stage %(stage)s"
                " from %(before)s to %(scores)s."
            ),
            Act.Kind.STOPPED: _("The organiser finished the event early."),
        }
        scores = {key: "–".join(map(str, details.get(key) or ())) for key in ("scores", "before")}
        name = pair.name if pair else names.get(details.get("member", 0), "")
        return sentences[act.kind] % (details | scores | {"name": name})


@lru_cache(16)
def _rendered(board: Board, _version: str, _language: str | None) -> SafeString:
    """Hundreds of phones ask for one version, and boards of one event are equal."""
    return SafeString(render_to_string("events/board.html", {"board": board, "event": board.event}))
