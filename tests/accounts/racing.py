"""Two requests at once, with the second let in before each query of the first in turn."""

import copy
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

from django.db import connection

from tests.visitor import Visitor


class Race:
    def __init__(self, before_query):
        self.queries_to_go, self.overtaking = before_query, None

    def run(self, first, second):
        """Both answers. `second` runs until it ends, or has to wait for a lock of `first`."""

        def on_its_own_connection():
            try:
                return second()
            finally:
                connection.close()

        def let_in(execute, sql, params, many, context):
            # Nothing overtakes a transaction of SQLite's.
            if connection.vendor != "sqlite" or not connection.has_turn:
                self.queries_to_go -= 1
                if self.queries_to_go == -1:
                    self.overtaking = pool.submit(on_its_own_connection)
                    while wait([self.overtaking], 0.01).not_done and not holding_someone_up():
                        pass
            return execute(sql, params, many, context)

        with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(let_in):
            answer = first()
        return answer, self.overtaking.result() if self.overtaking else second()


def holding_someone_up():
    if connection.vendor == "sqlite":
        return False
    blocked = (
        "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )
    return connection.connection.execute(blocked).fetchone()


def races():
    for before_query in count():
        race = Race(before_query)
        yield race
        if race.overtaking is None:
            return


def other_tab(visitor):
    tab = Visitor(enforce_csrf_checks=visitor.handler.enforce_csrf_checks)
    tab.cookies = copy.deepcopy(visitor.cookies)
    return tab
