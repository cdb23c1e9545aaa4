"""`dominoes replay`: referee a file of match records."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.engine import DominoesError, referee, summary
from game.engine.fields import located, parse_json
from game.engine.match import Match
from game.engine.round import Ending, Round

MAX_MEGABYTES = 128


class Command(BaseCommand):
    help = "Referee match records: one record however indented, or one record a line."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON line a record")

    def handle(self, *args: Any, **options: Any) -> None:
        refused = False
        for number, text in enumerate(split_records(read_text(options["file"])), 1):
            try:
                with located(f"record {number}"):
                    match = referee(parse_json(text))
            except DominoesError as error:
                refused = True
                line = json.dumps({"error": str(error)}) if options["json"] else f"Refused {error}"
                self.stdout.write(line)
            else:
                lines = [json.dumps(summary(match))] if options["json"] else account(match, number)
                self.stdout.write("\n".join(lines))
        if refused:
            sys.exit(1)


def read_text(name: str) -> str:
    limit = MAX_MEGABYTES * 2**20
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise CommandError(f"{name} is larger than {MAX_MEGABYTES} MB; split it")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    if not text.strip():
        raise CommandError(f"{name} holds no record")
    return text


def split_records(text: str) -> list[str]:
    """One record a line if any line is a whole record; otherwise the file is one record."""
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    return lines if any(map(is_whole_record, lines)) else [text]


def is_whole_record(line: str) -> bool:
    try:
        data = parse_json(line)
    except DominoesError:
        return False
    return isinstance(data, dict) and not data.keys().isdisjoint({"format", "mode", "rounds"})


def account(match: Match, number: int) -> Iterator[str]:
    rules = match.rules
    yield ", ".join([f"Record {number}: {rules.mode} to {rules.target}", *rules.house_rules])
    for index, played in enumerate(match.rounds, 1):
        yield f"  Round {index}"
        for event in played.events:
            drawn = f" {event.drawn}" if event.drawn else ""
            points = f", scores {event.points}" if event.points else ""
            yield f"    seat {event.seat}: {event.move}{drawn}{points}"
        yield f"    {ending(played)} Score {played.scores[0]}-{played.scores[1]}."
    if match.resigned is not None:
        yield f"  Seat {match.resigned} resigned."
    result = "Unfinished" if match.winner is None else f"Seat {match.winner} wins the match"
    yield f"  {result}, {match.scores[0]}-{match.scores[1]}."


def ending(played: Round) -> str:
    if played.outcome is None:
        return "The round is unfinished."
    how, winner, award = played.outcome
    if winner is None:
        return "Blocked with equal hands; nobody scores."
    return {
        Ending.OUT: f"Seat {winner} goes out and scores {award}.",
        Ending.BLOCKED: f"Blocked; seat {winner} has fewer pips and scores {award}.",
        Ending.TARGET: f"Seat {winner} reaches the target.",
    }[how]
