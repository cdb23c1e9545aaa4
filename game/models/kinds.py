"""The kinds of match, and what each allows."""

from typing import NamedTuple

from django.db import models


class MatchKind(models.TextChoices):
    SOLO = "solo", "Against computers"
    FRIENDS = "friends", "Among friends"
    FILLED = "filled", "An invitation that computers filled"
    PUBLIC = "public", "Open to anyone"
    EVENT = "event", "A table at a club event"


class Policy(NamedTuple):
    hints: bool = False
    reviews_before_the_end: bool = False
    invitation: bool = False
    """Its `/join/` link answers."""
    company: bool = False
    """It has table talk, timeouts and rematches, and stays live."""
    public: bool = False
    """It is listed, and has no host."""
    event: bool = False
    """Its organiser seats and names its players, and its result goes to the standings."""

    @property
    def names_shown(self) -> bool:
        return self.public or self.event


POLICIES: dict[str, Policy] = {
    MatchKind.SOLO: Policy(hints=True, reviews_before_the_end=True),
    MatchKind.FRIENDS: Policy(invitation=True, company=True),
    MatchKind.FILLED: Policy(hints=True, reviews_before_the_end=True, invitation=True),
    MatchKind.PUBLIC: Policy(invitation=True, company=True, public=True),
    MatchKind.EVENT: Policy(company=True, event=True),
}
WITH_COMPANY = [kind for kind, policy in POLICIES.items() if policy.company]
