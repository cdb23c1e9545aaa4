"""Fills a database with finished matches, for benchmarks that need a well-used site.

Import it once Django is set up.
"""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from game.engine.formats import rules_in_full
from game.engine.games import GAMES, NAMED, PLAIN_MODES, seating_of
from game.models import Match, MatchKind, Round, Seat
from game.play.dealer import sealed_round
from game.play.rounds import stored_board
from stats.choices import Opponent
from stats.models import Player, Result
from tests.cases import EVERY_TABLE, random_match

BATCH = 1000
MATCHES_A_PLAYER = 10
DAYS = 90


def fill(count, seed=0):
    """Store `count` matches with their seats, rounds, players and results, over the last 90 days.

    They are copies of 80 played at random: 60 plain games to 50, and one at each of the 20 tables.
    """
    rng = Random(seed)
    plain = [GAMES[mode].changed(target=50) for mode in PLAIN_MODES]
    tables = plain * 20 + EVERY_TABLE
    patterns = [random_match(rules, rng.random()) for rules in tables]
    patterns = [(ruled, list(map(round_columns, ruled.rounds))) for ruled in patterns]
    for done in range(0, count, BATCH):
        store(min(BATCH, count - done), patterns, rng)


def round_columns(state):
    sealed = sealed_round(Match(), 1, state)
    events = [
        {"seat": event.seat, "move": str(event.move), "points": event.points}
        | ({"drawn": str(drawn)} if drawn else {})
        for event, drawn in state.events_with_draws()
    ]
    return {
        **{
            name: getattr(sealed, name)
            for name in ["deal", "salt", "seal", "start_scores", "leader"]
        },
        "events": events,
        "board": stored_board(state),
        "over": True,
        "winner": state.outcome.winner,
    }


@transaction.atomic
def store(count, patterns, rng):
    players = Player.objects.bulk_create(Player() for _ in range(count // MATCHES_A_PLAYER + 4))
    matches, seats, rounds, results = [], [], [], []
    for _ in range(count):
        ruled, played = rng.choice(patterns)
        when = timezone.now() - timedelta(days=rng.uniform(0, DAYS))
        match = Match(
            mode=NAMED[ruled.rules].mode,
            seating=seating_of(ruled.rules),
            stored_rules=rules_in_full(ruled.rules),
            opponent=rng.choice(Opponent.values),
            state=Match.State.FINISHED,
            scores=list(ruled.scores),
            round_number=len(played),
            ending=Match.Ending.PLAYED_OUT,
            winner=ruled.winner,
            created_at=when,
            moved_at=when,
        )
        match.kind = MatchKind.FRIENDS if match.opponent == Opponent.FRIEND else MatchKind.SOLO
        seated = list(seats_of(match, rng.sample(players, ruled.rules.players)))
        matches.append(match)
        seats += seated
        rounds += [Round(match=match, number=n, **columns) for n, columns in enumerate(played, 1)]
        results += [result_of(seat, played) for seat in seated if seat.player]
    for model, rows in [(Match, matches), (Seat, seats), (Round, rounds), (Result, results)]:
        model.objects.bulk_create(rows, batch_size=BATCH)


def seats_of(match, people):
    for number, player in enumerate(people):
        if number == 0 or match.opponent == Opponent.FRIEND:
            yield Seat(match=match, number=number, kind=Seat.Kind.PERSON, player=player)
        else:
            yield Seat(match=match, number=number, kind=Seat.Kind.COMPUTER, level=match.opponent)


def result_of(seat, played):
    match = seat.match
    return Result(
        player=seat.player,
        match_id=match.pk,
        mode=match.mode,
        seating=match.seating,
        opponent=match.opponent,
        won=seat.side == match.winner,
        rounds_won=sum(each["winner"] in match.rules.seats_of(seat.side) for each in played),
        rounds_played=len(played),
        finished_at=match.moved_at,
    )
