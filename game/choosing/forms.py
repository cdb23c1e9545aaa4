"""What `POST /play/` takes: a named game, any changes to its rules, and who sits where."""

from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from game.computer.levels import Level
from game.engine import DominoesError
from game.engine.games import FIVES_DRAW, GAMES
from game.engine.rules import KINDS, Rules, parse_rule
from game.models.match import ANYONE
from game.play.clock import TURN_SECONDS
from game.table.words import refusal
from game.web.fields import NicknameField, WordField, WordsField
from stats.choices import GameMode, Opponent

UNKNOWN_LEVEL = _("Unknown level: choose Easy, Normal, Hard, Expert or a friend.")
UNKNOWN_CLOCK = _("The clock takes a whole number of seconds for a turn, from 5 to 300.")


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


class RuleField(forms.Field):
    """Left empty, the rule stays as the named game has it."""

    def __init__(self, key: str) -> None:
        super().__init__(required=False)
        self.key = key

    def to_python(self, value: str | None) -> Any:
        try:
            return parse_rule(self.key, value) if value and value.strip() else None
        except DominoesError as error:
            raise forms.ValidationError(refusal(error)) from None


class MatchForm(forms.Form):
    mode = WordField(
        choices=[(mode, GameMode(mode).label) for mode in GAMES],
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"],
            _("Unknown mode: choose Draw, Block, All Fives or one of the other games."),
        ),
    )
    level = WordField(
        choices=seat_choices, required=False, error_messages={"invalid_choice": UNKNOWN_LEVEL}
    )
    seats = WordsField(
        choices=seat_choices, required=False, error_messages={"invalid_choice": UNKNOWN_LEVEL}
    )
    house_rules = WordsField(
        choices=[(FIVES_DRAW, FIVES_DRAW)],
        required=False,
        error_messages={"invalid_choice": _("Unknown house rule: the only one is fives-draw.")},
    )
    clock = forms.IntegerField(
        required=False,
        min_value=TURN_SECONDS[0],
        max_value=TURN_SECONDS[-1],
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], UNKNOWN_CLOCK),
    )
    watch = WordField(
        choices=[("true", "true"), ("false", "false")],
        required=False,
        error_messages={"invalid_choice": _("Say true or false for whether others may watch.")},
    )
    nickname = NicknameField()

    choice: Choice
    """Set once the form is found valid."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({key: RuleField(key) for key in KINDS})

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            rules = GAMES[data["mode"]].changed(**self.changes())
        except DominoesError as error:
            raise forms.ValidationError(refusal(error)) from None
        others = self.others(rules)
        if {ANYONE, Opponent.FRIEND} <= set(others):
            raise forms.ValidationError(
                _("Choose a friend or anyone, not both. A public table’s link brings a friend too.")
            )
        self.choice = Choice(data["mode"], rules, others, data["clock"], data["watch"] == "true")

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["house_rules"] and data["mode"] != GameMode.FIVES:
            raise forms.ValidationError(_("“Draw when stuck” is a house rule for All Fives only."))
        house_rule = {"draw": True} if data["house_rules"] else {}
        return house_rule | {key: data[key] for key in KINDS if data[key] is not None}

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
