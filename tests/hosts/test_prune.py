from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone
from django.utils.crypto import get_random_string

from dominoes_site.management.commands import prune as command
from game.models import Match, Round
from game.play import moves
from stats.models import Player, Result
from tests.matches import played_out, started

pytestmark = pytest.mark.django_db


def ago(days):
    return timezone.now() - timedelta(days=days)


def guest(days_left):
    session = Session.objects.create(pk=get_random_string(32), expire_date=ago(-days_left))
    return Player.objects.create(session_key=session.pk)


def idle(match, days):
    Match.objects.filter(pk=match.pk).update(moved_at=ago(days))
    return match


def moved_in(match):
    moves.move(match.all_seats[0], str(match.round.state.legal[0]))
    return match


def prune(*flags):
    call_command("prune", *flags, stdout=(out := StringIO()))
    return out.getvalue().splitlines()


@pytest.fixture
def kept(django_user_model):
    """A site with some of everything. Returns the matches that must stay."""
    account = Player.objects.create(user=django_user_model.objects.create_user("ada"))
    living, expired, signed_out = guest(1), guest(-1), Player.objects.create(session_key="gone")
    for player in [account, living, living]:
        idle(moved_in(started(player)), 91)
    idle(started(living, level="friend"), 31)
    for player in [expired, signed_out]:
        played_out(started(player))
    idle(started(guest(1)), 4)
    newcomer, _idler = guest(1), guest(1)
    Player.objects.exclude(pk=newcomer.pk).update(created_at=ago(4))
    for name in ["old", "new"]:
        AccessAttempt.objects.create(username=name, failures_since_start=1)
    AccessAttempt.objects.filter(username="old").update(attempt_time=ago(1))
    return {
        idle(moved_in(started(living)), 89),
        idle(started(living), 2),
        idle(started(living, level="friend", friend=account), 89),
        idle(started(living, level="friend"), 29),
        idle(played_out(started(living)), 400),
        idle(played_out(started(account)), 400),
        idle(played_out(started(expired, level="friend", friend=account)), 400),
    }


REPORT = [
    "  idle matches: 4",
    "  dead invitations: 1",
    "  notes of closed tables: 0",
    "  events that never started: 0",
    "  expired guests: 2",
    "  guests with nothing stored: 2",
    "  expired sessions: 1",
    "  failed sign-ins: 1",
]


def test_prune_removes_the_abandoned_and_nothing_else(kept, monkeypatch):
    monkeypatch.setattr(command, "BATCH", 2)
    records = {match: match.record() for match in kept}

    assert prune() == ["Removed:", *REPORT]

    assert {match: match.record() for match in Match.objects.all()} == records
    results = {(player.user is None, player.results.count()) for player in Player.objects.all()}
    assert results == {(False, 2), (True, 1), (True, 0)}
    assert Session.objects.count() == 2
    assert AccessAttempt.objects.get().username == "new"
    assert all(line.endswith(": 0") for line in prune()[1:])


def test_a_dry_run_counts_the_same_and_removes_nothing(kept):
    tables = [Match, Round, Player, Result, Session, AccessAttempt]
    before = [list(table.objects.order_by("pk").values()) for table in tables]
    assert prune("--dry-run") == ["Would remove:", *REPORT]
    assert [list(table.objects.order_by("pk").values()) for table in tables] == before


def test_a_match_taken_up_again_while_prune_runs_is_spared(monkeypatch):
    match = idle(started(guest(1)), 91)
    atomic = command.transaction.atomic

    def after_a_move(*args, **kwargs):
        idle(match, 0)
        return atomic(*args, **kwargs)

    monkeypatch.setattr(command.transaction, "atomic", after_a_move)
    assert "  idle matches: 0" in prune()
    assert Match.objects.get() == match


def test_prune_knows_every_kind_of_row_that_a_player_can_have():
    kinds = {field.related_model for field in Player._meta.get_fields() if field.auto_created}
    assert {rows.model for rows in command.belongings()} == kinds - {None}
