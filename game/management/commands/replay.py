"""`dominoes replay`: referee a file of match records."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.engine import DominoesError, referee, summary
from game.engine.fields import located
from game.engine.formats import title
from game.engine.match import MatchState
from game.engine.outcome import Ending
from game.engine.round import RoundState
from game.management.record_files import read_records


class Command(BaseCommand):
    help = "Referee match records: one a line, in a JSON array, or indented one after another."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON line a record")

    def handle(self, *args: Any, **options: Any) -> None:
        refused, number = False, 0
        for number, record in enumerate(records_of(options["file"]), 1):
            try:
                with located(f"record {number}"):
                    if isinstance(record, DominoesError):
                        raise record
                    match = referee(record)
            except DominoesError as error:
                refused = True
                line = json.dumps({"error": str(error)}) if options["json"] else f"Refused {error}"
                self.stdout.write(line)
            else:
                lines = [json.dumps(summary(match))] if options["json"] else account(match, number)
                self.stdout.write("\n".join(lines))
        if not number:
            raise CommandError(f"{options['file']} holds no record")
        if refused:
            sys.exit(1)


def records_of(name: str) -> Iterator[object]:
    source = sys.stdin.fileno() if name == "-" else name
    try:
        with open(source, encoding="utf-8", closefd=name != "-") as file:
            yield from read_records(file)
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not UTF-8 text; save it as UTF-8") from None


def account(match: MatchState, number: int) -> Iterator[str]:
    yield f"Record {number}: {title(match.rules)}"
    for index, played in enumerate(match.rounds, 1):
        yield f"  Round {index}"
        for event, drawn in played.events_with_draws():
            tile = f" {drawn}" if drawn else ""
            points = f", scores {event.points}" if event.points else ""
            bonus = f" with an {event.bonus}" if event.bonus else ""
            yield f"    seat {event.seat}: {event.move}{tile}{points}{bonus}"
        yield f"    {ending(played)} Score {'-'.join(map(str, played.scores))}."
    if match.resigned is not None:
        yield f"  Seat {match.resigned} resigned."
    yield f"  {result(match)}, {'-'.join(map(str, match.scores))}."


def ending(played: RoundState) -> str:
    outcome = played.outcome
    if outcome is None:
        return "The round is unfinished."
    if outcome.winner is None:
        return "Blocked with equal hands; nobody scores."
    gain = "wipes the score" if outcome.wiped else f"scores {outcome.award}"
    bonus = " with a capicua" if outcome.bonus else ""
    return {
        Ending.OUT: f"Seat {outcome.winner} goes out and {gain}{bonus}.",
        Ending.BLOCKED: f"Blocked; seat {outcome.winner} has fewer pips and {gain}.",
        Ending.TARGET: f"Seat {outcome.winner} reaches the target.",
    }[outcome.ending]


def result(match: MatchState) -> str:
    if match.winner is None:
        return "Unfinished"
    seats = " and ".join(map(str, match.rules.seats_of(match.winner)))
    return (
        f"Seats {seats} win the match" if match.rules.partners else f"Seat {seats} wins the match"
    )
