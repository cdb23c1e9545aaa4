"""Points lost a choice over a player's reviewed matches: a plot for each game, as scales differ."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.coach import skill
from game.engine.formats import parse_rules
from game.engine.games import FIVES_DRAW, NAMED, seating_of
from game.engine.rules import Rules
from game.models import Match
from stats.choices import GameMode, Opponent, Seating
from stats.models import Result
from stats.players import find_player

LATEST = 30
"""The matches in a plot."""
FEWEST_COLUMNS = 6


class Dot(NamedTuple):
    """In percent of the plot, with no loss at the top."""

    x: float
    y: float
    result: Result
    mean_loss: float


class Plot(NamedTuple):
    title: str
    rules: Rules
    """Of its latest match."""
    dots: list[Dot]
    mean_loss: float
    level: Opponent | None
    guides: list[tuple[Opponent, float]]
    """Each level, and its height."""


def progress(request: HttpRequest) -> list[Plot]:
    """The game most lately reviewed comes first."""
    player = find_player(request.user, request.session)
    match = Match.objects.filter(pk=OuterRef("match_id"))
    reviewed = Result.objects.filter(player=player, choices__gt=0).order_by("-finished_at")
    games: dict[Rules, list[Result]] = defaultdict(list)
    latest: dict[Rules, Rules] = {}
    for result in reviewed.annotate(rules=Subquery(match.values("stored_rules"))):
        if result.rules:
            rules = parse_rules(result.rules)
            scale = skill.scale_of(rules)
            games[scale].append(result)
            latest.setdefault(scale, rules)
    return [_plot(latest[scale], results[:LATEST][::-1]) for scale, results in games.items()]


def _title(table: str, rules: Rules) -> str:
    mode = GameMode(NAMED[skill.TABLES[table]].mode) if table else GameMode.CUSTOM
    parts = [str(mode.label)]
    if table.startswith(FIVES_DRAW):
        parts.append(_("Draw when stuck"))
    if (seating := Seating(seating_of(rules))) != Seating.TWO:
        parts.append(str(seating.label))
    return " · ".join(parts)


def _plot(rules: Rules, results: list[Result]) -> Plot:
    table = skill.table_of(rules)
    levels, losses = skill.levels_at(table), [each.points_lost / each.choices for each in results]
    lowest, columns = max(*losses, *levels.values(), 0.01), max(len(results), FEWEST_COLUMNS)
    dots = [
        Dot(round(100 * (column + 0.5) / columns, 1), round(100 * lost / lowest, 1), result, lost)
        for column, (result, lost) in enumerate(zip(results, losses, strict=True))
    ]
    lost, choices = sum(each.points_lost for each in results), sum(each.choices for each in results)
    level = skill.level_like(table, lost, choices)
    guides = [(Opponent(name), round(100 * each / lowest, 1)) for name, each in levels.items()]
    like = Opponent(level) if level else None
    return Plot(_title(table, rules), rules, dots, lost / choices, like, guides)
