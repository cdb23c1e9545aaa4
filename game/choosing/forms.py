"""What `POST /play/` takes: a named game, any changes to its rules, and who sits where."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from game.computer.levels import Level
from game.engine.rules import Rules
from game.models.match import ANYONE
from game.table.rules_form import RulesForm
from game.web.fields import NicknameField, WordField, WordsField
from stats.choices import Opponent

UNKNOWN_LEVEL = _("Unknown level: choose Easy, Normal, Hard, Expert or a friend.")


class Choice(NamedTuple):
    mode: str
    rules: Rules
    others: list[str]
    """A level, `friend` or `anyone` for each seat after the player's own."""
    clock: int | None = None
    watch: bool = False


def seat_choices() -> list[tuple[str, Any]]:
    return [*Opponent.choices, *([(ANYONE, _("Anyone"))] if settings.PUBLIC_TABLES else [])]


def levels_of(others: list[str]) -> list[Level | None]:
    """None where a seat is left open for a friend."""
    return [None if other == Opponent.FRIEND else Level(other) for other in others]


class MatchForm(RulesForm):
    level = WordField(
        choices=seat_choices, required=False, error_messages={"invalid_choice": UNKNOWN_LEVEL}
    )
    seats = WordsField(
        choices=seat_choices, required=False, error_messages={"invalid_choice": UNKNOWN_LEVEL}
    )
    watch = WordField(
        choices=[("true", "true"), ("false", "false")],
        required=False,
        error_messages={"invalid_choice": _("Say true or false for whether others may watch.")},
    )
    nickname = NicknameField()

    choice: Choice
    """Set once the form is found valid."""

    def clean(self) -> None:
        if self.errors:
            return
        data, rules = self.cleaned_data, self.chosen_rules()
        others = self.others(rules)
        if {ANYONE, Opponent.FRIEND} <= set(others):
            raise forms.ValidationError(
                _("Choose a friend or anyone, not both. A public table’s link brings a friend too.")
            )
        self.choice = Choice(data["mode"], rules, others, data["clock"], data["watch"] == "true")

    def others(self, rules: Rules) -> list[str]:
        level, seats = self.cleaned_data["level"], self.cleaned_data["seats"]
        if not (level or seats):
            raise forms.ValidationError(UNKNOWN_LEVEL)
        others: list[str] = seats or [level] * (rules.players - 1)
        if len(others) != rules.players - 1:
            raise forms.ValidationError(
                _("Give a level or a friend for every seat but your own: %(due)s, not %(given)s."),
                params={"due": rules.players - 1, "given": len(others)},
            )
        return others
