"""Stored matches for tests, made the way the site makes them."""

from random import Random

from game.choosing.forms import levels_of
from game.engine import referee
from game.engine.formats import rules_in_full
from game.engine.games import NAMED
from game.models import Match, Seat
from game.play import moves
from game.play.dealer import sealed_round
from game.play.invitations import join
from game.play.naming import name_columns
from game.play.rounds import save_round
from game.play.starting import arrange, start
from stats.models import Player
from tests.cases import rules_of


def latest_round(match_id):
    match = Match.load(match_id)
    return match.round if match else None


def started(player=None, mode="draw", level="normal", friend=None, seats=None, **changes):
    """A new match. A `friend` takes the first open seat."""
    player, rules = player or Player.objects.create(), rules_of(mode, **changes)
    levels = levels_of(seats or [level] * (rules.players - 1))
    match = start(player.pk, mode, rules, levels)
    if friend:
        join(match.pk, friend.pk)
    return Match.load(match.pk)


def played_out(match, seed=0):
    """Play the people's seats at random until the match ends. Returns the match."""
    rng = Random(seed)
    while not match.finished:
        state = match.round.state
        move = "next" if state.outcome else str(rng.choice(state.legal))
        seat = match.all_seats[0 if state.outcome else state.turn]
        moves.move(seat, move)
    return match


def staged(record, *players, moves=None, level="hard"):
    """A record stored up to `moves` moves into its last round. Returns that round.

    The players take the first seats, and computers take the rest and any given as None.
    """
    known = referee(record)
    rules, rounds = known.rules, list(known.rounds)
    match = Match(
        mode=NAMED[rules].mode if rules in NAMED else "block",
        custom=rules not in NAMED,
        stored_rules=rules_in_full(rules),
        kind="friends",
    )
    people = {number: player for number, player in enumerate(players) if player}
    seats = [
        Seat(kind="person", player=people[number], **name_columns(people[number].pk))
        if number in people
        else Seat(kind="computer", level=level)
        for number in range(rules.players)
    ]
    arrange(match, seats)
    match.save()
    Seat.objects.bulk_create(seats)
    if moves is not None:
        rounds[-1] = list(rounds[-1].history())[moves]
    for number, state in enumerate(rounds, 1):
        save_round(sealed_round(match, number, state), state)
    return latest_round(match.pk)
