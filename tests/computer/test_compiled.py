"""The compiled search against the engine. `.ci/run` repeats this file with bounds checking on."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

from game.computer.compiled.jit import compiled
from game.computer.compiled.moves import list_plays, make_play
from game.computer.compiled.styles import CASUAL, GREEDY
from game.computer.compiled.table import NOBODY, UNDER_WAY
from game.computer.encoding import distinct_code, encode, history_of
from game.computer.greedy import greed
from game.computer.learned import TRAINED
from game.computer.levels import DEFAULTS, Level, search
from game.computer.trials import Trials, mean_and_error, reply
from game.engine.knowledge import hidden_hands
from game.engine.moves import Bonus, Stuck
from game.engine.outcome import Ending
from game.engine.tiles import TILES, parse_tile
from game.engine.tileset import BIT, tile_set
from tests.cases import random_rules
from tests.computer.rounds import EVERY_RULES, choices, random_rounds, staged, view

EXPERT = DEFAULTS[Level.EXPERT]


@compiled
def step(tables, play):
    """Returns how many plays there were to choose from, which stay in the table."""
    count = list_plays(tables[0])
    make_play(tables[0], play)
    return count


def face_up(state):
    """An array of one table, with the round's own hands and boneyard."""
    tables = history_of(state.board)[-1:]
    tables["hands"][0, : len(state.hands)] = list(map(tile_set, state.hands))
    tables["boneyard"][0, : len(state.boneyard)] = list(map(TILES.index, reversed(state.boneyard)))
    return tables


def rounds_to_compare():
    for rules in [*EVERY_RULES, *map(random_rules, range(100, 250))]:
        yield from random_rounds(rules, 5)
        yield from random_rounds(replace(rules, target=6 if rules.love else 500), 2)


def test_a_round_goes_as_the_engine_says():
    rng, seen = Random(0), Counter()
    for finished in rounds_to_compare():
        states = list(finished.history())
        steps = list(zip(states, finished.board.events, strict=False))
        steps = [(s, e) for s, e in steps[1:] if not isinstance(e.move, Stuck)]
        if not steps:
            continue
        steps = steps[rng.randrange(len(steps)) :]
        tables = face_up(steps[0][0])
        table = tables[0]
        for state, event in steps:
            assert (table["tally"]["ending"], table["mover"]) == (UNDER_WAY, state.turn)
            assert table["hands"][state.turn] == tile_set(state.hands[state.turn])
            distinct = {distinct_code(int(table["line"]), play) for play in state.legal}
            count = step(tables, encode(event.move))
            assert sorted(table["plays"][:count]) == sorted(distinct)
        check_tally(steps[0][0], tables["tally"][None], finished)
        ending, winner, _, _, bonus, finish, wiped = finished.outcome
        seen.update([ending, finish, *["tie"] * (winner is None), *["wiped"] * wiped])
        seen.update(["capicua"] * bool(bonus) + [e.bonus for _, e in steps if e.bonus])
    assert len(seen) == 10 + len(Bonus)


def check_tally(start, tallies, finished):
    trials, rules = Trials.of(view(start), tallies), start.rules
    events = finished.board.events[len(start.board.events) :]
    assert trials.ended(finished.outcome.ending).item()
    assert trials.won_by(NOBODY if finished.outcome.winner is None else finished.outcome.winner)
    for side in range(rules.sides):
        assert trials.gained(side) == finished.scores[side] - start.scores[side]
    if finished.match_winner is not None:
        assert trials.chances == (finished.match_winner == view(start).side)
    else:
        assert 0 < trials.chances < 1 or rules.target > 100
    for seat in range(rules.players):
        own = [event for event in events if event.seat == seat]
        moves = [event.move for event in own]
        assert trials.drawn(seat) == moves.count(Stuck.DRAW)
        assert trials.passes(seat) == moves.count(Stuck.PASS)
        first = next((e for e in own if e.move != Stuck.DRAW), None)
        assert reply(trials.replies(seat).item()) == (first and first.move)
        assert trials.reply_points(seat) == (first.points if first else 0)


def test_plays_that_count_as_alike_leave_the_same_game():
    def game_left(state, play):
        line = state.board.line.after(play)
        pips = line.end_pips if state.rules.fives else (0,) * len(line.ends)
        bare = [end in line.bare for end in type(play.end)]
        return play.tile, sorted(zip(line.ends, pips, bare, strict=False))

    for state in choices(3):
        expert = search(view(state), EXPERT, 0)
        for one, other in combinations(state.legal, 2):
            if other not in expert.rivals(one):
                assert game_left(state, one) == game_left(state, other)


def test_the_greedy_style_plays_as_the_baseline_does():
    checked = 0
    for state in choices(3):
        expert = search(view(state), EXPERT, 0)
        tables = face_up(state)
        tables["styles"] = GREEDY
        trials = expert.trials_in(tables, state.legal[:1])
        state = state.after(state.legal[0])
        if len(state.legal) > 1:
            worth = {play: greed(play.tile, state.board.points(play)) for play in state.legal}
            assert worth[reply(trials.replies(state.turn).item())] == max(worth.values())
            checked += 1
    assert checked > 200


