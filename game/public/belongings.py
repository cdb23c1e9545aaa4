"""What follows a guest into their account: blocks both ways, abandoned matches and sanctions."""

from game.models import Attendance, Objection, Sanction


def hand_over_standing(guest: int, account: int) -> None:
    """With both players locked. What the account has already stands, and the rest is moved."""
    Attendance.objects.filter(player=guest).update(player=account)
    for moved, kept in [("player", "other"), ("other", "player")]:
        for kind in Objection.Kind:
            of_kind = Objection.objects.filter(kind=kind)
            doubled = of_kind.filter(**{moved: account}).values(kept)
            own = of_kind.filter(**{moved: guest}).exclude(**{kept: account})
            own.exclude(**{f"{kept}__in": doubled}).update(**{moved: account})
    for earlier in Sanction.objects.filter(player=guest):
        sanction, _created = Sanction.objects.get_or_create(player_id=account)
        sanction.barred |= earlier.barred
        sanction.replaced_names |= earlier.replaced_names
        sanction.save()
