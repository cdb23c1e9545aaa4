"""Typed reading of the JSON objects that records and positions arrive in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from game.engine.errors import DominoesError, UnreadableError, quoted
from game.engine.rules import Rules

T = TypeVar("T")

_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise UnreadableError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise UnreadableError("broken JSON: %(cause)s", cause=error) from None


def typed(value: object, kind: type[T], name: str) -> T:
    # An exact match, because JSON's true would otherwise pass for the number 1.
    if type(value) is not kind:
        raise UnreadableError(
            "%(name)s must be %(kind)s, not %(value)s",
            name=name,
            kind=_KINDS[kind],
            value=quoted(value),
        )
    return value


def field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise UnreadableError('"%(key)s" is missing', key=key)
    return typed(data[key], kind, f'"{key}"')


def list_field(data: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    return [typed(item, kind, f'each of "{key}"') for item in field(data, key, list)]


def seat_field(data: dict[str, Any], key: str) -> int:
    seat = field(data, key, int)
    if seat not in {0, 1}:
        raise UnreadableError(
            '"%(key)s" must be seat 0 or 1, not %(seat)s', key=key, seat=quoted(seat)
        )
    return seat


def read_rules(data: dict[str, Any]) -> Rules:
    house_rules = [] if data.get("house_rules") is None else list_field(data, "house_rules", str)
    return Rules.parse(field(data, "mode", str), field(data, "target", int), house_rules)


def write_rules(rules: Rules) -> dict[str, Any]:
    return {
        "mode": rules.mode.value,
        "target": rules.target,
        "house_rules": sorted(rules.house_rules),
    }


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the input a refusal happened."""
    try:
        yield
    except DominoesError as error:
        raise type(error)("%(place)s: %(cause)s", place=place, cause=error) from None
