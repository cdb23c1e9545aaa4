"""A player's matches, as their history lists them."""

from dataclasses import dataclass
from datetime import timedelta

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.timesince import timesince
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game.models import Match, Seat
from game.table.names import given_name, names_at
from game.web.fields import WordField
from stats.choices import GameMode, Opponent, Seating


class Filters(forms.Form):
    mode = WordField(
        label=_("Game"),
        choices=[("", _("Any game")), *GameMode.choices],
        required=False,
        error_messages={"invalid_choice": _("There is no mode called “%(value)s”.")},
    )
    seating = WordField(
        label=_("Table"),
        choices=[("", _("Any table")), *Seating.choices],
        required=False,
        error_messages={"invalid_choice": _("There is no table called “%(value)s”.")},
    )
    level = WordField(
        label=_("Opponent"),
        choices=[("", _("Any opponent")), *((each, each.heading) for each in Opponent)],
        required=False,
        error_messages={"invalid_choice": _("There is no level called “%(value)s”.")},
    )

    @property
    def chosen(self) -> dict[str, str]:
        """The filters that could be read."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def narrow(self, matches: QuerySet[Match]) -> QuerySet[Match]:
        chosen = self.chosen
        if mode := chosen.get("mode"):
            matches = matches.filter(Match.counted_as(mode))
        if seating := chosen.get("seating"):
            matches = matches.filter(seating=seating)
        if level := chosen.get("level"):
            matches = matches.filter(opponent=level)
        return matches


def unfinished_first(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.alias(over=Q(state=Match.State.FINISHED)).order_by("over", "-moved_at", "pk")


@dataclass(frozen=True)
class Entry:
    """A match from one seat."""

    match: Match
    seat: Seat

    @property
    def resigned(self) -> bool:
        ended_it = (
            self.match.resigned == self.seat.number and self.match.ending == Match.Ending.RESIGNED
        )
        return ended_it or self.seat.has_left

    @property
    def timed_out(self) -> bool:
        ending, number = self.match.ending, self.seat.number
        return ending == Match.Ending.TIMED_OUT and self.match.resigned == number

    @property
    def stand_ins(self) -> list[str]:
        """Where a computer played for a person."""
        return [_stand_in(seat, self.seat) for seat in self.match.all_seats if seat.stood_in]

    @property
    def scores(self) -> list[int]:
        """The player's own side first."""
        scores: list[int] = self.match.scores
        return scores[self.seat.side :] + scores[: self.seat.side]

    @property
    def opponents(self) -> list[str]:
        """Each name once, so that three Hard computers are just Hard."""
        seats = self.match.all_seats
        return list(dict.fromkeys(_name(each) for each in seats if each.side != self.seat.side))

    @property
    def partner(self) -> str:
        number = self.match.rules.partner_of(self.seat.number)
        return "" if number is None else _name(self.match.all_seats[number])

    @property
    def when(self) -> str:
        """As time gone by, which is right in every time zone."""
        if timezone.now() - self.match.moved_at < timedelta(minutes=1):
            return gettext("just now")
        return gettext("%(time)s ago") % {"time": timesince(self.match.moved_at, depth=1)}


def _name(seat: Seat) -> str:
    if seat.is_computer:
        return str(seat.get_level_display())
    nameless = gettext("Anyone") if seat.is_open else gettext("Guest")
    return given_name(seat) or (nameless if seat.match.policy.public else gettext("A friend"))


def _stand_in(seat: Seat, reader: Seat) -> str:
    count = len(seat.stood_in)
    if seat == reader:
        words = ngettext(
            "A computer played for you in round %(rounds)s.",
            "A computer played for you in rounds %(rounds)s.",
            count,
        )
    else:
        words = ngettext(
            "A computer played for %(name)s in round %(rounds)s.",
            "A computer played for %(name)s in rounds %(rounds)s.",
            count,
        )
    rounds = get_text_list(list(map(str, seat.stood_in)), gettext("and"))
    return words % {"name": names_at(seat.match)[seat.number], "rounds": rounds}
