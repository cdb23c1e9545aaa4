from django.db import models

from game.models.round import Round


class Review(models.Model):
    """The coach's verdicts on one seat's plays in a round, so that they are worked out once."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    verdicts = models.JSONField(help_text="Each with the number of moves before its play.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_review_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"
