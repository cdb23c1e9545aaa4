"""How records and positions state their rules: format 1 by name, and format 2 in full."""

from dataclasses import asdict
from typing import Any

from game.engine.errors import UnreadableError, quoted
from game.engine.fields import field, list_field
from game.engine.games import FIVES_DRAW, GAMES, NAMED, PLAIN, PLAIN_MODES, PLAIN_TARGETS
from game.engine.rules import Rules, kind_of, parse_rule

_BY_NAME = {(*name, rules.target): rules for rules, name in PLAIN.items()}
_ALWAYS_WRITTEN = {
    *("players", "partners", "hand", "draw", "spinner", "fives", "lead", "block", "award"),
    *("capicua", "all_pass", "love", "target"),
}
"""Format 2's first keys. A later one is left out at its default, for older programs' sake."""
_DEFAULTS = Rules(target=1)


def format_of(rules: Rules) -> int:
    """The oldest that can hold them, so that older programs read all that they can."""
    return 1 if rules in PLAIN else 2


def write_rules(rules: Rules) -> dict[str, Any]:
    if format_of(rules) == 2:
        return {"rules": rules_in_full(rules)}
    mode, house_rules = PLAIN[rules]
    return {"mode": mode, "target": rules.target, "house_rules": list(house_rules)}


def title(rules: Rules) -> str:
    """The rules on one line, in the words that commands take: `draw to 100, players=3`."""
    if rules in PLAIN:
        mode, house_rules = PLAIN[rules]
        return ", ".join([f"{mode} to {rules.target}", *house_rules])
    game = NAMED.get(rules, GAMES["block"])
    changes = [
        f"{key}={value}".lower()
        for key, value in asdict(rules).items()
        if value != getattr(game.rules, key) and key != "target"
    ]
    return ", ".join([f"{game.mode} to {rules.target}", *changes])


def rules_in_full(rules: Rules) -> dict[str, Any]:
    return {
        key: str(value) if isinstance(value, str) else value
        for key, value in asdict(rules).items()
        if key in _ALWAYS_WRITTEN or value != getattr(_DEFAULTS, key)
    }


def parse_rules(written: dict[str, Any]) -> Rules:
    """The reverse of `rules_in_full`. A missing key has its default."""
    values: dict[str, Any] = {}
    for key in {**written, "target": None}:
        kind = kind_of(key)
        is_word = issubclass(kind, str)
        value = field(written, key, str if is_word else kind)
        values[key] = parse_rule(key, value) if is_word else value
    return Rules(**values)


def _read_format_1(data: dict[str, Any]) -> Rules:
    named = [] if data.get("house_rules") is None else list_field(data, "house_rules", str)
    house_rules = {rule.strip().lower() for rule in named}
    mode, target = field(data, "mode", str).strip().lower(), field(data, "target", int)
    if mode not in PLAIN_MODES:
        raise UnreadableError(
            "unknown mode %(mode)s; choose draw, block or fives", mode=quoted(data["mode"])
        )
    if target not in PLAIN_TARGETS:
        raise UnreadableError(
            "unknown target %(target)s; choose 50, 100 or 150", target=quoted(target)
        )
    if unknown := house_rules - {FIVES_DRAW}:
        raise UnreadableError("unknown house rule %(rule)s", rule=quoted(min(unknown)))
    if (name := (mode, tuple(house_rules), target)) not in _BY_NAME:
        raise UnreadableError("the house rule fives-draw belongs to All Fives only")
    return _BY_NAME[name]


def _read_format_2(data: dict[str, Any]) -> Rules:
    return parse_rules(field(data, "rules", dict))


READERS = {1: _read_format_1, 2: _read_format_2}
