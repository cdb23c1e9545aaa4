"""Whether a match is rated, and what its end does to each person's rating."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import combinations

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game.arena.ratings import SETTLED_BELOW, Strength, after_match, levels_in
from game.computer.levels import Level
from game.engine.moves import Stuck
from game.models import Match, Rating, RatingChange, Seat
from game.play.saving import assign, store
from stats.models import Player

Cause = RatingChange.Cause

A_DAY = timedelta(hours=24)
MOST_A_DAY = 5
"""Rated matches between the same two opponents."""


def strengths(mode: str, players: Iterable[int | None]) -> defaultdict[int | None, Strength]:
    rows = Rating.objects.filter(mode=mode, player__in=filter(None, players))
    found = rows.values_list("player", "value", "deviation")
    return defaultdict(Strength, {player: Strength(*rest) for player, *rest in found})


def rate_seats(match: Match, *, dealt: bool) -> None:
    """Before the seats are stored: give each its rating, and a table that is full its `rated`."""
    if not match.rateable:
        return
    people = strengths(match.mode, (seat.player_id for seat in match.all_seats))
    for seat in match.all_seats:
        level = levels_in(match.mode)[Level(seat.level)] if seat.is_computer else None
        seat.rating = None if seat.is_open else level or people[seat.player_id]
    if dealt:
        opposed = _met_today(match.all_seats, as_partners=False)
        assign(match, rated=max(opposed.values(), default=0) < MOST_A_DAY)


def rate_end(match: Match, seats: Sequence[Seat]) -> None:
    """In the transaction that gives these people their results."""
    if match.rated:
        _change({seat: _cause(seat) for seat in seats})


def rate_no_show(seat: Seat) -> None:
    if seat.match.rated and seat.player_id:
        _change({seat: Cause.ABANDONED})


def relist(player: int | None) -> None:
    """After anything that bears on a player's place on the leaderboards."""
    willing = Player.objects.filter(pk=OuterRef("player"), user__is_active=True)
    shown = willing.exclude(private=True).exclude(sanction__unlisted=True)
    listed = Q(Exists(shown), deviation__lt=SETTLED_BELOW)
    Rating.objects.filter(player=player).update(listed=listed)


def _cause(seat: Seat) -> Cause:
    if forfeit := _forfeit(seat):
        return forfeit
    if seat.won:
        return Cause.WON
    number = seat.match.rules.partner_of(seat.number)
    partner = None if number is None else seat.match.all_seats[number]
    if partner and partner.is_person and _forfeit(partner):
        # Two who keep sitting down together could otherwise take turns to spare each other.
        return Cause.LOST if _met_today([seat, partner], as_partners=True) else Cause.LET_DOWN
    return Cause.LOST


def _forfeit(seat: Seat) -> Cause | None:
    if seat.abandoned:
        return Cause.ABANDONED
    rounds = seat.match.rounds.values_list("events", flat=True) if seat.stood_in else []
    own = (event for events in rounds for event in events if event["seat"] == seat.number)
    plays = ["stand_in" in event for event in own if event["move"] not in set(Stuck)]
    return Cause.STOOD_IN if 3 * sum(plays) > len(plays) else None


def _met_today(seats: Sequence[Seat], *, as_partners: bool) -> Counter[tuple[int, int]]:
    """How many other rated matches each two of these people have had so, who sit so now."""
    sides = {seat.player_id: seat.side for seat in seats if seat.player_id}
    if len(sides) < 2:
        return Counter()
    recent = RatingChange.objects.filter(player__in=sides, made_at__gt=timezone.now() - A_DAY)
    tables = defaultdict[str, dict[int, int]](dict)
    for match_id, player, side in recent.values_list("match_id", "player", "side"):
        tables[match_id][player] = side
    tables.pop(seats[0].match_id, None)
    return Counter(
        (one, other)
        for then in tables.values()
        for one, other in combinations(sorted(then), 2)
        if (then[one] == then[other]) == (sides[one] == sides[other]) == as_partners
    )


def _change(causes: dict[Seat, Cause]) -> None:
    """Each from their rating as it now stands, so two matches that end together both count."""
    for seat in sorted(causes, key=lambda seat: seat.player_id or 0):
        match, cause = seat.match, causes[seat]
        locked = Rating.objects.select_for_update()
        rating, _created = locked.get_or_create(player_id=seat.player_id or 0, mode=match.mode)
        others = [each for each in match.all_seats if each != seat]
        new = after_match(
            rating.strength,
            [each.strength or Strength() for each in others if each.side == seat.side],
            [each.strength or Strength() for each in others if each.side != seat.side],
            won=cause == Cause.WON,
            share=0.5 if cause == Cause.LET_DOWN else 1,
        )
        RatingChange.objects.create(
            player_id=rating.player_id,
            mode=rating.mode,
            match_id=match.pk,
            side=seat.side,
            cause=cause,
            before=rating.value,
            after=new.value,
            provisional=new.provisional,
        )
        store(rating, **new._asdict(), matches=rating.matches + 1, played_at=timezone.now())
        relist(seat.player_id)
