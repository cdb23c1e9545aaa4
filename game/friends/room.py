"""An invitation as one person sees it, seated or not."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.models import Match, Seat
from game.play.invitations import may_swap
from game.table.names import given_name, names_at
from game.web.requests import shareable
from stats import names
from stats.choices import LEVELS
from stats.models import Player
from stats.players import find_player


@dataclass(frozen=True)
class Room:
    request: HttpRequest
    match: Match
    own: Seat | None

    levels = LEVELS
    longest_name = names.LONGEST

    @cached_property
    def names(self) -> list[str]:
        return names_at(self.match)

    @property
    def groups(self) -> list[list[Seat]]:
        """Each pair of partners, or else everyone together."""
        rules, seats = self.match.rules, self.match.all_seats
        if not rules.partners:
            return [seats]
        return [[seats[number] for number in rules.seats_of(side)] for side in range(rules.sides)]

    @property
    def public(self) -> bool:
        return self.match.policy.public

    @property
    def hosting(self) -> bool:
        return self.own is not None and self.own.is_host

    @property
    def host_name(self) -> str:
        """Empty if they have not given one."""
        return given_name(self.match.all_seats[0])

    @property
    def for_two(self) -> bool:
        return self.match.rules.players == 2

    @property
    def may_choose_seat(self) -> bool:
        return not (self.hosting or self.for_two) and (self.own is not None or self._open_seats > 1)

    def may_swap_with(self, seat: Seat) -> bool:
        return self.own is not None and may_swap(self.own, seat)

    @property
    def status(self) -> str:
        if self.for_two and not self.public:
            return _("Waiting for your friend to join.") if self.own else ""
        return ngettext(
            "The match starts when the last seat is taken.",
            "The match starts when %(count)s more sit down.",
            self._open_seats,
        ) % {"count": self._open_seats}

    @cached_property
    def link(self) -> str:
        return shareable(self.request, reverse("join", args=[self.match.pk]))

    @property
    def nickname(self) -> str:
        """What was just typed, or else what is remembered."""
        player = Player.objects.filter(pk=find_player(self.request.user, self.request.session) or 0)
        remembered = player.values_list("nickname", flat=True).first() or ""
        return self.request.POST.get("nickname", remembered)

    def role(self, seat: Seat) -> str:
        if seat.is_computer:
            return _("Computer (%(level)s)") % {"level": seat.get_level_display()}
        if seat == self.own:
            return _("You")
        if seat.is_host:
            return _("Host")
        return _("Signed in") if seat.name_kind == Seat.NameKind.ACCOUNT else _("Guest")

    @property
    def _open_seats(self) -> int:
        return sum(seat.is_open for seat in self.match.all_seats)
