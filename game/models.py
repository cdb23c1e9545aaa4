"""What is stored of a match. Only `game.play` writes it."""

from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from game.engine.deal import parse_deal
from game.engine.moves import Event, parse_move
from game.engine.record import write_record
from game.engine.round import Round as RoundState
from game.engine.rules import Rules
from stats.choices import GameMode, Opponent
from stats.models import Player


def new_match_id() -> str:
    """About 80 bits, in letters and digits that survive being read aloud or typed."""
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


class Match(models.Model):
    class State(models.TextChoices):
        INVITED = "invited", _("Waiting for a friend")
        PLAYING = "playing", _("Under way")
        FINISHED = "finished", _("Finished")

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    mode = models.CharField(max_length=8, choices=GameMode)
    level = models.CharField(max_length=8, choices=Opponent)
    target = models.PositiveSmallIntegerField()
    house_rules = models.JSONField(default=list, blank=True)
    # A seat is empty for the computer, a friend still to come, or a player who left.
    player0 = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    player1 = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)
    seq = models.PositiveIntegerField(default=0, help_text=_("Rises with every change."))
    score0 = models.PositiveSmallIntegerField(default=0)
    score1 = models.PositiveSmallIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    resigned = models.PositiveSmallIntegerField(null=True, blank=True)
    claimed = models.BooleanField(
        default=False, help_text=_("The resignation is a win claimed from a quiet friend.")
    )
    # Marks the browser that took seat 1, so that a double tap on Join cannot lock it out.
    joined_from = models.CharField(max_length=64, blank=True, editable=False)

    hints = models.PositiveIntegerField(default=0)
    last_hint = models.JSONField(null=True, blank=True)
    rematch_asked_by = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch_id = models.CharField(max_length=16, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = _("matches")
        # For the admin's list and overview. Only a match's first and last changes touch them.
        indexes = [
            models.Index(fields=["created_at", "id", "mode", "level", "state"], name="match_list"),
            models.Index(fields=["winner", "mode", "level"], name="match_wins"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(player0=F("player1")), name="one_seat_each"),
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
        return Rules.parse(self.mode, self.target, self.house_rules)

    @property
    def finished(self) -> bool:
        return self.state == self.State.FINISHED

    @property
    def against_friend(self) -> bool:
        return self.level == Opponent.FRIEND

    @property
    def players(self) -> tuple[int | None, int | None]:
        return self.player0_id, self.player1_id

    def seat_of(self, player: int | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None

    def record(self) -> dict[str, Any]:
        """The match record, without a round whose tiles are still secret."""
        rounds = [each.record() for each in self.rounds.all() if each.over or self.finished]
        return write_record(self.rules, rounds, self.resigned)

    @staticmethod
    def of(player: int | None) -> "models.QuerySet[Match]":
        return Match.objects.filter(Match.seating(player)) if player else Match.objects.none()

    @staticmethod
    def seating(player: int) -> Q:
        """Selects the matches in which `player` has a seat."""
        return Q(player0=player) | Q(player1=player)


class Round(models.Model):
    """The deal and the events are the truth; `board`, `over` and `winner` follow from them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    deal = models.CharField(max_length=111)
    salt = models.CharField(max_length=32)
    seal = models.CharField(max_length=64)
    start_score0 = models.PositiveSmallIntegerField(default=0)
    start_score1 = models.PositiveSmallIntegerField(default=0)
    last_winner = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text=_("Who leads. Empty when the highest tile must be led.")
    )
    dealt_by = models.PositiveSmallIntegerField(null=True, blank=True)

    events = models.JSONField(default=list, blank=True)
    board = models.JSONField(default=dict)
    over = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return _("Round %(number)s") % {"number": self.number}

    @cached_property
    def state(self) -> RoundState:
        """The round as the engine replays it from the deal and the events."""
        scores = (self.start_score0, self.start_score1)
        deal = parse_deal(self.deal.split())
        state = RoundState.start(self.match.rules, deal, scores, self.last_winner)
        for event in self.events:
            state = state.after(parse_move(event["move"]))
        return state

    def record(self) -> dict[str, Any]:
        moves = [event["move"] for event in self.events]
        return {"deal": self.deal.split(), "moves": moves, "salt": self.salt, "seal": self.seal}

    @staticmethod
    def current(match_id: str) -> "Round | None":
        """A match's latest round with the match itself, read in one consistent query."""
        return Round.objects.select_related("match").filter(match=match_id).last()

    @staticmethod
    def columns(state: RoundState) -> dict[str, Any]:
        """The columns that change as a round is played."""
        outcome = state.outcome
        return {
            "events": [_stored_event(event) for event in state.events],
            "board": {
                "line": [[str(tile), arm] for tile, arm, _outer in state.line.laid],
                "ends": list(state.line.ends),
                "hands": [list(map(str, hand)) for hand in state.hands],
                "boneyard": list(map(str, state.boneyard)),
                "turn": state.turn,
                "scores": list(state.scores),
                "outcome": outcome._asdict() if outcome else None,
            },
            "over": outcome is not None,
            "winner": outcome.winner if outcome else None,
        }


def _stored_event(event: Event) -> dict[str, Any]:
    stored = {"seat": event.seat, "move": str(event.move), "points": event.points}
    return {**stored, "drawn": str(event.drawn)} if event.drawn else stored


class LevelSettings(models.Model):
    """Where an operator's tuning of a level differs from its defaults."""

    level = models.CharField(primary_key=True, max_length=8, choices=Opponent, editable=False)
    overrides = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name = _("level settings")
        verbose_name_plural = _("level settings")

    def __str__(self) -> str:
        return str(self.get_level_display())
