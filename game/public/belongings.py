"""What follows a guest into their account: blocks, abandoned matches, sanctions and ratings."""

from game.models import Attendance, Objection, Rating, RatingChange, Sanction
from game.play.rating import relist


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
        sanction.unlisted |= earlier.unlisted
        sanction.replaced_names |= earlier.replaced_names
        sanction.save()
    rated = list(Rating.objects.filter(player=account).values_list("mode", flat=True))
    for model in (Rating, RatingChange):
        model.objects.filter(player=guest).exclude(mode__in=rated).update(player=account)
    relist(account)
