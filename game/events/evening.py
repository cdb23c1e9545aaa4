"""An event with all that has happened at it, read in two queries."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property

from game.events import ranking
from game.models import Event, EventTable, Member


class Entrant(NamedTuple):
    id: int
    members: list[Member]

    @property
    def name(self) -> str:
        return " & ".join(map(str, self.members))

    @property
    def withdrawn(self) -> bool:
        return all(member.withdrawn for member in self.members)


@dataclass(frozen=True)
class Evening:
    event: Event

    @cached_property
    def members(self) -> list[Member]:
        return list(self.event.members.all())

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        grouped = groupby(self.members, lambda member: member.entrant)
        return {number: Entrant(number, list(members)) for number, members in grouped}

    @cached_property
    def tables(self) -> list[EventTable]:
        return list(self.event.tables.all())

    def tables_at(self, stage: int) -> list[EventTable]:
        return [table for table in self.tables if table.stage == stage]

    @property
    def open_tables(self) -> list[EventTable]:
        playing = () if self.event.stopped else self.tables_at(self.event.stage)
        return [table for table in playing if table.scores is None]

    @property
    def over(self) -> bool:
        event = self.event
        return event.stopped or (event.stage == event.stage_count and not self.open_tables)

    @cached_property
    def stages(self) -> list[ranking.Stage]:
        return [
            ranking.Stage(
                [ranking.Table(t.sides, t.scores, t.winner, t.absent) for t in self.tables_at(n)],
                byes,
            )
            for n, byes in enumerate(self.event.byes, 1)
        ]

    @cached_property
    def standings(self) -> list[ranking.Standing]:
        return ranking.standings(self.entrants, self.stages, self.event.rules.target)

    @property
    def singles(self) -> list[Entrant]:
        """Those who could still take a partner."""
        entrants = self.entrants.values() if self.event.fixed_pairs else ()
        alone = (each for each in entrants if sum(member.people for member in each.members) == 1)
        return [each for each in alone if not each.withdrawn]

    def member_for(self, player: int | None) -> Member | None:
        return next((each for each in self.members if player and each.player_id == player), None)

    def results(self) -> dict[str, Any]:
        """As `results.json` has them."""
        return {
            "entrants": [{"id": each.id, "name": each.name} for each in self.entrants.values()],
            "stages": [
                {"byes": byes, "tables": list(map(_result, self.tables_at(number)))}
                for number, byes in enumerate(self.event.byes, 1)
            ],
            "standings": [row._asdict() for row in self.standings],
        }


def _result(table: EventTable) -> dict[str, Any]:
    match = reverse("table", args=[table.match_id]) if table.match_id else None
    return {"sides": table.sides, "scores": table.scores, "winner": table.winner, "match": match}
