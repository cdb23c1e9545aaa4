"""The channel layer's edges. test_workers.py has it between real workers."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync

from dominoes_site.serving.channel_layer import MachineChannelLayer


def run(scenario):
    """In a thread, because Playwright may be running an event loop in this one."""
    with ThreadPoolExecutor(1) as own_loop:
        return own_loop.submit(asyncio.run, asyncio.wait_for(scenario, 30)).result()


async def member(layer, group):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return channel


def test_a_group_hears_its_own_news_from_any_thread_until_it_leaves():
    async def scenario(layer):
        channel = await member(layer, "ours")
        await layer.group_send("theirs", {"seq": 1})
        await asyncio.to_thread(async_to_sync(layer.group_send), "ours", {"seq": 2})
        await layer.group_discard("ours", channel)
        await layer.group_send("ours", {"seq": 3})
        await layer.group_add("ours", channel)
        await layer.group_send("ours", {"seq": 4})
        return [await layer.receive(channel) for _ in range(2)]

    assert run(scenario(MachineChannelLayer())) == [{"seq": 2}, {"seq": 4}]


def test_a_consumer_that_fails_leaves_nothing_behind():
    async def consumer():
        await member(layer, "ours")
        raise ZeroDivisionError

    layer = MachineChannelLayer()
    with pytest.raises(ZeroDivisionError):
        run(consumer())
    assert (layer.channels, layer.groups) == ({}, {})


def test_a_slow_reader_keeps_the_latest_and_a_stuck_worker_holds_up_nobody():
    async def scenario(layer):
        layer.join(stuck, [stuck])  # nothing reads the other end
        channel = await member(layer, "ours")
        for seq in range(2000):
            await layer.group_send("ours", {"seq": seq})
        return [await layer.receive(channel) for _ in range(2)]

    unread, stuck = socket.socketpair(type=socket.SOCK_DGRAM)
    with unread, stuck:
        stuck.setblocking(False)
        layer = MachineChannelLayer(capacity=2)
        assert run(scenario(layer)) == [{"seq": 1998}, {"seq": 1999}]
