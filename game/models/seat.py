from django.db import models
from django.db.models import Q

from game.arena.ratings import Strength
from stats.choices import LEVELS
from stats.models import Player


class Seat(models.Model):
    class Kind(models.TextChoices):
        PERSON = "person"
        COMPUTER = "computer"
        OPEN = "open"

    class NameKind(models.TextChoices):
        NICKNAME = "nickname", "A guest’s nickname"
        NAMESAKE = "namesake", "A nickname that reads like an account’s name"
        ACCOUNT = "account", "An account’s name"

    class Absence(models.TextChoices):
        AWAY = "away", "Away"
        LEFT = "left", "Left for good"

    match = models.ForeignKey("game.Match", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    level = models.CharField(max_length=8, choices=LEVELS, blank=True)
    player = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
        help_text="Empty in a person’s seat once they have deleted everything.",
    )
    name = models.CharField(max_length=150, blank=True, help_text="The one they played under.")
    name_kind = models.CharField(max_length=8, choices=NameKind, blank=True)
    emblem = models.CharField(max_length=16, null=True, blank=True)  # noqa: DJ001
    rating = models.JSONField(
        null=True, blank=True, help_text="Its value and deviation at the start, if it may be rated."
    )

    has_moved = models.BooleanField(default=False, help_text="Kept for people only.")
    seen_at = models.DateTimeField(
        null=True, blank=True, help_text="About when they last had this table open."
    )
    ready_after = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="With a clock, the last round whose result they have read."
    )
    absence = models.CharField(
        max_length=4,
        choices=Absence,
        blank=True,
        help_text="Why a computer plays this person’s seat. At the end, either one is a loss.",
    )
    absence_seq = models.PositiveIntegerField(
        null=True, blank=True, help_text="The match’s seq when they last went or came back."
    )
    stood_in = models.JSONField(
        default=list, blank=True, help_text="The rounds in which a computer moved for them."
    )

    name_hidden = False
    """Set for one page, whose reader has reported the name."""

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["player", "match"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=Q(kind="person") | Q(player=None), name="players_are_people"
            ),
            models.CheckConstraint(
                condition=~Q(kind="computer", level=""), name="computers_have_a_level"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"

    @property
    def side(self) -> int:
        return self.match.rules.side_of(self.number)

    @property
    def strength(self) -> Strength | None:
        return Strength(*self.rating) if self.rating else None

    @property
    def is_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER

    @property
    def is_open(self) -> bool:
        return self.kind == self.Kind.OPEN

    @property
    def is_person(self) -> bool:
        return self.kind == self.Kind.PERSON

    @property
    def is_host(self) -> bool:
        return self.number == 0 and not self.match.policy.names_shown

    @property
    def is_away(self) -> bool:
        return self.absence == self.Absence.AWAY

    @property
    def has_left(self) -> bool:
        return self.absence == self.Absence.LEFT

    @property
    def played_by_computer(self) -> bool:
        return self.is_computer or bool(self.absence)

    @property
    def won(self) -> bool:
        """A stand-in's win is not theirs."""
        return self.side == self.match.winner and not self.absence

    @property
    def abandoned(self) -> bool:
        """Resigning at a table for two only ends the match. Any other way of going spoils it."""
        match = self.match
        conceded = match.ending == match.Ending.RESIGNED and match.rules.players == 2
        return bool(self.absence) or (match.resigned == self.number and not conceded)
