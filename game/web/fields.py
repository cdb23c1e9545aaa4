"""Choices as people type them, in any letter case and with stray spaces."""

from django import forms


class WordField(forms.ChoiceField):
    def to_python(self, value: str | None) -> str:
        return (value or "").strip().lower()


class WordsField(forms.MultipleChoiceField):
    def to_python(self, value: list[str] | None) -> list[str]:
        return " ".join(value or []).lower().split()
