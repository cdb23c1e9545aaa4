"""Many people at once, each doing what their page would: its moves, its socket and its polls."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from http.client import HTTPException
from statistics import quantiles

import psutil
from websockets.exceptions import WebSocketException

from tests.hosts.player import Player, tags

PACE_SECONDS = 5
ASK_SECONDS = 4
PROMPT_MS = 200
MODES = ["draw", "block", "fives"]


def percentile(values, share):
    return quantiles(values, n=100, method="inclusive")[share - 1]


def memory_mb(server):
    """Of all the server's processes, with what they share counted once."""
    parent = psutil.Process(server.process.pid)
    family = [parent, *parent.children(recursive=True)]
    return sum(process.memory_full_info().pss for process in family) / 1e6


@dataclass
class Outcome:
    people: int
    waits_ms: list[float] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)
    memory_mb: list[float] = field(default_factory=list)

    @property
    def held(self):
        return not (self.errors or self.refusals) and percentile(self.waits_ms, 95) <= PROMPT_MS

    def __str__(self):
        memory = self.memory_mb
        start, middle, end = memory[0], memory[len(memory) // 2], memory[-1]
        return (
            f"{self.people:5} people: {len(self.waits_ms)} turns, {len(self.refusals)} told to "
            f"retry, {len(self.errors)} errors, median {percentile(self.waits_ms, 50):.0f} ms, "
            f"95 % within {percentile(self.waits_ms, 95):.0f} ms, "
            f"memory {start:.0f} → {middle:.0f} → {end:.0f} MB"
            + (f", first error {self.errors[0]!r:.200}" if self.errors else "")
        )


class RetryLaterError(Exception):
    pass


class Person(Player):
    """Has an address of their own. Their page decides whether they hold a socket or poll."""

    def __init__(self, url, number):
        address = f"10.{number // 65536}.{number // 256 % 256}.{number % 256}"
        super().__init__(url, number, headers={"X-Forwarded-For": address})
        self.leaving, self.live, self.polls = ExitStack(), None, []

    def request(self, *arguments, **options):
        answer = super().request(*arguments, **options)
        if answer.status == 503 and answer.headers["Retry-After"]:
            raise RetryLaterError
        return answer

    def look(self, htmx=False):
        page = self.get(self.path, htmx)
        if not htmx:
            self.leaving.close()
            self.live = None
            if any(tags(page.text, "data-socket")):
                socket = self.socket(ping_interval=None, max_queue=None, open_timeout=60)
                self.live = self.leaving.enter_context(socket)
            addresses = (tag["data-url"] for tag in tags(page.text, "data-url"))
            self.polls = [address for address in addresses if address.startswith("/waiting/")]
        return self.see(page)

    def keep_in_step(self):
        self.live.send("seq")
        for address in self.polls:
            self.get(address)

    def await_move(self):
        while json.loads(self.live.recv(60)).get("seq", 0) <= self.table.seq:
            pass
        self.see(self.get(f"{self.path}?seq={self.table.seq}", htmx=True))


class Alone:
    """One person against computers."""

    size = 1

    def __init__(self, url, number, level="hard", modes=MODES):
        self.people, self.level, self.modes = [Person(url, number)], level, modes
        self.rng = self.people[0].rng
        self.next_match()

    def next_match(self):
        self.people[0].start(self.rng.choice(self.modes), self.level, 50)

    def turn(self):
        """A match's last move is followed by the start of the next."""
        (person,) = self.people
        self.next_match() if person.finished else person.move()

    def between_turns(self):
        pass

    def close(self):
        for person in self.people:
            person.leaving.close()


class Foursome(Alone):
    """Four friends at Latin partners. A turn lasts until all four have the move."""

    size = 4
    clock = ""

    def __init__(self, url, number, **_options):
        self.people = [Person(url, 4 * number + seat) for seat in range(4)]
        self.rng, self.pages = self.people[0].rng, ThreadPoolExecutor(3)
        self.next_match()

    def next_match(self):
        host, *friends = self.people
        asked = host.post("/play/", mode="latin", level="friend", clock=self.clock, watch="true")
        link = host.sit(asked).invitation()
        for friend in friends:
            friend.join(link)
        for person in self.people[:-1]:
            person.look()

    def turn(self):
        if self.people[0].finished:
            return self.next_match()
        mover = next(person for person in self.people if person.table.moves)
        # First, so that a move which is refused leaves nobody waiting for it.
        mover.move()
        return list(self.pages.map(Person.await_move, set(self.people) - {mover}))

    def between_turns(self):
        for person in self.people:
            person.keep_in_step()

    def close(self):
        super().close()
        self.pages.shutdown()


class ClockedFoursome(Foursome):
    """The clock may have passed for a player, and everyone asks for the next round."""

    clock = 20

    def turn(self):
        if self.people[0].finished:
            return self.next_match()
        for mover in [person for person in self.people if person.table.moves]:
            mover.see(mover.send(mover.choose()))
        while behind := [each for each in self.people if each.table.seq < self.latest]:
            list(self.pages.map(Person.await_move, behind))
        return None

    @property
    def latest(self):
        return max(person.table.seq for person in self.people)


def play(table, begin, end, outcome):
    due = begin + table.rng.uniform(0, PACE_SECONDS)
    ask_due = begin + table.rng.uniform(0, ASK_SECONDS)
    while due < end and time.monotonic() < end + PACE_SECONDS:
        time.sleep(max(0, min(due, ask_due) - time.monotonic()))
        try:
            if ask_due < due:
                ask_due += ASK_SECONDS
                table.between_turns()
                continue
            table.turn()
            # From when the move was due, so that a slow server cannot thin out its own load.
            outcome.waits_ms.append((time.monotonic() - due) * 1000)
        except RetryLaterError:
            outcome.refusals.append(due)
        except (AssertionError, OSError, HTTPException, WebSocketException) as error:
            outcome.errors.append(error)
            return
        due += PACE_SECONDS


class Crowd:
    """Grows from one measure to the next, so that its matches are at every stage."""

    def __init__(self, server, kind, **options):
        self.server, self.kind, self.options, self.tables = server, kind, options, []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with ThreadPoolExecutor(16) as door:
            list(door.map(self.kind.close, self.tables))

    def arrive(self, number):
        table = self.kind(self.server.url, number, **self.options)
        for _ in range(table.rng.randrange(8)):
            table.turn()
        return table

    def measure(self, size, seconds):
        count = size // self.kind.size
        with ThreadPoolExecutor(4) as door:
            self.tables += door.map(self.arrive, range(len(self.tables), count))
        outcome, begin = Outcome(size), time.monotonic() + 2
        with ThreadPoolExecutor(count) as pool:
            playing = [
                pool.submit(play, table, begin, begin + seconds, outcome)
                for table in self.tables[:count]
            ]
            while time.monotonic() < begin + seconds:
                outcome.memory_mb.append(memory_mb(self.server))
                time.sleep(min(seconds / 6, 10))
            for each in playing:
                each.result()
        return outcome
