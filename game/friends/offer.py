"""Where a rematch stands, for one of the people at a finished match."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.models import Match, Rematch, Seat
from game.play.rematch import OPPOSITE, seats_in_order
from game.table.words import joined


class Pairing(NamedTuple):
    host_partner: int
    own_partner: str


@dataclass(frozen=True)
class Offer:
    own: Seat
    names: list[str]

    @property
    def match(self) -> Match:
        return self.own.match

    @cached_property
    def stored(self) -> Rematch:
        return Rematch.of(self.match)

    @cached_property
    def started(self) -> Match | None:
        """None also for someone left out of it, and once an abandoned one has been pruned."""
        if not self.stored.started_id:
            return None
        return Match.of(self.own.player_id).filter(pk=self.stored.started_id).first()

    @cached_property
    def _others(self) -> list[Seat]:
        """Those who might still play one."""
        seats = () if self.stored.started_id else self.match.all_seats
        return [seat for seat in seats if seat.player_id and seat != self.own]

    @property
    def possible(self) -> bool:
        return any(seat.number not in self.stored.declined for seat in self._others)

    @property
    def asked(self) -> bool:
        return self.own.number in self.stored.asked and not self.stored.started_id

    @property
    def to_answer(self) -> bool:
        answered = self.own.number in self.stored.asked + self.stored.declined
        return not answered and any(seat.number in self.stored.asked for seat in self._others)

    @property
    def may_start(self) -> bool:
        return self.asked and self.match.rules.players > 2

    @property
    def pairings(self) -> list[Pairing]:
        """The other ways to pair up, if partners can be changed."""
        if not (self.match.rules.partners and self.possible):
            return []
        standing = self.stored.host_partner or OPPOSITE
        return [Pairing(each, self._partner_with(each)) for each in (1, 2, 3) if each != standing]

    @property
    def sentences(self) -> list[str]:
        if self.stored.started_id and self.own.number not in self.stored.asked:
            return [_("The others have started a rematch.")]
        keen = [seat for seat in self._others if seat.number in self.stored.asked]
        unwilling = [seat for seat in self._others if seat.number in self.stored.declined]
        silent = [seat for seat in self._others if seat not in keen + unwilling]
        told = []
        if self.to_answer:
            words = ngettext("%(names)s wants a rematch.", "%(names)s want a rematch.", len(keen))
            told.append(words % self._listed(keen))
        if self.asked and silent:
            told.append(_("Waiting for %(names)s to accept.") % self._listed(silent))
        if self.asked and unwilling:
            words = ngettext("%(names)s has said no.", "%(names)s have said no.", len(unwilling))
            told.append(words % self._listed(unwilling))
        if self.asked and not self._others:
            told.append(_("Everyone else has gone."))
        if told and self.stored.host_partner:
            partner = self._partner_with(self.stored.host_partner)
            told.append(_("Partners change: yours would be %(name)s.") % {"name": partner})
        return told

    def _partner_with(self, host_partner: int) -> str:
        seats = seats_in_order(self.match, host_partner)
        partner = seats[(seats.index(self.own) + OPPOSITE) % len(seats)]
        return self.names[partner.number]

    def _listed(self, seats: list[Seat]) -> dict[str, str]:
        names = get_text_list([self.names[seat.number] for seat in seats], _("and"))
        return {"names": joined(str(names))}
