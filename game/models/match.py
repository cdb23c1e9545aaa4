from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, cast

from django.db import models
from django.db.models import F, FilteredRelation, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.functional import cached_property

from game.engine.formats import parse_rules
from game.engine.games import GAMES
from game.engine.record import write_record
from game.engine.rules import Rules
from game.models.kinds import POLICIES, MatchKind, Policy
from game.models.seat import Seat
from stats.choices import GameMode, Opponent, Seating

if TYPE_CHECKING:
    from game.models.round import Round

MATCH_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
ANYONE = "anyone"
CLOCK_RUNNING = Q(deadline__isnull=False, turn_seconds__isnull=False)


def new_match_id() -> str:
    """About 80 bits, in letters and digits that survive being read aloud or typed."""
    return get_random_string(16, MATCH_ID_LETTERS)


def id_for(*form: object) -> str:
    """The same each time that one form is sent, so that the database refuses a second row."""
    digest = salted_hmac("match id", repr(form), algorithm="sha256").digest()
    return "".join(MATCH_ID_LETTERS[byte % len(MATCH_ID_LETTERS)] for byte in digest[:16])


class Match(models.Model):
    class State(models.TextChoices):
        INVITED = "invited", "Waiting for players"
        PLAYING = "playing", "Under way"
        FINISHED = "finished", "Finished"

    class Ending(models.TextChoices):
        PLAYED_OUT = "played-out", "A side reached the target"
        RESIGNED = "resigned", "A player resigned"
        CLAIMED = "claimed", "The win was claimed from a quiet player"
        TIMED_OUT = "timed-out", "A player ran out of time twice"
        TIME_UP = "time-up", "The stage’s time was up"
        ADJUDGED = "adjudged", "The organiser gave the result"

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    kind = models.CharField(max_length=8, choices=MatchKind, default=MatchKind.SOLO)
    mode = models.CharField(max_length=12, choices=GameMode)
    custom = models.BooleanField(
        default=False, help_text="The rules were changed, and the mode is where they began."
    )
    seating = models.CharField(max_length=8, choices=Seating, default=Seating.TWO)
    stored_rules = models.JSONField("rules")
    opponent = models.CharField(
        max_length=8,
        choices=Opponent,
        help_text="A friend if people play each other, or else the strongest computer opponent.",
    )
    lineup = models.JSONField(
        null=True, blank=True, help_text="A public table’s seats as asked for: a level, or anyone."
    )
    turn_seconds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty at a table with no clock."
    )
    clocks = models.JSONField(null=True, blank=True, help_text="By seat.")
    watchers = models.PositiveIntegerField(
        null=True, blank=True, help_text="How many watch now. Empty if nobody may."
    )
    # No foreign key: a player's history outlives the event.
    event_id = models.CharField(max_length=16, null=True, blank=True)  # noqa: DJ001
    stop_at = models.DateTimeField(
        null=True, blank=True, help_text="After this, the first round to end with a leader ends it."
    )
    rated = models.BooleanField(null=True, help_text="Decided at the deal, if the rules allow it.")

    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)
    seq = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    round_number = models.PositiveSmallIntegerField(default=0, help_text="0 until the first deal.")
    scores = models.JSONField(help_text="By side.")

    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A side.")
    resigned = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat.")

    created_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(
        null=True, blank=True, help_text="When the table’s wait runs out."
    )

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            # For the admin's list and overview. Only a match's first and last changes touch them.
            models.Index(
                fields=["created_at", "id", "mode", "custom", "seating", "opponent", "state"],
                name="match_list",
            ),
            models.Index(
                fields=["winner", "mode", "custom", "seating", "opponent"], name="match_wins"
            ),
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="match_deadline"
            ),
            models.Index(fields=["state", "deadline"], condition=CLOCK_RUNNING, name="match_clock"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(state="finished", winner__isnull=False)
                | (~Q(state="finished") & Q(winner__isnull=True)),
                name="finished_with_a_winner",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return parse_rules(self.stored_rules)

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @cached_property
    def all_seats(self) -> list[Seat]:
        """In order, so a seat's number finds it."""
        return list(self.seats.all())

    @cached_property
    def round(self) -> "Round":
        """The latest. An invitation has none."""
        return self.rounds.get(number=self.round_number)

    @property
    def other_seats(self) -> list[Seat]:
        """The others in order of play, as the first person here would set this table up again."""
        first = next(seat.number for seat in self.all_seats if not seat.is_computer)
        return self.all_seats[first + 1 :] + self.all_seats[:first]

    @property
    def invited(self) -> bool:
        return self.state == self.State.INVITED

    @property
    def finished(self) -> bool:
        return self.state == self.State.FINISHED

    @property
    def clocked(self) -> bool:
        return self.turn_seconds is not None

    @property
    def rateable(self) -> bool:
        return self.policy.public and self.rules == GAMES[self.mode].rules

    @property
    def watchable(self) -> bool:
        return self.watchers is not None

    @property
    def counted_mode(self) -> str:
        """As the stats count it: changed rules are Custom, whichever game they began as."""
        return GameMode.CUSTOM if self.custom else self.mode

    def seat_of(self, player: int | None) -> Seat | None:
        return next((seat for seat in self.all_seats if player and seat.player_id == player), None)

    def record(self) -> dict[str, Any]:
        """The match record, without a round whose tiles are still secret."""
        rounds = [each.record() for each in self.rounds.all() if each.over or self.finished]
        return write_record(self.rules, rounds, self.resigned)

    @staticmethod
    def load(match_id: str) -> "Match | None":
        """With its seats and its latest round, in one query so that they agree."""
        found = sorted(_seats_with_all().filter(match=match_id), key=lambda seat: seat.number)
        if not found:
            return None
        match = Match.with_seats(found)
        if not match.invited:
            match.round = found[0].latest
            match.round.match = match
        return match

    @staticmethod
    def with_seats(seats: list[Seat]) -> "Match":
        """The one match of all these seats, each of which was read with a copy of it."""
        match = seats[0].match
        match.all_seats = seats
        for seat in seats:
            seat.match = match
        return match

    @staticmethod
    def with_seats_each(matches: "models.QuerySet[Match]") -> list["Match"]:
        """Oldest first, in one query."""
        seats = Seat.objects.filter(match__in=matches).select_related("match").order_by()
        in_order = sorted(seats, key=lambda s: (s.match.created_at, s.match_id, s.number))
        tables = groupby(in_order, lambda seat: seat.match_id)
        return [Match.with_seats(list(seats)) for _id, seats in tables]

    @staticmethod
    def public(state: str) -> "models.QuerySet[Match]":
        """Those that are waiting or under way, which all have a clock running."""
        return Match.objects.filter(CLOCK_RUNNING, state=state, kind=MatchKind.PUBLIC)

    @staticmethod
    def counted_as(mode: str) -> Q:
        return Q(custom=True) if mode == GameMode.CUSTOM else Q(custom=False, mode=mode)

    @staticmethod
    def of(player: int | None) -> "models.QuerySet[Match]":
        return Match.objects.filter(seats__player=player) if player else Match.objects.none()

    @staticmethod
    def to_continue(player: int | None) -> "models.QuerySet[Match]":
        left = Seat.objects.filter(player=player, absence=Seat.Absence.LEFT).values("match")
        return Match.of(player).exclude(state=Match.State.FINISHED).exclude(pk__in=left)


@cache
def _seats_with_all() -> "models.QuerySet[Any]":
    """Built once, and left unordered: for every move, making the SQL costs more than running it."""
    is_latest = Q(match__rounds__number=F("match__round_number"))
    seats: Any = Seat.objects.annotate(
        latest=FilteredRelation("match__rounds", condition=is_latest)
    )
    return cast("models.QuerySet[Any]", seats.select_related("match", "latest").order_by())
