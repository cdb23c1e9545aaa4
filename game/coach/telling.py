"""Reasons as a player would give them, with the figures kept for whoever asks.

A reason is stored under its template, so older reviews are told in these words too.
"""

from collections.abc import Sequence

from game.coach import counted, facts
from game.coach.reasons import Reason
from game.engine.errors import gettext_noop as _

FACTS = {
    facts.THEY_LACK: _("%(name)s has no %(suits)s, so leave them open with %(play)s."),
    facts.PARTNER_LACKS: _("Your partner has no %(suits)s, and %(play)s leaves them open."),
}
FIGURES = {
    counted.GIFT: _("%(play)s gives %(name)s more chances to score."),
    counted.PARTNER_SCORES: _("%(play)s sets your partner up to score."),
    counted.YOU_DRAW: _("After %(play)s you are likely to draw more."),
    counted.THEY_DRAW: _("%(play)s is likelier to send %(name)s to the boneyard."),
    counted.PARTNER_DRAWS: _("%(play)s is likelier to send your partner to the boneyard."),
    counted.YOU_PASS: _("After %(play)s you are likelier to get stuck yourself."),
    counted.THEY_PASS_NOW: _("%(play)s is likelier to make %(name)s pass at once."),
    counted.THEY_PASS: _("After %(play)s, %(name)s is likelier to get stuck."),
    counted.PARTNER_PASSES: _("%(play)s is likelier to make your partner pass."),
    counted.PARTNER_GOES_OUT: _("%(play)s helps your partner to go out first."),
    counted.BLOCK_WON: _("%(play)s heads for a block that you would win."),
    counted.BLOCK_LOST: _("%(play)s risks a block that you would lose."),
    counted.YOU_GO_OUT: _("%(play)s gives you the better chance of going out first."),
    counted.ROUND_WON: _("%(play)s wins the round more often."),
    counted.GAINED: _("%(play)s brings you more points over the round."),
    counted.GIVEN: _("%(play)s gives more points away over the round."),
    counted.MATCH_WON: _("%(play)s is likelier to win the match in this very round."),
    counted.MATCH_LOST: _("%(play)s is likelier to lose the match in this very round."),
    counted.MATCH_CHANCE: _("%(play)s gives you the better chance of the match."),
}
IN_THE_TABLE = {counted.GAINED, counted.GIVEN, counted.MATCH_CHANCE}


def in_plain_words(reasons: Sequence[Reason]) -> list[Reason]:
    """What can be seen on the table, and then what it chiefly leads to."""
    seen = [each for each in reasons if each.template not in FIGURES]
    counted = [each for each in reasons if each.template in FIGURES][:1]
    wording = FACTS | FIGURES
    return [Reason(wording.get(template, template), values) for template, values in seen + counted]


def in_figures(reasons: Sequence[Reason]) -> list[Reason]:
    return [each for each in reasons if each.template in FIGURES.keys() - IN_THE_TABLE]
