"""Choices and names as people type them, in any letter case and with stray spaces."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from stats import names


class WordField(forms.ChoiceField):
    def to_python(self, value: str | None) -> str:
        return (value or "").strip().lower()


class WordsField(forms.MultipleChoiceField):
    def to_python(self, value: list[str] | None) -> list[str]:
        return " ".join(value or []).lower().split()


class NameField(forms.CharField):
    default_error_messages = {
        "max_length": _("A name can have %(limit_value)s characters at most.")
    }

    def to_python(self, value: str | None) -> str:
        return names.tidy(value or "")


class NicknameField(NameField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=names.LONGEST, **options)
