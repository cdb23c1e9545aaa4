"""A play, judged on what the player knew when they made it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

from game.coach.grading import Grade, considered, grade_of
from game.coach.reasons import WINS_MATCH, Reason
from game.engine.moves import Play, parse_move
from game.engine.position import Position

if TYPE_CHECKING:
    from game.coach.appraisal import Appraisal


class Option(NamedTuple):
    play: Play
    chance: float
    """Of the player's side winning the match."""
    points: float
    """What that side gains over the rest of the round, less the other sides' average."""


@dataclass(frozen=True, slots=True)
class Verdict:
    grade: Grade
    played: Option
    options: tuple[Option, ...]
    """The plays that really differ, the best first."""
    reasons: tuple[Reason, ...] = ()
    reply: Play | None = None
    """The answer to a mistake that the reasons name."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def mistake(self) -> bool:
        return self.grade == Grade.MISTAKE

    @property
    def chance_lost(self) -> float:
        """Nothing, where the best play is only the more customary."""
        return max(self.best.chance - self.played.chance, 0)

    @property
    def points_lost(self) -> float:
        """Nothing, where the match did not hang on the points."""
        return max(self.best.points - self.played.points, 0) if self.chance_lost > 0 else 0

    @property
    def missed_win(self) -> bool:
        return self.mistake and any(reason.template == WINS_MATCH for reason in self.reasons)

    @property
    def weight(self) -> tuple[float, ...]:
        """Orders choices by their cost, with every mistake above the rest."""
        return self.mistake, self.missed_win, self.points_lost, self.chance_lost

    def stored(self) -> dict[str, Any]:
        return {
            "grade": self.grade.value,
            "played": self.options.index(self.played),
            "options": [[str(play), chance, points] for play, chance, points in self.options],
            "reasons": [list(reason) for reason in self.reasons],
            "reply": str(self.reply) if self.reply else None,
        }

    @classmethod
    def from_stored(cls, data: dict[str, Any]) -> Self:
        options = tuple(Option(_play(play), *worth) for play, *worth in data["options"])
        reasons = tuple(Reason(*reason) for reason in data["reasons"])
        reply = _play(data["reply"]) if data["reply"] else None
        return cls(Grade(data["grade"]), options[data["played"]], options, reasons, reply)


def judge(position: Position, played: Play | None = None) -> Verdict:
    """The verdict on a legal play, or else on the best one."""
    found = considered(position)
    return verdict_from(found, played or found.best)


def verdict_from(found: "Appraisal", played: Play) -> Verdict:
    from game.coach.explanation import explain

    plays = [played if found.row(play) == found.row(played) else play for play in found.ranked]
    if found.as_good(played, plays[0]):
        plays.sort(key=lambda play: play != played)
    options = {p: Option(p, round(found.chance(p), 5), round(found.points(p), 3)) for p in plays}
    best, *others = plays
    rivals = [play for play in others if not found.as_good(play, best)]
    if not rivals:
        return Verdict(Grade.FORCED, options[played], (options[played],))
    if played == best:
        tempting = next((play for play in rivals if play.tile in found.obvious), rivals[0])
        grade, reasons, reply = Grade.BEST, explain(found, best, tempting).reasons, None
    else:
        grade = grade_of(found, best, played)
        reasons, reply = explain(found, best, played)
    return Verdict(grade, options[played], tuple(options.values()), reasons, reply)


def _play(text: str) -> Play:
    return cast(Play, parse_move(text))
