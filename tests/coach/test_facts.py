"""What the coach says can be seen on the table, checked with every tile face up."""

from itertools import permutations

from game.coach import facts as said
from game.computer.customs import Custom
from tests.computer.rounds import choices, view


def having(tiles, number):
    return sum(number in tile for tile in tiles)


def claims(state, play, other, values):
    """What each sentence asserts of `play`."""
    after, instead, me = state.after(play), state.after(other), state.turn
    line, kept, partner = after.board.line, after.hands[me], state.rules.partner_of(me)
    unseen = view(state).unseen
    numbers, seat = values.get("numbers", ()), values.get("seat")
    many, few = values.get("many"), values.get("few")
    left_open = bool(numbers) and set(numbers) <= set(line.ends)

    def fit(ends, tiles):
        return sum(bool(set(tile) & set(ends)) for tile in tiles)

    def lacks(seat):
        return left_open and not fit(numbers, after.hands[seat])

    def partner_played_to():
        plays = [event for event in state.board.events if not isinstance(event.move, str)]
        return any(event.seat == partner and numbers[0] in event.move.tile for event in plays)

    other_ends = instead.board.line.ends
    covered = bool(numbers) and numbers[0] in set(state.board.line.ends) - set(line.ends)
    led = state.board.leader == partner and numbers[0] in line.laid[0].tile if numbers else False
    return {
        said.COVERS[Custom.LED]: lambda: covered and led,
        said.COVERS[Custom.REPEATED]: lambda: covered and partner_played_to(),
        said.COVERS[Custom.DOUBLE]: lambda: covered and (numbers[0],) * 2 in unseen,
        said.THEY_LACK: lambda: lacks(seat) and seat != partner,
        said.PARTNER_LACKS: lambda: lacks(partner),
        said.OWN_END: lambda: left_open and fit(numbers, kept) and not fit(numbers, unseen),
        said.SQUARES: lambda: set(line.ends) == set(numbers) and fit(numbers, unseen) == few,
        said.SHUTS_ALL_OUT: lambda: set(line.ends) == set(numbers) and not line.fits(unseen),
        said.FEWER_REPLIES: lambda: (
            (few, many) == (fit(line.ends, unseen), fit(other_ends, unseen))
        ),
        said.NO_GIFT: lambda: (
            not any(
                state.rules.points(line.after(reply).count)
                for reply in line.plays(after.hands[seat])
            )
        ),
        said.PARTNERS_NUMBER: lambda: (
            left_open and numbers[0] not in other_ends and partner_played_to()
        ),
        said.NOTHING_FITS: lambda: not line.fits(kept),
        said.LAST_OF_SUIT: lambda: numbers[0] in play.tile and not having(kept, numbers[0]),
        said.LONG_SUIT: lambda: left_open and having(kept, numbers[0]) == values["count"],
        said.FOLLOW_UP: lambda: (
            (many, few) == (fit(line.ends, kept), fit(other_ends, instead.hands[me]))
        ),
        said.DOUBLE: lambda: play.tile.is_double,
        said.HEAVY: lambda: (many, few) == (play.tile.pips, other.tile.pips),
    }


def test_every_fact_is_true_of_the_real_hands():
    used = set()
    for state in choices(2):
        for pair in list(permutations(state.legal, 2))[:8]:
            for _topic, (template, values) in said.facts(view(state), *pair):
                used.add(template)
                play, other = pair if str(pair[0]) == values["play"] else reversed(pair)
                assert claims(state, play, other, values)[template](), template
    sentences = {
        text for name, text in vars(said).items() if isinstance(text, str) and name.isupper()
    }
    assert used == (sentences | set(said.COVERS.values())) - {said.BLOCKS}


def test_a_play_said_to_block_does():
    blocking = [
        state.after(play)
        for state in choices(6)
        for play in state.legal
        if said.blocks(view(state), play)
    ]
    assert len(blocking) > 10
    for state in blocking:
        while state.legal == ("draw",):
            state = state.after("draw")
        assert state.outcome.ending in {"blocked", "target"}
