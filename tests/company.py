"""Getting several visitors to one table, and letting time pass there."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.models import Heartbeat, Match
from game.play.moves import catch_up
from tests.visitor import Page, Visitor


def invitation(mode="draw", **fields):
    """A host, and their link."""
    host = Visitor()
    return host, host.start(mode, "friend", **fields).having("data-invite")[0]["href"]


def joined(link, **fields):
    friend = Visitor()
    friend.url = friend.post(link, fields)["Location"]
    return friend


def in_the_room(visitor, **fields):
    return visitor.send("seats/", seated="", **fields)


def company(*seats, mode="latin", **fields):
    """The people of a match that has started, by seat, with None for a computer."""
    host, link = invitation(mode, seats=seats, **fields)
    return [host, *(joined(link) if seat == "friend" else None for seat in seats)]


def on_turn(people):
    current = people[0].round
    return people[0 if current.over else current.state.turn]


def play_until(people, done):
    """Whoever is on turn plays their first legal move, until `done(latest round)`."""
    while not done(current := catch_up(Match.load(people[0].match.pk)).round):
        present = [seat for seat in current.match.all_seats if not seat.played_by_computer]
        dealers = present if current.match.clocked else present[:1]
        seats = [seat.number for seat in dealers] if current.over else [current.state.turn]
        before = current.match.seq
        move = "next" if current.over else str(current.state.legal[0])
        for mover in (people[seat] for seat in seats):
            mover.post(mover.url + "move/", {"move": move, "seq": before})
        assert mover.match.seq == before + 1
    return current


def all_have_moved(current):
    people = [seat for seat in current.match.all_seats if seat.is_person]
    return not current.over and all(seat.has_moved for seat in people)


def finished(current):
    return current.match.finished


def wait(**time):
    """So long has passed since the last move, with the tables in touch throughout."""
    now = timezone.now()
    for match in Match.objects.all():
        shift = match.moved_at - (now - timedelta(**time))
        shifted = {"moved_at": F("moved_at") - shift, "deadline": F("deadline") - shift}
        Match.objects.filter(pk=match.pk).update(**shifted)
        match.seats.update(seen_at=F("seen_at") - shift)
    Heartbeat.objects.update_or_create(defaults={"well_at": now, "reached_at": now})


def followed(visitor, response):
    """The page that an answer leads to, by htmx's redirect or a plain one."""
    address = response.get("HX-Redirect") or response["Location"]
    return Page(visitor.get(address, follow=True))
