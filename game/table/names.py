"""What the seats of a match are called, so that no two can be taken for each other."""

from collections import Counter

from django.utils.translation import gettext as _

from game.models import Match, Seat
from game.table.faces import character_at
from stats.names import as_read, sounds_like_the_table, tidy


def names_at(match: Match) -> list[str]:
    """By seat, and the same for everyone at the table."""
    names = [given_name(seat) or _role(seat) for seat in match.all_seats]
    # Again, since someone may have chosen the very name that numbering gives another.
    while alike := _alike(names):
        names = [
            _("%(name)s %(number)s") % {"name": name, "number": seat + 1} if seat in alike else name
            for seat, name in enumerate(names)
        ]
    return names


def given_name(seat: Seat) -> str:
    """Marked if it could pass for someone else's. Empty if they have none that can be seen."""
    name = "" if seat.name_hidden else tidy(seat.name)
    if name and (seat.name_kind == Seat.NameKind.NAMESAKE or sounds_like_the_table(name)):
        is_account = seat.name_kind == Seat.NameKind.ACCOUNT
        marked = _("%(name)s (person)") if is_account else _("%(name)s (guest)")
        return marked % {"name": name}
    return name


def _role(seat: Seat) -> str:
    if seat.is_computer:
        return character_at(seat).name
    if seat.match.policy.event:
        return _("A former player")
    if seat.match.policy.public:
        return _("Guest")
    if seat.is_host:
        return _("Host")
    if seat.match.rules.players == 2:
        return _("Friend")
    return _("Friend %(number)s") % {"number": seat.number + 1}


def _alike(names: list[str]) -> set[int]:
    counts = Counter(map(as_read, names))
    return {seat for seat, name in enumerate(names) if counts[as_read(name)] > 1}
