"""Finding a match and checking it. Nothing here writes one."""

import re
from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game.admin.audit import Audit
from game.admin.sheets import Sheet
from game.models import Match, Seat
from stats.admin import ReadOnlyAdmin, players_called
from stats.choices import GameMode
from stats.models import Result

MOST_REFEREED = 500
MOST_FAULTS_SHOWN = 10
MATCH_ID = re.compile(r"\b[a-z0-9]{16}\b")


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return GameMode.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        mode = self.value()
        return queryset.filter(Match.counted_as(mode)) if mode else queryset


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ["id", "started", "game", "seating", "players", "opponent", "score", "state"]
    list_filter = [GameFilter, "seating", "opponent", "state", "created_at"]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = _("A match’s link or id, part of a name or email, or “Guest 12”.")
    actions = ["referee_again"]
    fields = ["id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player__user").annotate(hint_count=Count("hints"))
        seats = seats.order_by("number")
        return Match.objects.prefetch_related(Prefetch("seats", seats))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not search_term.strip():
            return queryset, False
        seats = Seat.objects.filter(player__in=players_called(search_term, partly=True))
        found = Q(pk__in=MATCH_ID.findall(search_term.lower())) | Q(pk__in=seats.values("match"))
        return queryset.filter(found), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        match = context["original"]
        prefetch_related_objects([match], "rounds")
        audit = Audit.of(match, Result.objects.filter(match_id=match.pk))
        context |= {
            "title": self.game(match),
            "seats": [(seat, _name(seat), match.scores[seat.side]) for seat in match.all_seats],
            "faults": audit.faults,
            "sheets": [Sheet.of(state, match.finished) for state in audit.rounds],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("Referee selected matches again"), permissions=["view"])
    def referee_again(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        if queryset.count() > MOST_REFEREED:
            refusal = gettext("Choose at most %(most)s matches to referee at once.")
            self.message_user(request, refusal % {"most": MOST_REFEREED}, messages.ERROR)
            return
        matches = list(queryset.prefetch_related("rounds"))
        results = defaultdict(list)
        for result in Result.objects.filter(match_id__in=[match.pk for match in matches]):
            results[result.match_id].append(result)
        audits = {match.pk: Audit.of(match, results[match.pk]) for match in matches}
        faulty = [(pk, audit.faults[0]) for pk, audit in audits.items() if audit.faults]
        verdict = ngettext(
            "%(sound)s of %(count)s match agrees with the rules.",
            "%(sound)s of %(count)s matches agree with the rules.",
            len(matches),
        ) % {"sound": len(matches) - len(faulty), "count": len(matches)}
        self.message_user(request, verdict, messages.ERROR if faulty else messages.SUCCESS)
        for pk, fault in faulty[:MOST_FAULTS_SHOWN]:
            page = reverse("admin:game_match_change", args=[pk])
            line = format_html('<a href="{}">{}</a>: {}', page, pk, fault)
            self.message_user(request, line, messages.ERROR)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.download)
        return [path("<slug:pk>/record.json", view, name="game_match_record"), *super().get_urls()]

    def download(self, request: HttpRequest, pk: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        record = get_object_or_404(Match, pk=pk).record()
        return JsonResponse(
            record, headers={"Content-Disposition": f"attachment; filename={pk}.json"}
        )

    @admin.display(description=_("started"))
    def started(self, match: Match) -> str:
        return f"{match.created_at:%Y-%m-%d %H:%M}"

    @admin.display(description=_("game"))
    def game(self, match: Match) -> str:
        wording = gettext("%(mode)s to %(target)s")
        if match.custom:
            wording = gettext("%(mode)s to %(target)s, custom rules")
        return wording % {"mode": match.get_mode_display(), "target": match.rules.target}

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(_name(seat) for seat in match.all_seats if seat.kind == Seat.Kind.PERSON)

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        return "–".join(map(str, match.scores))


def _name(seat: Seat) -> str:
    if seat.is_computer:
        return gettext("Computer (%(level)s)") % {"level": seat.get_level_display()}
    if seat.is_open:
        return gettext("Open seat")
    return str(seat.player or gettext("Deleted player"))
