"""The kinds of match, and what each allows."""

from typing import NamedTuple

from django.db import models


class MatchKind(models.TextChoices):
    SOLO = "solo", "Against computers"
    FRIENDS = "friends", "Among friends"
    FILLED = "filled", "An invitation that computers filled"


class Policy(NamedTuple):
    hints: bool
    reviews_before_the_end: bool
    invitation: bool
    """Its `/join/` link answers."""
    company: bool
    """It has table talk, timeouts and rematches, and stays live."""


POLICIES: dict[str, Policy] = {
    MatchKind.SOLO: Policy(
        hints=True, reviews_before_the_end=True, invitation=False, company=False
    ),
    MatchKind.FRIENDS: Policy(
        hints=False, reviews_before_the_end=False, invitation=True, company=True
    ),
    MatchKind.FILLED: Policy(
        hints=True, reviews_before_the_end=True, invitation=True, company=False
    ),
}
WITH_COMPANY = [kind for kind, policy in POLICIES.items() if policy.company]
