"""A seat's stored hint, put into words."""

from django.utils.translation import gettext as _

from game.coach.reasons import Reason
from game.coach.telling import in_plain_words
from game.engine.moves import Play, parse_move
from game.models import Hint, Seat
from game.table import words
from game.table.judged_play import explained
from game.table.table_view import Advice, TableView

# What fits in a phone's status line.
MOST_REASONS = 2


def hint_for(seat: Seat, table: TableView) -> Advice | None:
    """None unless the seat asked for one on this very turn."""
    position = table.position
    if not (position and position.legal and seat.match.policy.hints):
        return None
    hint = Hint.on_this_turn(seat).exclude(move="").first()
    if hint is None:
        return None
    move, reasons = parse_move(hint.move), [Reason(*reason) for reason in hint.reasons]
    told = in_plain_words(reasons)[:MOST_REASONS]
    why = " ".join(explained(told, position, table.narrator, [move]))
    if not isinstance(move, Play):
        return Advice(why)
    advice = _("Play %(play)s.") % {"play": words.placed(move, position.line)}
    return Advice(f"{advice} {why}", move)
