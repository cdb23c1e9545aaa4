"""A player's matches, as their history lists them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.forms import WordField
from game.models import Match
from stats.choices import GameMode, Opponent


class Filters(forms.Form):
    mode = WordField(
        label=_("Mode"),
        choices=[("", _("Any mode")), *GameMode.choices],
        required=False,
        error_messages={"invalid_choice": _("There is no mode called “%(value)s”.")},
    )
    level = WordField(
        label=_("Opponent"),
        choices=[("", _("Anyone")), *Opponent.choices],
        required=False,
        error_messages={"invalid_choice": _("There is no level called “%(value)s”.")},
    )

    @property
    def chosen(self) -> dict[str, str]:
        """The filters that could be read."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


def unfinished_first(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.alias(over=Q(state=Match.State.FINISHED)).order_by("over", "-moved_at", "pk")


@dataclass(frozen=True)
class Entry:
    """A match from one seat."""

    match: Match
    own_score: int
    other_score: int
    won: bool
    friend: str
    """The other player's name, if they have an account."""

    @classmethod
    def of(cls, match: Match, player: int | None) -> Self:
        seat = match.players.index(player)
        scores = (match.score0, match.score1)
        other = match.player0 if seat else match.player1
        friend = other.user.get_username() if other and other.user else ""
        return cls(match, scores[seat], scores[1 - seat], match.winner == seat, friend)

    @property
    def when(self) -> str:
        """As time gone by, which is right in every time zone."""
        if timezone.now() - self.match.moved_at < timedelta(minutes=1):
            return gettext("just now")
        return gettext("%(time)s ago") % {"time": timesince(self.match.moved_at, depth=1)}
