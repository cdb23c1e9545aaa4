from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from stats import names
from stats.choices import GameMode, Opponent, Seating


class Player(models.Model):
    """A guest, who lives as long as their session, or the holder of an account."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="player"
    )
    session_key = models.CharField(max_length=40, blank=True, editable=False, db_index=True)
    # Marks a guest's browser, so that first posts which cross find one guest.
    enrolled_from = models.CharField(max_length=64, null=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    nickname = models.CharField(max_length=names.LONGEST, blank=True)
    # Null, so that an upgrade need not rewrite the table.
    emblem = models.CharField(  # noqa: DJ001
        max_length=16, null=True, blank=True, help_text=_("A shape and a colour.")
    )
    private = models.BooleanField(
        null=True, help_text=_("They want no public page, and no place on a leaderboard.")
    )
    has_namesake = models.BooleanField(
        default=False, editable=False, help_text=_("An account’s name reads like the nickname.")
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["enrolled_from"],
                condition=models.Q(enrolled_from__isnull=False),
                name="one_guest_a_browser",
            )
        ]

    def __str__(self) -> str:
        return self.user.get_username() if self.user else _("Guest %(id)s") % {"id": self.pk}


class Result(models.Model):
    """How one finished match went for one player. Records are sums of these."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="results")
    # No foreign key: a result outlives its match.
    match_id = models.CharField(max_length=16)
    mode = models.CharField(max_length=12, choices=GameMode)
    seating = models.CharField(max_length=8, choices=Seating, default=Seating.TWO)
    opponent = models.CharField(max_length=8, choices=Opponent)
    won = models.BooleanField()
    rounds_won = models.PositiveSmallIntegerField()
    rounds_played = models.PositiveSmallIntegerField()
    # Both stay 0 until the match's report has been opened.
    choices = models.PositiveSmallIntegerField(default=0, db_default=0)
    points_lost = models.FloatField(default=0, db_default=0)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "match_id"], name="one_result_a_match")
        ]

    def __str__(self) -> str:
        return f"{self.match_id}: {'won' if self.won else 'lost'}"

    @property
    def against(self) -> Opponent:
        return Opponent(self.opponent)


class PuzzleTry(models.Model):
    """A player's first try at a puzzle. Streaks and tallies are worked out from these."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_tries")
    number = models.PositiveIntegerField()
    day = models.DateField(null=True, blank=True, help_text=_("Whose puzzle it was, if a day’s."))
    on_the_day = models.BooleanField(help_text=_("Tried on that day, by the player’s own date."))
    move = models.CharField(max_length=9)
    solved = models.BooleanField()
    nudged = models.BooleanField(
        null=True, help_text=_("It missed, and the answer waits for a second try.")
    )
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = _("puzzle tries")
        constraints = [
            models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day"),
            models.UniqueConstraint(
                fields=["player", "number"], condition=models.Q(day=None), name="one_try_a_puzzle"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.day or self.number}: {'solved' if self.solved else 'missed'}"
