"""A player's own ratings, for their stats and for a match's result."""

from typing import NamedTuple

from django.http import HttpRequest

from game.arena.ratings import levels_in
from game.engine.games import GAMES
from game.models import Match, Rating, RatingChange
from stats.choices import GameMode, Opponent
from stats.players import find_player

MOST_PLOTTED = 200
MARGIN = 40


class Plot(NamedTuple):
    """Its measures are in percent of its size."""

    line: str
    levels: list[tuple[Opponent, int, float]]
    """Each with its rating, and its height."""

    @classmethod
    def of(cls, rating: Rating) -> "Plot":
        own = RatingChange.objects.filter(player=rating.player_id, mode=rating.mode)
        latest = own.order_by("-made_at").values_list("before", "after")[:MOST_PLOTTED]
        changes = list(latest)[::-1]
        values = [*(before for before, _after in changes[:1]), *(after for _, after in changes)]
        levels = {Opponent(level): each.value for level, each in levels_in(rating.mode).items()}
        top, bottom = (
            max(*values, *levels.values()) + MARGIN,
            min(*values, *levels.values()) - MARGIN,
        )

        def down(value: float) -> float:
            return round(100 * (top - value) / (top - bottom), 1)

        line = (f"{100 * n / len(changes):.1f},{down(each)}" for n, each in enumerate(values))
        return cls(" ".join(line), [(level, round(at), down(at)) for level, at in levels.items()])


def own_ratings(request: HttpRequest) -> list[tuple[Rating, Plot | None]]:
    """In every named game, the most played first."""
    player = find_player(request.user, request.session)
    stored = {each.mode: each for each in Rating.objects.filter(player=player or 0)}
    every = (stored.get(mode) or Rating(mode=GameMode(mode)) for mode in GAMES)
    in_order = sorted(every, key=lambda rating: -rating.matches)
    return [(rating, Plot.of(rating) if rating.matches else None) for rating in in_order]


def change_in(match: Match, player: int | None) -> RatingChange | None:
    return RatingChange.objects.filter(player=player or 0, match_id=match.pk).first()
