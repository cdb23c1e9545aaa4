"""Tells a match's listeners its new `seq`, and nothing else."""

import asyncio
import logging
from functools import partial

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, InMemoryChannelLayer, get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

# The longest that a move's answer waits for a Redis that has stopped answering.
PATIENCE_SECONDS = 0.5


def group(match_id: str) -> str:
    return f"match.{match_id}"


def announce(match_id: str, seq: int) -> None:
    transaction.on_commit(partial(_announce_now, match_id, seq))


def _announce_now(match_id: str, seq: int) -> None:
    layer = get_channel_layer()
    if isinstance(layer, InMemoryChannelLayer) and group(match_id) not in layer.groups:
        return
    try:
        async_to_sync(_send)(layer, match_id, seq)
    except Exception as error:
        # The move is saved, and tables that hear nothing find it by asking.
        logger.warning("Live tables were not told of a move: %r", error)


async def _send(layer: BaseChannelLayer, match_id: str, seq: int) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await layer.group_send(group(match_id), {"type": "match.changed", "seq": seq})
