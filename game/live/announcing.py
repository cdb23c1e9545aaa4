"""Tells a match's listeners that it has a new `seq`, or that someone has spoken."""

import asyncio
import logging
from functools import partial

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

# The longest that a move's answer waits for a Redis that has stopped answering.
PATIENCE_SECONDS = 0.5


def group(match_id: str) -> str:
    return f"match.{match_id}"


def announce(match_id: str, seq: int) -> None:
    transaction.on_commit(partial(_tell, match_id, {"type": "match.changed", "seq": seq}))


def announce_talk(match_id: str) -> None:
    transaction.on_commit(partial(_tell, match_id, {"type": "match.talked"}))


def _tell(match_id: str, message: dict[str, object]) -> None:
    try:
        async_to_sync(_send)(match_id, message)
    except Exception as error:
        # The change is saved, and tables that hear nothing have it from the sweep.
        logger.warning("Live tables were not told of a move: %r", error)


async def _send(match_id: str, message: dict[str, object]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await get_channel_layer().group_send(group(match_id), message)
