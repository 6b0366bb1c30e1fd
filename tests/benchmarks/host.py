"""Whether one process keeps many tables of bots at the default pace.

    python tests/benchmarks/host.py [TABLES] [SECONDS]

Each table has four CountingBots and a reader for each seat, and deals again when its game ends.
All tables start at once, which is the worst case.
"""

import asyncio
import contextlib
import itertools
import statistics
import sys
import time

from bluffstopp import Passed, Played, TurnStarted
from bluffstopp.bots import CountingBot
from bluffstopp.host import Host, Pace
from bluffstopp.table import Table

PLAYERS = 4


async def read(host, seat):
    async for _ in host.updates(seat):
        pass


async def time_turns(host, gaps):
    """Note the time from the start of each turn to its move, which should be one `Pace.bot`."""
    started_at = None
    async for update in host.updates(None):
        now = time.monotonic()
        kinds = {type(event) for event in update.events}
        if started_at is not None and kinds & {Passed, Played}:
            gaps.append(now - started_at)
            started_at = None
        if TurnStarted in kinds:
            started_at = now


async def keep_playing(number, gaps):
    for seed in itertools.count(1000 * number):
        table = Table([CountingBot(seed=seed + seat) for seat in range(PLAYERS)], seed=seed)
        host = Host(table)
        readers = [read(host, seat) for seat in range(PLAYERS)]
        await asyncio.gather(host.run(), time_turns(host, gaps), *readers)


async def measure(tables, seconds):
    gaps, start = [], time.process_time()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*(keep_playing(number, gaps) for number in range(tables)))
    load = (time.process_time() - start) / seconds
    late = [1000 * (gap - Pace().bot) for gap in gaps]
    print(
        f"{tables} tables: {len(late)} moves, late by {statistics.median(late):.0f} ms (median) "
        f"and {max(late):.0f} ms (most), {load:.0%} of a core"
    )


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 200
    seconds = float(sys.argv[2]) if sys.argv[2:] else 60
    asyncio.run(measure(tables, seconds))
