"""What is stored. Only `game.play` writes a match, its seats and its rounds."""

from game.models.closed_match import ClosedMatch
from game.models.event import Act, Event, EventTable, Member, Organiser
from game.models.heartbeat import Heartbeat
from game.models.hint import Hint
from game.models.kinds import MatchKind
from game.models.level_settings import LevelSettings
from game.models.match import Match, new_match_id
from game.models.rating import Rating, RatingChange
from game.models.reaction import Reaction
from game.models.rematch import Rematch
from game.models.review import Review
from game.models.round import Round
from game.models.seat import Seat
from game.models.strangers import Attendance, Lobby, Objection, Report, Sanction
from game.models.watcher import Watcher

__all__ = [
    "Act",
    "Attendance",
    "ClosedMatch",
    "Event",
    "EventTable",
    "Heartbeat",
    "Hint",
    "LevelSettings",
    "Lobby",
    "Match",
    "MatchKind",
    "Member",
    "Objection",
    "Organiser",
    "Rating",
    "RatingChange",
    "Reaction",
    "Rematch",
    "Report",
    "Review",
    "Round",
    "Sanction",
    "Seat",
    "Watcher",
    "new_match_id",
]
