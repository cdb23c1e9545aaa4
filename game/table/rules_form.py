"""The fields that say how a table plays: a named game, changes to its rules, and a clock."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine import DominoesError
from game.engine.games import FIVES_DRAW, GAMES
from game.engine.rules import KINDS, Rules, parse_rule
from game.play.clock import TURN_SECONDS
from game.table.words import refusal
from game.web.fields import WordField, WordsField
from stats.choices import GameMode

UNKNOWN_CLOCK = _("The clock takes a whole number of seconds for a turn, from 5 to 300.")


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


class RulesForm(forms.Form):
    mode = WordField(
        choices=[(mode, GameMode(mode).label) for mode in GAMES],
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"],
            _("Unknown mode: choose Draw, Block, All Fives or one of the other games."),
        ),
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({key: RuleField(key) for key in KINDS})

    def chosen_rules(self) -> Rules:
        """For `clean`, once the fields are sound."""
        try:
            return GAMES[self.cleaned_data["mode"]].changed(**self.changes())
        except DominoesError as error:
            raise forms.ValidationError(refusal(error)) from None

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["house_rules"] and data["mode"] != GameMode.FIVES:
            raise forms.ValidationError(_("“Draw when stuck” is a house rule for All Fives only."))
        house_rule = {"draw": True} if data["house_rules"] else {}
        return house_rule | {key: data[key] for key in KINDS if data[key] is not None}
