"""The coach's verdicts, put into words and pictures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from django.utils.formats import number_format
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach.grading import Grade, least_cost
from game.coach.reasons import Reason
from game.coach.telling import in_figures, in_plain_words
from game.coach.verdict import Option, Verdict
from game.engine.moves import Move, Play, parse_move
from game.engine.position import Position
from game.engine.rules import Rules
from game.engine.tiles import Tile
from game.table import words
from game.table.drawing import DrawnLine, draw
from game.table.narrator import Narrator, runs

PLAYS = {"play", "other"}
"""The values of a reason that are plays."""


def explained(
    reasons: Sequence[Reason], position: Position, narrator: Narrator, named: Collection[Move] = ()
) -> list[str]:
    """A sentence for each. The reader has already been told where the `named` plays go."""
    spoken_of = {values[key] for _, values in reasons for key in values.keys() & PLAYS}
    plays, line = [cast(Play, parse_move(text)) for text in spoken_of], position.line

    def name(play: Play) -> str:
        """By its tile alone, unless that could mean another play."""
        like = plays if play in named else line.plays([play.tile])
        places = {words.placed(each, line) for each in like if each.tile == play.tile}
        return words.placed(play, line) if len(places) > 1 else str(play.tile)

    names = {str(play): name(play) for play in plays}
    return [_worded(_(template), values, names, narrator) for template, values in reasons]


def _worded(
    sentence: str, values: dict[str, Any], names: dict[str, str], narrator: Narrator
) -> str:
    worded = {
        key: number_format(value) if isinstance(value, float) else value
        for key, value in values.items()
    }
    worded |= {key: names[values[key]] for key in values.keys() & PLAYS}
    if "seat" in values:
        worded |= narrator.naming(sentence, name=values["seat"])
    if "numbers" in values:
        worded["suits"] = words.suits(values["numbers"], both=True)
    return sentence % worded


def points(figure: float, rules: Rules) -> str:
    """To the decimals that matter in this game."""
    decimals = 1 if rules.awards_pips else 2
    return number_format(round(figure, decimals), decimals)


class OptionRow(NamedTuple):
    tile: Tile
    name: str
    points: str
    chance: str
    best: bool
    played: bool


@dataclass(frozen=True)
class JudgedPlay:
    position: Position
    verdict: Verdict
    narrator: Narrator

    @property
    def move_number(self) -> int:
        """As the list of the round's moves has it."""
        return len(runs(self.position.board.events)) + 1

    @property
    def heading(self) -> str:
        if self.verdict.mistake:
            return self.cost
        close = {Grade.SAME: _("About the same"), Grade.UNSURE: _("Hard to say")}
        return close.get(self.verdict.grade, _("The best play"))

    @property
    def cost(self) -> str:
        lost, rules = self.verdict.points_lost, self.position.rules
        if self.verdict.missed_win:
            return _("Missed the winning tile")
        if lost < least_cost(rules):
            percent = max(round(100 * self.verdict.chance_lost), 1)
            return _("Cost about %(percent)s%% of the match") % {"percent": percent}
        if lost < 1:
            return _("Cost about %(figure)s of a point") % {"figure": points(lost, rules)}
        sentence = ngettext("Cost about %(lost)s point", "Cost about %(lost)s points", round(lost))
        return sentence % {"lost": round(lost)}

    @property
    def why(self) -> list[str]:
        return self._told(in_plain_words(self.verdict.reasons))

    @property
    def figures(self) -> list[str]:
        return self._told(in_figures(self.verdict.reasons))

    def _told(self, reasons: Sequence[Reason]) -> list[str]:
        named = self.verdict.best.play, self.verdict.played.play
        return explained(reasons, self.position, self.narrator, named)

    @property
    def played(self) -> str:
        return words.placed(self.verdict.played.play, self.position.line)

    @property
    def best(self) -> str:
        return words.placed(self.verdict.best.play, self.position.line)

    @property
    def options(self) -> list[OptionRow]:
        return list(map(self._row, self.verdict.options))

    @property
    def hand(self) -> list[Tile]:
        return sorted(self.position.hand)

    @property
    def replier(self) -> str:
        return self.narrator.name(self.position.rules.seat_after(self.position.seat))

    @cached_property
    def line(self) -> DrawnLine:
        """As the player faced it, or if the reasons name a reply, after the play and that reply."""
        line, played, reply = self.position.line, self.verdict.played.play, self.verdict.reply
        marks = {played.tile: "--ring:var(--played)"}
        if reply:
            line = line.after(played).after(reply)
            marks[reply.tile] = "--ring:var(--reply);opacity:.8"
        drawn = draw(line)
        tiles = (
            each._replace(last=False, style=f"{each.style};{marks.get(each.laid.tile, '')}")
            for each in drawn.tiles
        )
        return drawn._replace(tiles=tuple(tiles))

    def _row(self, option: Option) -> OptionRow:
        size = points(abs(option.points), self.position.rules)
        return OptionRow(
            tile=option.play.tile,
            name=words.placed(option.play, self.position.line),
            points=f"−{size}" if option.points < 0 else f"+{size}",
            chance=number_format(round(100 * option.chance, 1), 1),
            best=option == self.verdict.best,
            played=option == self.verdict.played,
        )
