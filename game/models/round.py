from typing import Any

from django.db import models
from django.utils.functional import cached_property

from game.engine.deal import parse_deal
from game.engine.moves import parse_move
from game.engine.round import RoundState
from game.models.match import Match


class Round(models.Model):
    """The deal and the events are the truth; `board`, `over` and `winner` follow from them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    deal = models.CharField(max_length=111)
    salt = models.CharField(max_length=32)
    seal = models.CharField(max_length=64)
    start_scores = models.JSONField(help_text="By side.")
    leader = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty when the highest tile must be led."
    )
    dealt_by = models.PositiveSmallIntegerField(null=True, blank=True)
    dealt_seq = models.PositiveIntegerField(
        default=0, help_text="The match’s seq when the players first saw this round."
    )

    events = models.JSONField(default=list, blank=True)
    board = models.JSONField(default=dict)
    over = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @cached_property
    def state(self) -> RoundState:
        """The round as the engine replays it from the deal and the events."""
        deal = parse_deal(self.deal.split())
        state = RoundState.start(self.match.rules, deal, tuple(self.start_scores), self.leader)
        for event in self.events:
            state = state.after(parse_move(event["move"]))
        return state

    @property
    def stand_in_moves(self) -> frozenset[int]:
        """The indexes of the events that a computer made for a person."""
        return frozenset(index for index, event in enumerate(self.events) if "stand_in" in event)

    @property
    def timed_out_moves(self) -> frozenset[int]:
        """Those among them that it made because the person's time ran out."""
        return frozenset(index for index, event in enumerate(self.events) if "timed_out" in event)

    def moves_seen_at(self, seq: int) -> int | None:
        """How many moves a table at `seq` had shown; None if this round was not yet dealt."""
        if seq < self.dealt_seq:
            return None
        return sum(event.get("seq", 0) <= seq for event in self.events)

    def record(self) -> dict[str, Any]:
        moves = [event["move"] for event in self.events]
        return {"deal": self.deal.split(), "moves": moves, "salt": self.salt, "seal": self.seal}
