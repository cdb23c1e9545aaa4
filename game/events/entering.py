"""Entering an event, taking a partner, withdrawing, and moving to another phone."""

import re
from collections.abc import Iterable

from django.db.models import Max
from django.utils.crypto import constant_time_compare, salted_hmac

from game.engine.errors import DominoesError, gettext_noop
from game.events.changing import changing, check_going_on, note, players_at
from game.events.evening import Entrant, Evening
from game.models import Act, Match, Member
from game.models.event import LONGEST_NAME
from game.play import absence, leaving
from game.play.errors import RefusedError
from game.play.saving import on_latest, store
from stats.names import as_read, tidy
from stats.players import hold_players

MOST_PEOPLE = 256
USED = gettext_noop("that link has been used; ask the organiser for another")
# As a chat or a spreadsheet would put it: "1.", "2)", "3 -", "4<tab>", or a bullet.
NUMBERING = re.compile(r"^(?:#?\d+\s*(?:[.):\t–-]+(?!\d))|[-–•*])\s*")


class BadNameError(DominoesError):
    pass


def pasted_names(text: str) -> list[str]:
    """One a line. The cells of a row are a pair."""
    rows = ("\t".join(filter(None, map(tidy, line.split("\t")))) for line in text.splitlines())
    return list(filter(None, (NUMBERING.sub("", row).replace("\t", " & ") for row in rows)))


def join(event_id: str, player: int, name: str, partner: int | None) -> None:
    """Sent again, it changes the name or takes a partner, until the player's first stage."""
    with changing(event_id, player) as evening:
        hold_players(player)
        own = evening.member_for(player)
        if own and own.first_stage <= evening.event.stage:
            return
        _check_names([name], (each for each in evening.members if each != own))
        if own:
            store(own, name=name, withdrawn=False)
        else:
            (own,) = _add(evening, [Member(name=name, player_id=player)])
        if partner not in {None, own.entrant}:
            _pair(evening, own, evening.entrants.get(partner or 0))


def add_names(event_id: str, names: list[str], seen: int | None = None) -> None:
    """`seen` is how many the form showed, by which one that is sent twice is known."""
    with changing(event_id) as evening:
        if evening.event.online:
            raise RefusedError(gettext_noop("online, each player enters with the event’s link"))
        if not names:
            raise BadNameError(gettext_noop("type or paste at least one name"))
        if seen is not None and names == [each.name for each in evening.members[seen:]]:
            return
        people = 2 if evening.event.fixed_pairs else 1
        _check_room(evening, people * len(names))
        _check_names(names, evening.members)
        _add(evening, [Member(name=name, people=people) for name in names])


def pair_up(event_id: str, one: int, other: int) -> None:
    with changing(event_id) as evening:
        earlier, later = (evening.entrants.get(number) for number in sorted((one, other)))
        if earlier and len(earlier.members) == 2 and later is None:
            return  # Sent twice.
        if later not in evening.singles or later is None or one == other:
            raise RefusedError(gettext_noop("choose two people who have no partner"))
        _pair(evening, later.members[0], earlier)
        note(evening, Act.Kind.PAIRED, entrant=min(one, other))


def withdraw(event_id: str, member_ids: Iterable[int]) -> None:
    """They forfeit a match under way, and stay in the standings."""
    with changing(event_id, *players_at(event_id)) as evening:
        check_going_on(evening)
        ids = set(member_ids)
        for member in (each for each in evening.members if each.pk in ids and not each.withdrawn):
            store(member, withdrawn=True)
            note(evening, Act.Kind.WITHDRAWN, member=member.pk)
            _forfeit(evening, member)


def seat_key(member: Member) -> str:
    """For the link that moves a member to another device. It works once."""
    return salted_hmac(
        "event seat", f"{member.pk} {member.player_id}", algorithm="sha256"
    ).hexdigest()[:24]


def check_key(member: Member, key: str) -> None:
    if not constant_time_compare(key, seat_key(member)):
        raise RefusedError(USED)


def move_to(event_id: str, member: Member, player: int) -> None:
    with changing(event_id, member.player_id, player) as evening:
        hold_players(player)
        if evening.member_for(player):
            raise RefusedError(gettext_noop("this device has entered under another name"))
        if not Member.objects.filter(pk=member.pk, player=member.player_id).update(player=player):
            raise RefusedError(USED)
        under_way = Match.objects.filter(pk__in=[table.match_id for table in evening.open_tables])
        if member.player_id:
            leaving.give_seats(under_way & Match.of(member.player_id), member.player_id, player)
        note(evening, Act.Kind.NEW_PHONE, member=member.pk)


def _add(evening: Evening, members: list[Member]) -> list[Member]:
    event = evening.event
    if event.stopped or event.stage == event.stage_count:
        raise RefusedError(gettext_noop("the last stage has started, so nobody more can enter"))
    _check_room(evening, sum(member.people for member in members))
    last = event.members.aggregate(last=Max("entrant", default=0))["last"]
    for number, member in enumerate(members, last + 1):
        member.event, member.entrant, member.first_stage = event, number, event.stage + 1
    Member.objects.bulk_create(members)
    for member in members if event.stage else ():
        note(evening, Act.Kind.LATECOMER, member=member.pk)
    return members


def _pair(evening: Evening, member: Member, partner: Entrant | None) -> None:
    """Someone who has played keeps their number, so the one who joins them must not have."""
    has_partner = sum(each.entrant == member.entrant for each in evening.members) > 1
    if partner not in evening.singles or partner is None or has_partner:
        raise RefusedError(gettext_noop("that player does not need a partner"))
    if member.first_stage <= evening.event.stage:
        raise RefusedError(gettext_noop("two who have both played cannot become one pair"))
    store(member, entrant=partner.id)


def _forfeit(evening: Evening, member: Member) -> None:
    def resign(match: Match) -> None:
        seat = match.seat_of(member.player_id)
        if seat and not (match.finished or seat.has_left):
            absence.resign(seat)

    for table in evening.open_tables:
        side = next((n for n, side in enumerate(table.sides) if member.entrant in side), None)
        if side is not None and table.match_id:
            on_latest(table.match_id, resign)
        elif side is not None and evening.event.rotating:
            store(table, absent=[*table.absent, member.entrant])
        elif side is not None and evening.entrants[member.entrant].withdrawn:
            scores = [0, evening.event.rules.target]
            store(table, scores=scores[::-1] if side else scores, winner=1 - side)


def _check_room(evening: Evening, more: int) -> None:
    if sum(member.people for member in evening.members) + more > MOST_PEOPLE:
        raise RefusedError(gettext_noop("an event has room for %(most)s people"), most=MOST_PEOPLE)


def _check_names(names: Iterable[str], others: Iterable[Member]) -> None:
    taken = {as_read(member.name) for member in others}
    for name in names:
        if not name:
            raise BadNameError(gettext_noop("type your name"))
        if len(name) > LONGEST_NAME:
            cause = gettext_noop("“%(name)s…” is longer than %(most)s characters")
            raise BadNameError(cause, name=name[:20], most=LONGEST_NAME)
        if as_read(name) in taken:
            cause = gettext_noop("“%(name)s” is there twice; add a surname or an initial")
            raise BadNameError(cause, name=name)
        taken.add(as_read(name))
