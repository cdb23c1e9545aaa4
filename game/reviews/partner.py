"""Why Expert, as a partner, did not do what was expected of it."""

from django.utils.translation import gettext as _

from game.computer.customs import Custom, departures
from game.models import Round, Seat
from game.reviews.cards import Card
from game.reviews.judging import review
from game.table import words
from game.table.judged_play import JudgedPlay
from game.table.narrator import Narrator
from stats.choices import Opponent

LEAST_GAIN = 0.005


def partners_reasons(stored: Round, seat: Seat, narrator: Narrator) -> list[str]:
    number = seat.match.rules.partner_of(seat.number)
    partner = None if number is None else seat.match.all_seats[number]
    if not (partner and partner.is_computer and partner.level == Opponent.EXPERT):
        return []
    return [_reason(Card(each, narrator).judged) for each in review(stored, partner)]


def _reason(judged: JudgedPlay) -> str:
    position, played = judged.position, judged.verdict.played
    departing = departures(position)
    custom, number = departing[played.play]
    usual = next((each for each in judged.verdict.options if each.play not in departing), played)
    if custom == Custom.LACKED:
        deed = _("Move %(move)s: %(name)s opened %(suits)s with %(play)s, though you had none.")
    else:
        deed = _("Move %(move)s: %(name)s covered your %(suits)s with %(play)s.")
    gain = played.chance - usual.chance
    if gain > LEAST_GAIN:
        why = _("That added about %(gain)s%% to your chance of the match, beside %(usual)s.")
    else:
        why = _("On a longer look, it gained nothing clear.")
    return f"{deed} {why}" % {
        "move": judged.move_number,
        "name": judged.narrator.name(position.seat),
        "suits": words.suits([number]),
        "play": played.play.tile,
        "usual": words.placed(usual.play, position.line),
        "gain": round(100 * gain),
    }
