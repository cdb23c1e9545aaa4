from django.db import models

from game.models.seat import Seat


class Hint(models.Model):
    """Version 0.1 only counted hints, so those rows have no turn."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hints")
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    moves_before = models.PositiveSmallIntegerField(null=True, blank=True)
    move = models.CharField(max_length=9, blank=True)
    reasons = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.move

    @staticmethod
    def on_this_turn(seat: Seat) -> "models.QuerySet[Hint]":
        current = seat.match.round
        return seat.hints.filter(round_number=current.number, moves_before=len(current.events))
