"""The name and emblem that a player has at a table."""

from typing import Any

from django.db import transaction

from game.models import Match, Seat
from game.play.saving import advance, locked, on_latest, store
from stats.models import Player
from stats.names import as_read
from stats.players import hold_players


def name_columns(player_id: int | None) -> dict[str, Any]:
    """What a seat keeps of the name and emblem that a player goes by now."""
    found = Player.objects.select_related("user", "sanction").filter(pk=player_id or 0)
    player = found.first() if player_id else None
    if player is None:
        return {"name": "", "name_kind": "", "emblem": None}
    name, kind = name_of(player)
    return {"name": name, "name_kind": kind, "emblem": player.emblem}


def name_of(player: Player) -> tuple[str, Seat.NameKind]:
    name = player.user.get_username() if player.user else player.nickname
    replaced = player.sanction.replaced_names if hasattr(player, "sanction") else {}
    if as_read(name) in replaced:
        return replaced[as_read(name)], Seat.NameKind.NICKNAME
    if player.user:
        return name, Seat.NameKind.ACCOUNT
    return name, Seat.NameKind.NAMESAKE if player.has_namesake else Seat.NameKind.NICKNAME


def rename(match_id: str, player: int) -> None:
    """Show a player's new name at their seat, unless they have already moved there."""

    @transaction.atomic
    def update(match: Match) -> None:
        seat = match.seat_of(player)
        if seat is None or seat.has_moved or match.finished or match.policy.event:
            return
        hold_players(player)
        name = name_columns(player)
        if any(getattr(seat, column) != value for column, value in name.items()):
            advance(match)
            store(seat, **name)

    on_latest(match_id, update)


@transaction.atomic
def set_emblem(player: int, emblem: str) -> None:
    """Tables under way show it from their next move on. Finished matches keep the old one."""
    hold_players(player)
    Player.objects.filter(pk=player).update(emblem=emblem)
    under_way = list(locked(Match.of(player).filter(winner=None)).values_list("pk", flat=True))
    Seat.objects.filter(player=player, match__in=under_way).update(emblem=emblem)
