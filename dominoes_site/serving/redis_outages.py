"""While Redis is away, sockets are refused and tables poll. Imported only if REDIS_URL is set."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from game.live.announcing import PATIENCE_SECONDS

logger = logging.getLogger(__name__)


def closed_without_redis(sockets: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        try:
            # Asked first, since a subscription has no time limit, and a failed one is never freed.
            async with asyncio.timeout(PATIENCE_SECONDS):
                await get_channel_layer().group_send("nobody", {})
            await sockets(scope, receive, send)
        except (RedisError, TimeoutError) as error:
            logger.warning("A table will poll, because Redis does not answer: %r", error)
            # How hosts say that the socket is closed already.
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close"})

    return application


def _in_one_line(record: logging.LogRecord) -> bool:
    """The channel layer logs a whole traceback for every second of an outage."""
    if record.exc_info and isinstance(error := record.exc_info[1], RedisError):
        record.msg, record.args, record.exc_info = "Redis does not answer: %r", (error,), None
    return True


logging.getLogger("channels_redis.pubsub").addFilter(_in_one_line)
