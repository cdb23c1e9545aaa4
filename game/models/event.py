"""A club's evening: who has entered, who sat where at each stage, and what the organiser did."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from game.engine.formats import parse_rules
from game.engine.rules import Rules
from game.models.match import new_match_id
from stats.choices import GameMode
from stats.models import Player

LONGEST_NAME = 60


class Event(models.Model):
    class Pairing(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROTATING = "rotating", _("Rotating partners")

    class Tiles(models.TextChoices):
        ONLINE = "online", _("Online")
        REAL = "real", _("Real tiles")

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    secret = models.CharField(max_length=16, default=new_match_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    mode = models.CharField(max_length=12, choices=GameMode)
    stored_rules = models.JSONField("rules")
    turn_seconds = models.PositiveSmallIntegerField()
    pairing = models.CharField(max_length=8, choices=Pairing)
    tiles = models.CharField(max_length=6, choices=Tiles)
    stage_count = models.PositiveSmallIntegerField("stages")
    minutes = models.PositiveSmallIntegerField(null=True, blank=True, help_text="For a stage.")
    starts_at = models.DateTimeField(null=True, blank=True, help_text="As announced.")
    featured = models.BooleanField(default=False, help_text="Shown on the home page.")

    seq = models.PositiveIntegerField(default=0, help_text="Rises with all but a table's own play.")
    stage = models.PositiveSmallIntegerField(default=0, help_text="The latest to have started.")
    byes = models.JSONField(
        default=list, blank=True, help_text="A list of entrants for each stage."
    )
    stage_ends_at = models.DateTimeField(null=True, blank=True)
    stopped = models.BooleanField(default=False, help_text="The organiser finished it early.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=Q(featured=True), name="featured")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.id])

    @cached_property
    def rules(self) -> Rules:
        return parse_rules(self.stored_rules)

    @property
    def online(self) -> bool:
        return self.tiles == self.Tiles.ONLINE

    @property
    def rotating(self) -> bool:
        return self.pairing == self.Pairing.ROTATING

    @property
    def fixed_pairs(self) -> bool:
        return self.rules.partners and not self.rotating


class Organiser(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="organisers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="organising")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_organiser")]

    def __str__(self) -> str:
        return str(self.player)


class Member(models.Model):
    """Someone who has entered, or one pasted line. The members with one `entrant` are a pair."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="members", db_index=False)
    entrant = models.PositiveSmallIntegerField(help_text="From 1, in the order of entry.")
    name = models.CharField(
        max_length=LONGEST_NAME, blank=True, help_text="Empty once they have deleted everything."
    )
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    people = models.PositiveSmallIntegerField(default=1, help_text="2 for a pasted pair.")
    first_stage = models.PositiveSmallIntegerField(default=1)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["entrant", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_member")]

    def __str__(self) -> str:
        return self.name or str(_("A former player"))


class EventTable(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="tables", db_index=False)
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    sides = models.JSONField(help_text="Each a list of entrants, with null for a computer.")
    scores = models.JSONField(null=True, blank=True, help_text="Empty until it has its result.")
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A side.")
    absent = models.JSONField(default=list, blank=True, help_text="Those who lost by being away.")
    # No foreign key: the result outlives the match.
    match_id = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["stage", "number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "stage", "number"], name="one_table_a_number")
        ]

    def __str__(self) -> str:
        return f"Stage {self.stage}, table {self.number}"


class Act(models.Model):
    """Something that the organiser did to carry on. It names entrants only by number."""

    class Kind(models.TextChoices):
        LATECOMER = "latecomer"
        PAIRED = "paired"
        WITHDRAWN = "withdrawn"
        NEW_PHONE = "new-phone"
        ENDED = "ended"
        CORRECTED = "corrected"
        STOPPED = "stopped"

    event = models.ForeignKey(Event, models.CASCADE, related_name="acts")
    kind = models.CharField(max_length=9, choices=Kind)
    details = models.JSONField(default=dict, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
