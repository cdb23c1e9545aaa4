"""Muting or blocking someone at a public table, reporting their name, and undoing it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.models import Objection, Seat
from game.table.access import redirect_when_missing, seated
from game.table.objections import objections_at, reported_by
from game.web.limits import EVERY_METHOD
from game.web.requests import whole_number
from stats.players import find_player, lock_players

Kind = Objection.Kind
DONE = {
    Kind.MUTE: gettext_noop("You will not see what that player says."),
    Kind.BLOCK: gettext_noop("You will not be seated with that player again."),
    Kind.REPORT: gettext_noop("That name is hidden from you, and staff will look at it."),
}
MOST_LISTED = 200


class Stranger(NamedTuple):
    seat: Seat
    objections: set[str]


@dataclass(frozen=True)
class Strangers:
    """The other people at a public table."""

    request: HttpRequest
    own: Seat

    @cached_property
    def others(self) -> list[Stranger]:
        made = objections_at(self.request, self.own.match)
        return [
            Stranger(seat, {kind for other, kind in made if other == seat.player_id})
            for seat in self.own.match.all_seats
            if seat.player_id and seat != self.own
        ]

    @property
    def silenced(self) -> list[int]:
        return [seat.number for seat, made in self.others if made & {Kind.MUTE, Kind.BLOCK}]


@require_POST
@redirect_when_missing
def object_to(request: HttpRequest, match_id: str) -> HttpResponse:
    """`add` or `undo` names the kind, so that a second tap does not undo the first."""
    own, asked = seated(request, match_id), request.POST
    others = {seat.number: seat for seat, _made in Strangers(request, own).others}
    other = others.get(whole_number(asked.get("seat")) or 0) if own.match.policy.public else None
    kind = asked.get("add") or asked.get("undo")
    if other is None or kind not in Kind.values:
        messages.warning(request, _("That player is not at this table."))
    elif "undo" in asked:
        Objection.objects.filter(player=own.player_id, other=other.player_id, kind=kind).delete()
        messages.info(request, _("That is undone."))
    elif _object(own, other, Kind(kind)):
        messages.info(request, _(DONE[Kind(kind)]))
    else:
        messages.warning(request, _("Nothing was saved. Try again."))
    return redirect(own.match)


@transaction.atomic
def _object(own: Seat, other: Seat, kind: Kind) -> bool:
    """False if either has just signed in, or gone."""
    pair = {"player_id": own.player_id, "other_id": other.player_id}
    if len(lock_players(*pair.values())) < len(pair):
        return False
    Objection.objects.get_or_create(**pair, kind=kind, defaults={"name": other.name})
    return True


@never_cache
@require_http_methods(EVERY_METHOD)
def blocked(request: HttpRequest) -> HttpResponse:
    reader = find_player(request.user, request.session)
    own = Objection.objects.filter(player=reader or 0)
    if request.method == "POST":
        own.filter(pk=whole_number(request.POST.get("undo")) or 0).delete()
        return redirect("blocked")
    context = {
        "objections": own.order_by("-made_at")[:MOST_LISTED],
        "reported": reported_by(reader),
    }
    return render(request, "public/blocked.html", context)
