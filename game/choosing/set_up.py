"""The form on a game's own page: its table, its seats, and every rule in plain words."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from game.choosing.forms import UNKNOWN_LEVEL, Choice, MatchForm, seat_choices
from game.engine.games import GAMES, NAMED, SEATINGS, seating_of
from game.engine.rules import KINDS, RANGES, Rules
from game.table.rule_wording import TABLES, WORDING, Wording
from game.table.rules_form import RuleField
from game.web.fields import WordField

SEATS = ("seat1", "seat2", "seat3")
OTHER_TARGET = "other"
BONUSES = [key for key, wording in WORDING.items() if KINDS[key] is int and not wording.choices]

TICK = "with_opening_pass"
"""Where a game offers that bonus as an extra, this turns it on, and its own box has the points."""
TICK_WORDING = Wording(
    _("Opening pass"), _("Usually 25 points, for making the next player pass on the lead.")
)


class Control(NamedTuple):
    """A rule as the page shows it."""

    field: forms.BoundField
    wording: Wording
    is_switch: bool
    numbers: range | None


class SetUpForm(MatchForm):
    """Without scripts a page sends every field, so this ignores the seats that a table lacks."""

    def __init__(self, mode: str, data: Any) -> None:
        super().__init__(data)
        self.game = game = GAMES[mode]
        self.fields["mode"].disabled, self.initial["mode"] = True, mode
        self.fields["seating"] = WordField(
            choices=[(name, TABLES[name]) for name in game.seatings],
            error_messages=dict.fromkeys(
                ["required", "invalid_choice"], _("Choose one of this game’s tables.")
            ),
        )
        targets = [(str(target), target) for target in sorted(game.targets)]
        self.fields["target"] = WordField(
            choices=[*targets, (OTHER_TARGET, _("Other"))],
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose a target.")),
        )
        self.fields["other_target"] = forms.CharField(required=False)
        self.fields[TICK] = forms.NullBooleanField(widget=forms.HiddenInput)
        for name in SEATS:
            self.fields[name] = WordField(
                choices=seat_choices,
                error_messages=dict.fromkeys(["required", "invalid_choice"], UNKNOWN_LEVEL),
            )

    @staticmethod
    def data_for(choice: Choice) -> dict[str, str]:
        """What the form sends for this choice."""
        game, rules = GAMES[choice.mode], choice.rules
        seating = seating_of(rules) if seating_of(rules) in game.seatings else game.seatings[0]
        usual_hand = rules.hand == game.changed(**SEATINGS[seating]).hand
        usual_target = rules.target in game.targets
        values = {key: getattr(rules, key) for key in WORDING}
        if offered := game.extras.get("opening_pass"):
            values |= {TICK: rules.opening_pass > 0, "opening_pass": rules.opening_pass or offered}
        return {
            **{key: str(value).lower() for key, value in values.items()},
            **dict(zip(SEATS, choice.others + choice.others[:1] * 2, strict=False)),
            "seating": seating,
            "hand": "" if usual_hand else str(rules.hand),
            "target": str(rules.target) if usual_target else OTHER_TARGET,
            "other_target": str(rules.target),
        }

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        text = data["other_target"] if data["target"] == OTHER_TARGET else data["target"]
        target = RuleField("target").clean(text)
        if target is None:
            raise forms.ValidationError(_("Type the number of points to play to."))
        if data[TICK] is False:
            data["opening_pass"] = 0
        for key in BONUSES:
            # Left to mean the game's usual bonus, an emptied box would show none and score one.
            if key in self.data and data[key] is None:
                message = _("Type a number for “%(rule)s”, or 0 for none.")
                raise forms.ValidationError(message, params={"rule": WORDING[key].label})
        return super().changes() | SEATINGS[data["seating"]] | {"target": target}

    def others(self, rules: Rules) -> list[str]:
        return [self.cleaned_data[name] for name in SEATS[: rules.players - 1]]

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in SEATS]

    @property
    def controls(self) -> dict[str, Control]:
        return {
            key: Control(self[key], wording, KINDS[key] is bool, RANGES.get(key))
            for key, wording in WORDING.items()
        }

    @property
    def ticks(self) -> dict[str, Control]:
        """The game's extras, which stand above the other rules."""
        tick = Control(self[TICK], TICK_WORDING, is_switch=True, numbers=None)
        controls = self.controls | {"opening_pass": tick}
        return {controls[key].field.name: controls[key] for key in self.game.extras}

    @property
    def rules_changed(self) -> bool:
        """Whether there is anything to see under “Change the rules”, a refusal included."""
        if not self.is_valid():
            return True
        rules = self.choice.rules
        table = SEATINGS[seating_of(rules)]
        extras = {key: value for key, value in self.game.extras.items() if getattr(rules, key)}
        return rules != self.game.changed(**table, **extras, target=rules.target)

    @property
    def is_custom(self) -> bool:
        return self.choice.rules not in NAMED
