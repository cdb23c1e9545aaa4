"""A sentence for each thing that the playouts count. Reviews store these, so none may change."""

from game.engine.errors import gettext_noop

SCORES = gettext_noop("%(play)s scores %(figure)s at once, against %(against)s for %(other)s.")
GIFT = gettext_noop(
    "After %(play)s, %(name)s’s reply scores %(figure)s on average,"
    " against %(against)s after %(other)s."
)
PARTNER_SCORES = gettext_noop(
    "After %(play)s, your partner’s next tile scores %(figure)s on average,"
    " against %(against)s after %(other)s."
)
YOU_DRAW = gettext_noop(
    "After %(play)s you draw %(figure)s tiles on average, against %(against)s after %(other)s."
)
THEY_DRAW = gettext_noop(
    "After %(play)s, %(name)s draws %(figure)s tiles on average,"
    " against %(against)s after %(other)s."
)
PARTNER_DRAWS = gettext_noop(
    "After %(play)s, your partner draws %(figure)s tiles on average,"
    " against %(against)s after %(other)s."
)
YOU_PASS = gettext_noop(
    "After %(play)s you later have to pass %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
THEY_PASS_NOW = gettext_noop(
    "%(play)s makes %(name)s pass %(figure)s%% of the time, against %(against)s%% for %(other)s."
)
THEY_PASS = gettext_noop(
    "After %(play)s, %(name)s has to pass sooner or later %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
PARTNER_PASSES = gettext_noop(
    "After %(play)s, your partner has to pass sooner or later %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
PARTNER_GOES_OUT = gettext_noop(
    "After %(play)s, your partner goes out first %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
BLOCK_WON = gettext_noop(
    "After %(play)s you win by a block %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
BLOCK_LOST = gettext_noop(
    "After %(play)s you lose by a block %(figure)s%% of the time,"
    " against %(against)s%% after %(other)s."
)
YOU_GO_OUT = gettext_noop(
    "You go out first %(figure)s%% of the time after %(play)s, and %(against)s%% after %(other)s."
)
ROUND_WON = gettext_noop(
    "You win the round %(figure)s%% of the time after %(play)s, and %(against)s%% after %(other)s."
)
# These three are never shown as they are: the table of plays has the one figure for each.
MATCH_CHANCE = (
    "Your chance of the match is %(figure)s%% after %(play)s, and %(against)s%% after %(other)s."
)
GAINED = (
    "From here the round brings you %(figure)s points on average after %(play)s,"
    " and %(against)s after %(other)s."
)
GIVEN = (
    "From here you give away %(figure)s points on average after %(play)s,"
    " and %(against)s after %(other)s."
)
MATCH_WON = gettext_noop(
    "You win the match in this very round %(figure)s%% of the time after %(play)s,"
    " and %(against)s%% after %(other)s."
)
MATCH_LOST = gettext_noop(
    "You lose the match in this very round %(figure)s%% of the time after %(play)s,"
    " and %(against)s%% after %(other)s."
)
