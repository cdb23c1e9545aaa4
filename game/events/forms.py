from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.formats import rules_in_full
from game.engine.games import GAMES, SEATINGS, seating_of
from game.engine.rules import KINDS
from game.models import Event
from game.models.event import LONGEST_NAME
from game.table.rule_wording import TABLES
from game.table.rules_form import RulesForm
from game.web.fields import NameField, WordField

USUAL_CLOCK = 30
HIGHEST_SCORE = 9999
TWO_SIDES = _("An event needs a game for two players, or two pairs.")


def _whole_number(least: int, most: int, refusal: Any, **options: Any) -> forms.IntegerField:
    causes = dict.fromkeys(["required", "invalid", "min_value", "max_value"], refusal)
    return forms.IntegerField(min_value=least, max_value=most, error_messages=causes, **options)


def complaint(form: forms.Form) -> str:
    return " ".join(dict.fromkeys(str(each) for field in form.errors.values() for each in field))


class EventForm(RulesForm):
    name = NameField(
        max_length=LONGEST_NAME, error_messages={"required": _("Give the event a name.")}
    )
    pairing = WordField(
        choices=Event.Pairing.choices,
        required=False,
        error_messages={"invalid_choice": _("Unknown pairing: choose swiss or rotating.")},
    )
    tiles = WordField(
        choices=Event.Tiles.choices,
        required=False,
        error_messages={"invalid_choice": _("Unknown tiles: choose online or real.")},
    )
    seating = WordField(
        choices=[(name, TABLES[name]) for name in ("two", "partners")],
        required=False,
        error_messages={"invalid_choice": TWO_SIDES},
    )
    stages = _whole_number(1, 12, _("An event has from 1 to 12 stages."))
    minutes = _whole_number(1, 120, _("A stage’s time is from 1 to 120 minutes."), required=False)
    starts = forms.DateTimeField(
        required=False, error_messages={"invalid": _("Give the start as a date and a time.")}
    )
    utc_offset = _whole_number(-900, 900, _("Give the start as a date and a time."), required=False)

    event: Event
    """Not yet stored. Set once the form is found valid."""

    def clean(self) -> None:
        if self.errors:
            return
        data, rules = self.cleaned_data, self.chosen_rules()
        if rules.sides != 2:
            raise forms.ValidationError(TWO_SIDES)
        if data["pairing"] == Event.Pairing.ROTATING and not rules.partners:
            raise forms.ValidationError(_("Partners can rotate only in a game for partners."))
        offset = timedelta(minutes=data["utc_offset"] or 0)
        if data["starts"] and not 2000 < data["starts"].year < 3000:
            raise forms.ValidationError(_("Give the start as a date and a time."))
        self.event = Event(
            name=data["name"],
            mode=data["mode"],
            stored_rules=rules_in_full(rules),
            turn_seconds=data["clock"] or USUAL_CLOCK,
            pairing=data["pairing"] or Event.Pairing.SWISS,
            tiles=data["tiles"] or Event.Tiles.ONLINE,
            stage_count=data["stages"],
            minutes=data["minutes"],
            starts_at=data["starts"] and data["starts"].astimezone(UTC) - offset,
        )

    def changes(self) -> dict[str, Any]:
        return SEATINGS.get(self.cleaned_data["seating"], {}) | super().changes()

    @staticmethod
    def like(event: Event) -> dict[str, object]:
        """What the form would send for another such event."""
        game, rules = GAMES[event.mode], event.rules
        seating = seating_of(rules)
        usual = game.changed(**SEATINGS[seating])
        changed = (key for key in KINDS if getattr(rules, key) != getattr(usual, key))
        return {
            **{key: str(getattr(rules, key)).lower() for key in changed},
            "seating": "" if seating == seating_of(game.rules) else seating,
            "name": event.name,
            "mode": event.mode,
            "clock": event.turn_seconds,
            "pairing": event.pairing,
            "tiles": event.tiles,
            "stages": event.stage_count,
            "minutes": event.minutes or "",
        }


class ScoresField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        refusal = _("Give two scores, each a whole number from 0 to 9999.")
        scores = [_whole_number(0, HIGHEST_SCORE, refusal).clean(each) for each in value or ()]
        if len(scores) != 2:
            raise forms.ValidationError(refusal)
        if scores[0] == scores[1]:
            raise forms.ValidationError(_("A match cannot end in a tie. Play another round."))
        return scores


class StageForm(forms.Form):
    stage = _whole_number(1, 9999, _("Give the stage’s number, from 1."))


class ResultForm(StageForm):
    table = _whole_number(1, 9999, _("Give the table’s number, from 1."))
    scores = ScoresField()
