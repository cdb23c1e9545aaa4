from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.rules import FIVES_DRAW, TARGETS, Mode, Rules
from game.preferences import Felt, Speed
from stats.choices import GameMode, Opponent


class WordField(forms.ChoiceField):
    def to_python(self, value: str | None) -> str:
        return (value or "").strip().lower()


class WordsField(forms.MultipleChoiceField):
    def to_python(self, value: list[str] | None) -> list[str]:
        return " ".join(value or []).lower().split()


def _either_way(message: object) -> dict[str, Any]:
    return {"required": message, "invalid_choice": message}


class MatchForm(forms.Form):
    mode = WordField(
        choices=GameMode.choices,
        error_messages=_either_way(_("Unknown mode: choose Draw, Block or All Fives.")),
    )
    level = WordField(
        choices=Opponent.choices,
        error_messages=_either_way(
            _("Unknown level: choose Easy, Normal, Hard, Expert or a friend.")
        ),
    )
    target = WordField(
        choices=[(str(target), target) for target in TARGETS],
        error_messages=_either_way(_("Unknown target: choose 50, 100 or 150.")),
    )
    house_rules = WordsField(
        choices=[(FIVES_DRAW, FIVES_DRAW)],
        required=False,
        error_messages=_either_way(_("Unknown house rule: the only one is fives-draw.")),
    )

    def clean(self) -> None:
        if self.cleaned_data.get("house_rules") and self.cleaned_data.get("mode") != Mode.FIVES:
            raise forms.ValidationError(_("“Draw when stuck” is a house rule for All Fives only."))

    def rules(self) -> Rules:
        data = self.cleaned_data
        return Rules.parse(data["mode"], int(data["target"]), data["house_rules"])


class PreferencesForm(forms.Form):
    sound = forms.BooleanField(label=_("Sound"), required=False)
    coloured_pips = forms.BooleanField(label=_("Coloured pips"), required=False)
    auto_stuck = forms.BooleanField(label=_("Draw and pass for me"), required=False)
    auto_end = forms.BooleanField(
        label=_("Don’t ask which end when it makes no difference"), required=False
    )
    unseen = forms.BooleanField(label=_("List the tiles not yet seen"), required=False)
    letter_keys = forms.BooleanField(label=_("Letter keys as shortcuts"), required=False)
    speed = WordField(label=_("Speed"), choices=Speed.choices)
    felt = WordField(label=_("Felt"), choices=Felt.choices)
