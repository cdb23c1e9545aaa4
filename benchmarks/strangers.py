"""The measures of `benchmarks.serving` that concern public tables and watchers."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier, Event

from benchmarks.crowd import Foursome, Person, percentile
from tests.hosts.player import tags

ASKING = 200
WATCHERS = 100
WATCHERS_POLL_SECONDS = 1.5


def asking(server, options):
    """Two hundred newcomers ask for a public table of Draw in the same instant."""
    people, together = [Person(server.url, number) for number in range(ASKING)], Barrier(ASKING + 1)
    for person in people:
        person.get("/")

    def ask(person):
        together.wait()
        return person.post("/play/", mode="draw", level="anyone").headers["Location"]

    with ThreadPoolExecutor(ASKING) as pool:
        tables = pool.map(ask, people)
        together.wait()
        began = time.perf_counter()
        sizes = Counter(Counter(tables).values())
        print(f"{time.perf_counter() - began:.1f} s; tables, by how many they seat: {dict(sizes)}")


def watchers(server, options):
    """A move a second among four friends, with nobody watching and with a hundred, by turns."""
    audience = [Person(server.url, 1000 + number) for number in range(WATCHERS)]
    waits = {0: [], WATCHERS: []}
    with closing(Foursome(server.url, 0)) as table, ThreadPoolExecutor(WATCHERS) as pool:
        for count in [0, WATCHERS] * 3:
            over = Event()
            watching = [pool.submit(_watch, each, table, over) for each in audience[:count]]
            time.sleep(2 * WATCHERS_POLL_SECONDS)
            for _ in range(options.seconds):
                time.sleep(1)
                began = time.perf_counter()
                table.turn()
                waits[count].append(1000 * (time.perf_counter() - began))
                table.between_turns()
            over.set()
            for each in watching:
                each.result()
    for count, times in waits.items():
        median, slow = percentile(times, 50), percentile(times, 95)
        print(f"{count} watchers: median {median:.1f} ms, 95 % within {slow:.0f} ms")


def _watch(person, table, over):
    person.get("/")
    time.sleep(person.rng.uniform(0, WATCHERS_POLL_SECONDS))
    seq = 0
    while not over.wait(WATCHERS_POLL_SECONDS):
        answer = person.get(f"{table.people[0].path}watch/?seq={seq}", htmx=True)
        assert answer.status in {200, 204}, answer
        seq = next((tag["data-seq"] for tag in tags(answer.text, "data-table")), seq)
