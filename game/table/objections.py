"""What the reader of a page has asked not to see of strangers."""

from django.http import HttpRequest

from game.models import Match, Objection
from stats.players import find_player


def objections_at(request: HttpRequest, *matches: Match) -> set[tuple[int, str]]:
    """Each player at these public tables whom the reader has objected to, with the kind."""
    public = (match for match in matches if match.policy.public)
    seated = {seat.player_id for match in public for seat in match.all_seats if seat.player_id}
    reader = find_player(request.user, request.session) if seated else None
    if reader is None:
        return set()
    return set(
        Objection.objects.filter(player=reader, other__in=seated).values_list("other", "kind")
    )


def reported_by(reader: int | None) -> set[int]:
    reports = Objection.objects.filter(player=reader or 0, kind=Objection.Kind.REPORT)
    return set(reports.values_list("other", flat=True))


def hide_reported(request: HttpRequest, *matches: Match) -> None:
    """Call this before a page names anyone at these tables."""
    objections = objections_at(request, *matches)
    for match in matches if objections else ():
        for seat in match.all_seats:
            seat.name_hidden = (seat.player_id, Objection.Kind.REPORT) in objections
