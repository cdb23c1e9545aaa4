"""Any address of Redis is understood, and its absence costs only speed."""

import signal

import pytest
from websockets.exceptions import InvalidStatus

from tests.hosts.player import Player
from tests.hosts.test_hosts import assert_socket_tells_of_a_move
from tests.servers import COMMANDS, Server

pytestmark = pytest.mark.servers


def test_a_password_with_a_comma_and_a_semicolon(on_sqlite):
    count = "from django.core.cache import cache; cache.add('n', 0); print(cache.incr('n'))"
    with Server(f"{COMMANDS['redis']} --requirepass a,b;c") as redis:
        url = f"redis://:a,b;c@127.0.0.1:{redis.port}"
        counts = [on_sqlite.dominoes("shell", "-v0", "-c", count, REDIS_URL=url) for _ in "ab"]
    assert counts == ["1\n", "2\n"]


@pytest.mark.parametrize("host", ["serve", "uvicorn"])
def test_without_redis_a_socket_is_refused_in_one_line(on_sqlite, host):
    def assert_refused():
        before = server.log
        with pytest.raises(InvalidStatus, match="403"):
            player.socket()
        assert server.log.removeprefix(before).count("A table will poll") == 1

    redis = Server("redis")
    with on_sqlite.server(host, REDIS_URL=f"redis://127.0.0.1:{redis.port}") as server:
        player = Player(server.url).start()
        assert_refused()
        with redis:
            assert_socket_tells_of_a_move(player)
            with player.socket() as socket:
                socket.recv(30)
                redis.process.send_signal(signal.SIGSTOP)
                try:
                    assert_refused()
                finally:
                    redis.kill()
                assert_refused()
        assert player.start().move("resign").phase == "match-over"
        with redis:
            assert_socket_tells_of_a_move(player)
    assert "Traceback" not in server.log
