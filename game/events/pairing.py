"""Who sits where at the next stage, as a pure function of the standings and the stages so far."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from itertools import combinations, permutations

from game.events.ranking import Side, Stage, Standing, Table

# An entrant may be paired with the next so many in the standings. That is more than twice the
# stages, so a pairing with no repeat is always among them if there is one at all.
REACH = 26
# Each of these outweighs every lesser cost at a whole stage.
A_REPEAT, A_WIN_APART = 10**12, 10**6

Met = Counter[frozenset[int | None]]


def next_stage(
    ranked: Sequence[Standing], stages: Sequence[Stage], *, rotating: bool, online: bool
) -> Stage:
    """`ranked` has only those who are to play."""
    order = [row.id for row in ranked]
    spare = _odd_ones(order, len(order) % (4 if rotating else 2), () if online else stages)
    playing = [row for row in ranked if row.id not in spare]
    past = [table for stage in stages for table in stage.tables]
    if rotating:
        partnered = Counter(frozenset(side) for table in past for side in table.sides)
        tables = _rotated([row.id for row in playing], partnered)
        last = _short_table(spare, partnered)
    else:
        met = Counter(frozenset(side[0] for side in table.sides) for table in past)
        tables, last = _swiss(playing, met), Table([spare, [None]])
    return Stage([*tables, last]) if online and spare else Stage(tables, spare)


def _odd_ones(order: list[int], count: int, stages: Iterable[Stage]) -> list[int]:
    """The lowest, of those who have had the fewest byes."""
    byes = Counter(entrant for stage in stages for entrant in stage.byes)
    chosen = nsmallest(count, reversed(order), key=byes.__getitem__)
    return [entrant for entrant in order if entrant in chosen]


def _swiss(ranked: Sequence[Standing], met: Met) -> list[Table]:
    def cost(high: int, low: int) -> int:
        one, other = ranked[high], ranked[low]
        repeats = met[frozenset((one.id, other.id))]
        return A_REPEAT * repeats + A_WIN_APART * (one.wins - other.wins) ** 2 + (low - high) ** 2

    return [Table([[ranked[high].id], [ranked[low].id]]) for high, low in _pairs(len(ranked), cost)]


def _rotated(order: Sequence[int], partnered: Met) -> list[Table]:
    """Where they can, each four in a row share a table, with the first and the last as partners."""

    def cost(high: int, low: int) -> int:
        tables_apart, uneven = low // 4 - high // 4, (high + low) % 4 != 3
        repeats = partnered[frozenset((order[high], order[low]))]
        return A_REPEAT * repeats + 10 * tables_apart**2 + uneven

    pairs = [[order[place] for place in pair] for pair in sorted(_pairs(len(order), cost), key=sum)]
    return [Table(pairs[first : first + 2]) for first in range(0, len(pairs), 2)]


def _short_table(people: Sequence[int], partnered: Met) -> Table:
    """Up to three, on opposite sides, with computers in the other places."""

    def sides(seated: Sequence[int]) -> list[Side]:
        seats = [*seated, None, None, None, None][:4]
        return [seats[0::2], seats[1::2]]

    def repeats(seated: Sequence[int]) -> int:
        return partnered[frozenset(seated[0::2])] if len(seated) > 2 else 0

    return Table(sides(min(permutations(people), key=repeats)))


def _pairs(count: int, cost: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """The cheapest way to pair the places up to `count`, each pair with its higher place first."""
    # Imported late, because it takes a tenth of a second and memory that most sites can spare.
    import networkx

    graph = networkx.Graph()
    near = (pair for pair in combinations(range(count), 2) if pair[1] - pair[0] <= REACH)
    graph.add_weighted_edges_from((*pair, cost(*pair)) for pair in near)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
