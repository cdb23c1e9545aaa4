"""What a form starts out with: the player's last choice, read from their matches."""

from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import QuerySet

from game.choosing.forms import Choice, seat_choices
from game.choosing.set_up import OTHER_TARGET, SEATS, TICK, SetUpForm
from game.engine.games import (
    FIVES_DRAW,
    GAMES,
    PLAIN,
    PLAIN_MODES,
    PLAIN_TARGETS,
    SEATINGS,
    seating_of,
)
from game.models import Match
from game.models.match import ANYONE
from game.table.rule_wording import WORDING
from stats.choices import Opponent

FIRST_LEVEL = Opponent.NORMAL

ON_THE_HOME_PAGE: dict[str, Iterable[object]] = {
    "mode": GAMES,
    "level": [*Opponent.values, ANYONE],
    "target": PLAIN_TARGETS,
    "house_rules": [FIVES_DRAW],
}
ONE_GAMES_FIELDS = ("other_target", "clock", "watch", TICK, *WORDING)


def address_of(path: str, picks: Mapping[str, str]) -> str:
    """Where a GET shows a refused form again, so that Back need not post it."""
    return f"{path}?{urlencode(picks)}" if picks else path


def plain_picks(asked: Mapping[str, object]) -> dict[str, str]:
    return _where_offered(asked, ON_THE_HOME_PAGE)


def carried_picks(asked: Mapping[str, object]) -> dict[str, str]:
    """Those that suit any game, and so go along from page to page."""
    return _among(asked, ["level", *SEATS, "seating", "target"])


def set_up_picks(asked: Mapping[str, object]) -> dict[str, str]:
    return carried_picks(asked) | _among(asked, ONE_GAMES_FIELDS)


def home_picks(last: Match | None, asked: Mapping[str, object]) -> dict[str, object]:
    """The game and opponent of the last match, under the picks of a refused form or the address."""
    mode = last.mode if last else PLAIN_MODES[0]
    usual = GAMES[mode if mode in PLAIN_MODES else PLAIN_MODES[0]].rules
    rules = last.rules if last and last.rules in PLAIN else usual
    _mode, house_rules = PLAIN[rules]
    return {
        "mode": mode,
        "level": _opponent_asked_for(last) if last else FIRST_LEVEL,
        "target": rules.target,
        "house_rules": () if "mode" in asked else house_rules,
        **plain_picks(asked),
    }


def set_up_data(own: QuerySet[Match], mode: str, asked: Mapping[str, object]) -> dict[str, str]:
    """The last match of this game, under what the player has picked here or on another page."""
    game, choice = GAMES[mode], _last_of(own, mode)
    if asked.get("rules") == "usual":
        choice = choice._replace(rules=game.changed(**SEATINGS[seating_of(choice.rules)]))
    seats = {name: dict(seat_choices()) for name in SEATS}
    targets = [*game.targets, *([OTHER_TARGET] if "other_target" in asked else [])]
    return {
        **SetUpForm.data_for(choice),
        **_where_offered(dict.fromkeys(SEATS, asked.get("level")), seats),
        **_where_offered(asked, {**seats, "seating": game.seatings, "target": targets}),
        **_among(asked, ONE_GAMES_FIELDS),
    }


def _among(picks: Mapping[str, object], names: Iterable[str]) -> dict[str, str]:
    return {name: str(picks[name]) for name in names if name in picks}


def _where_offered(
    picks: Mapping[str, object], offered: Mapping[str, Iterable[object]]
) -> dict[str, str]:
    words = {name: str(picks.get(name)) for name in offered}
    return {name: word for name, word in words.items() if word in set(map(str, offered[name]))}


def _last_of(own: QuerySet[Match], mode: str) -> Choice:
    game, in_order = GAMES[mode], own.order_by("created_at")
    if same := in_order.filter(mode=mode).last():
        others = [seat.level if seat.is_computer else Opponent.FRIEND for seat in same.other_seats]
        public = _opponent_asked_for(same) == ANYONE
        return Choice(mode, same.rules, same.lineup[1:] if public and same.lineup else others)
    if last := in_order.last():
        target = last.rules.target
        chosen = target != GAMES[last.mode].rules.target and target in game.targets
        rules = game.changed(target=target) if chosen else game.rules
        return Choice(mode, rules, [_opponent_asked_for(last)])
    return Choice(mode, game.rules, [FIRST_LEVEL])


def _opponent_asked_for(match: Match) -> str:
    return ANYONE if match.policy.public and settings.PUBLIC_TABLES else match.opponent
