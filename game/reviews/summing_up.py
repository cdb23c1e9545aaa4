"""What a report ends with: how much of a loss the player's choices made, and one lesson."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.coach.lessons import chief_lesson
from game.models import Match, Seat
from game.reviews.judging import Reviewed
from game.table.judged_play import points


def lesson(plays: Sequence[Reviewed]) -> str:
    return _(chief_lesson(each.verdict for each in plays))


def share_of_the_deal(plays: Sequence[Reviewed], seat: Seat) -> str:
    """Of a match that was played out and lost, unless the choices cost half the gap or more."""
    match = seat.match
    whole = match.ending == Match.Ending.PLAYED_OUT and not (seat.stood_in or match.rules.love)
    gap = max(match.scores) - match.scores[seat.side]
    cost = sum(each.verdict.points_lost for each in plays)
    if not whole or 2 * cost >= gap:
        return ""
    shown = round(cost) if match.rules.awards_pips else points(cost, match.rules)
    return _(
        "You lost by %(gap)s, and your choices cost about %(cost)s of that. The rest, about"
        " %(share)s%%, was the deal and how the others played it."
    ) % {"gap": gap, "cost": shown, "share": 5 * int(20 - 20 * cost / gap)}
