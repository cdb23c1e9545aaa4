"""Pairing and ranking, over evenings with random results."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from game.events.pairing import next_stage
from game.events.ranking import Stage, Standing, Table, standings

TARGET = 200


def evening(seed, count, stage_count, **kind):
    """Yields the standings before each stage, the earlier stages, and that stage."""
    rng, stages = Random(seed), []
    for _stage in range(stage_count):
        ranked = standings(range(1, count + 1), stages, TARGET)
        stage = next_stage(ranked, stages, **kind)
        yield ranked, stages, stage
        stages = [*stages, Stage([decided(rng, each) for each in stage.tables], stage.byes)]


def decided(rng, table):
    winner, scores = rng.randrange(2), [rng.randrange(TARGET)] * 2
    scores[winner] = TARGET + rng.randrange(40)
    return Table(table.sides, scores, winner)


def people(table):
    return [each for side in table.sides for each in side if each]


def every_pairing(entrants):
    if not entrants:
        yield []
    first, *rest = entrants or [None]
    for other in rest:
        for pairs in every_pairing([each for each in rest if each != other]):
            yield [frozenset((first, other)), *pairs]


def test_scores_count_up_to_the_target_and_ties_go_by_margin_points_and_entry():
    tables = [
        Table([[1], [2]], [130, 214], 1),
        Table([[3], [4]], [90, 20], 0),
        Table([[5], [None]], [200, 130], 0),
        Table([[6], [7]], [0, 0], None),
        Table([[9], [10]]),
    ]
    assert standings(range(1, 9), [Stage(tables, [8])], TARGET) == [
        Standing(8, 1, 100, 100),
        Standing(2, 1, 70, 200),
        Standing(5, 1, 70, 200),
        Standing(3, 1, 70, 90),
        Standing(6, 0, 0, 0),
        Standing(7, 0, 0, 0),
        Standing(1, 0, -70, 130),
        Standing(4, 0, -70, 20),
    ]


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize("rotating", [False, True])
@pytest.mark.parametrize("count", [4, 5, 6, 7, 11, 18, 33])
def test_everyone_has_one_place_and_the_odd_ones_are_the_lowest(count, rotating, online):
    for ranked, past, stage in evening(count, count, 6, rotating=rotating, online=online):
        order, odd = [row.id for row in ranked], count % (4 if rotating else 2)
        seated = [each for table in stage.tables for each in people(table)]
        assert sorted([*seated, *stage.byes]) == sorted(order)
        assert {len(side) for table in stage.tables for side in table.sides} == {1 + rotating}
        if online:
            last = stage.tables[-1]
            assert (list(stage.byes), all(map(any, last.sides)) or odd == 1) == ([], True)
            assert not odd or set(people(last)) == set(order[-odd:])
        else:
            had = Counter(each for earlier in past for each in earlier.byes)
            turn = {each: (had[each], -place) for place, each in enumerate(order)}
            assert set(stage.byes) == set(sorted(order, key=turn.get)[:odd])


@pytest.mark.parametrize("seed", range(12))
def test_swiss_has_the_fewest_repeats_and_then_the_closest_wins_of_any_pairing(seed):
    for ranked, past, stage in evening(seed, 6 + seed % 2 * 2, 8, rotating=False, online=False):
        met = Counter(frozenset(people(table)) for each in past for table in each.tables)
        wins = {row.id: row.wins for row in ranked}

        def faults(pairs, met=met, wins=wins):
            apart = sum((wins[one] - wins[other]) ** 2 for one, other in pairs)
            return sum(met[pair] for pair in pairs), apart

        chosen = [frozenset(people(table)) for table in stage.tables]
        assert faults(chosen) == min(map(faults, every_pairing(list(wins))))


@pytest.mark.parametrize("count", [16, 18, 40, 64])
def test_partners_never_repeat_and_a_tables_four_are_near_in_the_standings(count):
    partners, spreads = [], []
    for ranked, _past, stage in evening(count, count, 8, rotating=True, online=False):
        places = [row.id for row in ranked if row.id not in stage.byes]
        partners += [frozenset(side) for table in stage.tables for side in table.sides]
        for table in stage.tables:
            pairs = combinations(map(places.index, people(table)), 2)
            spreads.append(max(abs(one - other) for one, other in pairs))
    assert len(set(partners)) == len(partners)
    assert sum(spreads) / len(spreads) < 4.5