def test_every_imagined_deal_fits_what_is_known():
    for state in choices(2):
        position = view(state)
        for world in search(position, EXPERT, 0).worlds(20)[::5]:
            hands = world["hands"].tolist()
            assert hands[state.turn] == tile_set(position.hand)
            everything = sum(hands)
            assert everything.bit_count() == sum(state.board.hand_sizes)
            if state.rules.draw:
                everything += sum(1 << n for n in world["boneyard"][: len(state.boneyard)].tolist())
                assert everything == world["unplayed"]
            for seat, hidden in hidden_hands(position).items():
                assert hands[seat].bit_count() == len(state.hands[seat])
                for older, tiles in enumerate(hidden.could_be):
                    assert (hands[seat] & tiles).bit_count() > older


def test_without_inference_every_possible_deal_is_imagined_equally_often():
    def deals(unseen, hands):
        if not hands:
            return [()]
        fitting = [BIT[tile] for tile in TILES if BIT[tile] & unseen & hands[0].possible]
        sets = map(sum, combinations(fitting, len(hands[0].could_be)))
        return [(own, *rest) for own in sets for rest in deals(unseen & ~own, hands[1:])]

    checked = 0
    for state in choices(12, [TRAINED["latin"]]):
        position = view(state)
        if len(position.unseen) > 6 or checked == 10:
            continue
        knowledge = hidden_hands(position)
        possible = deals(tile_set(position.unseen), list(knowledge.values()))
        worlds = search(position, replace(EXPERT, inference=0), 0).worlds(20_000)
        counts = Counter(map(tuple, worlds["hands"][:, list(knowledge)].tolist()))
        assert set(counts) == set(possible)
        assert sum(abs(n / len(worlds) - 1 / len(possible)) for n in counts.values()) < 0.2
        checked += 1
    assert checked > 5


def chance_of_holding(state, seat, tile, inference):
    worlds = search(view(state), replace(EXPERT, inference=inference), 0).worlds(20_000)
    return (worlds["hands"][:, seat] & BIT[parse_tile(tile)] != 0).mean()


def test_passing_up_a_score_suggests_not_holding_the_tile():
    hands = "5-5 6-6 6-4 6-3 4-4 4-3 2-1", "5-1 3-3 3-2 3-1 2-2 1-1 0-0"
    state = staged("fives", *hands, moves="5-5, 5-1 left")
    assert chance_of_holding(state, 1, "5-0", 0) == pytest.approx(6 / 20, abs=0.03)
    assert chance_of_holding(state, 1, "5-0", 1) < 0.1


def test_a_partner_is_imagined_in_every_style():
    state = next(choices(1, [TRAINED["latin"]]))
    styles = search(view(state), EXPERT, 0).worlds(2000)["styles"][:, state.turn ^ 2]
    assert (styles == GREEDY).mean() > 0.1
    assert (styles == CASUAL).mean() > 0.01


def test_stated_errors_match_the_scatter_between_searches():
    gaps = []
    for state in choices(1, TRAINED.values()):
        first, second = (
            mean_and_error(search(view(state), EXPERT, seed).trials(state.legal[:1], 1000).points)
            for seed in (1, 2)
        )
        if error := np.hypot(first[1], second[1]).item():
            gaps.append((first[0] - second[0]).item() / error)
    assert len(gaps) > 100
    assert 0.8 < np.std(gaps) < 1.35


def perfect(state, seat):
    """The match's result and then the margin, by trying everything in the engine."""
    if state.outcome:
        match = {None: 0, seat: 1, 1 - seat: -1}[state.match_winner]
        return match, state.scores[seat] - state.scores[1 - seat]
    better = max if state.turn == seat else min
    return better(perfect(state.after(move), seat) for move in state.legal)


DRAWING = [rules for rules in EVERY_RULES if rules.draw and rules.players == 2]


def test_an_ending_with_both_hands_known_is_played_perfectly():
    mattered = 0
    for state in choices(80, DRAWING):
        if state.boneyard or len(state.board.line.laid) < 19 + 2 * state.rules.spinner:
            continue
        seat = state.turn
        worth = {play: perfect(state.after(play), seat) for play in state.legal}
        expert = search(view(state), EXPERT, 0)
        assert worth[expert.best()] == max(worth.values())
        ahead = state.scores[seat] - state.scores[1 - seat]
        margins = expert.solved(state.legal).points[:, 0] + ahead
        assert margins.tolist() == [margin for _, margin in worth.values()]
        mattered += len(set(worth.values())) > 1
    assert mattered > 30


def test_an_ending_too_long_for_the_effort_is_left_to_the_playouts():
    state = max(
        (s for s in choices(30, DRAWING) if not s.boneyard and len(s.legal) > 2),
        key=lambda s: min(map(len, s.hands)),
    )
    expert = search(view(state), replace(EXPERT, playouts=1), 0)
    assert expert.endings == {}
    assert expert.best() in state.legal


def test_a_play_that_blocks_is_seen_to_block():
    blocks = 0
    for state in choices(20, [TRAINED["latin"]]):
        for play in state.legal:
            line = state.board.line.after(play)
            if not line.fits(set(TILES) - {laid.tile for laid in line.laid}):
                trials = search(view(state), EXPERT, 0).trials([play], 20)
                assert trials.ended(state.after(play).outcome.ending).all()
                blocks += trials.ended(Ending.BLOCKED).all()
    assert blocks
