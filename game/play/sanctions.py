"""What staff may do about a player whose name has been reported."""

from django.db import transaction
from django.db.models import F

from game.live.announcing import announce
from game.models import Match, Objection, Sanction, Seat
from game.play.invitations import stop_waiting
from game.play.saving import locked, store
from stats.names import as_read
from stats.players import hold_players


@transaction.atomic
def replace_name(player: int, name: str, replacement: str) -> None:
    """At every table where they have used it, and whenever they use it again."""
    sanction = _sanction_of(player)
    store(sanction, replaced_names=sanction.replaced_names | {as_read(name): replacement})
    seats = Seat.objects.filter(player=player)
    alike = [
        each for each in seats.values_list("name", flat=True) if as_read(each) == as_read(name)
    ]
    seats = seats.filter(name__in=set(alike))
    under_way = Match.objects.filter(pk__in=seats.values("match"), winner=None)
    for match in locked(under_way):
        announce(match.pk, match.seq + 1)
    under_way.update(seq=F("seq") + 1)
    seats.update(name=replacement, name_kind=Seat.NameKind.NICKNAME)
    listed = Objection.objects.filter(other=player, name=name).exclude(kind=Objection.Kind.REPORT)
    listed.update(name=replacement)


@transaction.atomic
def bar(player: int) -> None:
    """A match that is under way is played out."""
    store(_sanction_of(player), barred=True)
    stop_waiting(player)


def _sanction_of(player: int) -> Sanction:
    hold_players(player)
    return Sanction.objects.get_or_create(player_id=player)[0]
