"""Fills a database with finished matches, for benchmarks that need a well-used site.

Import it once Django is set up.
"""

from datetime import timedelta
from itertools import product
from random import Random

from django.db import transaction
from django.utils import timezone

from game.engine.deal import shuffled
from game.engine.round import Round as RoundState
from game.engine.rules import Mode, Rules
from game.models import Match, Round
from game.play.dealer import sealed_round
from stats.choices import Opponent
from stats.models import Player, Result

BATCH = 1000
MATCHES_A_PLAYER = 10
DAYS = 90


def fill(count, seed=0):
    """Store `count` matches with their rounds, players and results, over the last 90 days.

    They are copies of 60 matches to 50, played at random through the engine.
    """
    rng = Random(seed)
    patterns = [play_out(Rules(mode, 50), rng) for mode, _ in product(Mode, range(20))]
    for done in range(0, count, BATCH):
        store(min(BATCH, count - done), patterns, rng)


def play_out(rules, rng):
    """A match's last state, and the columns of each of its rounds."""
    state, rounds = RoundState.start(rules, shuffled(rng)), []
    while True:
        while not state.outcome:
            state = state.after(rng.choice(state.legal))
        sealed = sealed_round(Match(), len(rounds) + 1, state)
        names = ["number", "deal", "salt", "seal", "start_score0", "start_score1", "last_winner"]
        rounds.append({name: getattr(sealed, name) for name in names} | Round.columns(state))
        if state.match_winner is not None:
            return state, rounds
        state = state.following(shuffled(rng))


@transaction.atomic
def store(count, patterns, rng):
    players = Player.objects.bulk_create(Player() for _ in range(count // MATCHES_A_PLAYER + 2))
    matches, rounds, results = [], [], []
    for _ in range(count):
        last, played = rng.choice(patterns)
        level = rng.choice(Opponent.values)
        host, friend = rng.sample(players, 2)
        when = timezone.now() - timedelta(days=rng.uniform(0, DAYS))
        match = Match(
            mode=last.rules.mode.value,
            target=last.rules.target,
            level=level,
            player0=host,
            player1=friend if level == Opponent.FRIEND else None,
            state=Match.State.FINISHED,
            score0=last.scores[0],
            score1=last.scores[1],
            winner=last.match_winner,
            created_at=when,
            moved_at=when,
        )
        matches.append(match)
        rounds += [Round(match_id=match.pk, **columns) for columns in played]
        results += results_of(match, [columns["winner"] for columns in played])
    Match.objects.bulk_create(matches)
    Round.objects.bulk_create(rounds, batch_size=BATCH)
    Result.objects.bulk_create(results)


def results_of(match, round_winners):
    for seat, player in enumerate(match.players):
        if player is not None:
            yield Result(
                player_id=player,
                match_id=match.pk,
                mode=match.mode,
                level=match.level,
                won=seat == match.winner,
                rounds_won=round_winners.count(seat),
                rounds_played=len(round_winners),
                finished_at=match.moved_at,
            )
