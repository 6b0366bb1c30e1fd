"""How the arena scales with processes, and what it holds in memory. Run it on a quiet machine.

python tests/benchmarks/arena.py [scaling] [memory]
"""

import resource
import statistics
import subprocess
import sys
import time

from bluffstopp import Rules
from bluffstopp.arena import tournament
from bluffstopp.bots import CountingBot, HonestBot
from bluffstopp.variants import HandSize

GAMES, ROUNDS = 1500, 3


def broken(*, seed):
    raise RuntimeError(f"this bot always fails, here with seed {seed}")


def timed(workers):
    """Games a second, with the start of the workers included, and the result."""
    start = time.perf_counter()
    if workers == 1:
        result = tournament([CountingBot] * 3, games=GAMES, seed=1)
    else:
        result = tournament([CountingBot] * 3, games=GAMES, seed=1, workers=workers)
    return GAMES / (time.perf_counter() - start), result


def scaling():
    ratios = []
    for _ in range(ROUNDS):
        (one, alone), (two, shared) = timed(1), timed(2)
        assert alone == shared
        ratios.append(two / one)
        print(f"one process {one:.1f} games/s, two {two:.1f} games/s: {ratios[-1]:.2f} times")
    print(f"Two processes give {statistics.median(ratios):.2f} times the games a second of one.")


def peak(kind, games):
    """Runs in a fresh process. The games are short, since it is their number that matters."""
    bots = [HonestBot, broken if kind == "failing" else HonestBot]
    rules = Rules(HandSize(1))
    result = tournament(bots, rules=rules, games=games, seed=1, keep_going=True, workers=2)
    assert (result.failed if kind == "failing" else sum(result.wins)) == games
    unit = 2**20 if sys.platform == "darwin" else 2**10
    main, worker = (
        resource.getrusage(who).ru_maxrss / unit
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{games:>7,} {kind} games: main process {main:.1f} MB, largest worker {worker:.1f} MB")


def memory():
    for kind in ("finished", "failing"):
        for games in (10_000, 100_000):
            subprocess.run([sys.executable, "-P", __file__, "peak", kind, str(games)], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["peak"]:
        peak(sys.argv[2], int(sys.argv[3]))
    else:
        for part in sys.argv[1:] or ["scaling", "memory"]:
            {"scaling": scaling, "memory": memory}[part]()
