"""Whether time and memory stay in step with the length of a game, as ratios in one run.

Two players always bluff and always challenge, so the game never ends.

    python tests/benchmarks/long_games.py
"""

import gc
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

from bluffstopp import Challenge, Phase, apply, hookimpl, legal_actions, new_game
from bluffstopp.codec import Record
from bluffstopp.table import Table

STEPS, CHUNK = 100_000, 1000


def stubborn(phase, seat, legal):
    if phase is Phase.WINDOW:
        return Challenge(seat)
    return next(play for play in legal if play.card != play.claim)


class Stubborn:
    @hookimpl
    def choose_action(self, view):
        return stubborn(view.phase, view.seat, view.legal_actions)


def engine():
    state = new_game(2, seed=1)
    while True:
        for _ in range(CHUNK):
            [seat] = state.to_act
            state = apply(state, stubborn(state.phase, seat, legal_actions(state, seat)))
        yield


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def late_over_early(measure):
    """The last tenth of the game over the first."""
    values = [measure() for _ in range(STEPS // CHUNK)]
    return statistics.median(values[-10:]) / statistics.median(values[:10])


def peak(work):
    tracemalloc.start()
    work()
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size


def loading(record, path):
    record.save(path)
    took = min(seconds(lambda: Record.load(path)) for _ in range(3))
    size = peak(lambda: Record.load(path))
    print(
        f"load {len(record.actions):>7,} actions: {path.stat().st_size / 1e6:.1f} MB file, "
        f"{took:.2f} s, {size / 1e6:.1f} MB at the peak"
    )
    return took, size


def main():
    game = engine()
    print(f"engine, time late/early   {late_over_early(lambda: seconds(game.__next__)):.2f}")
    game = engine()
    tracemalloc.start()
    held = []
    for chunks in (10, 90):
        for _ in range(chunks):
            next(game)
        gc.collect()  # It also empties the interpreter's own free lists.
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    print(f"engine, memory late/early {held[1] / held[0]:.2f} ({held[0]:,} and {held[1]:,} bytes)")
    table = Table([Stubborn(), Stubborn()], seed=1)
    took = late_over_early(lambda: seconds(lambda: table.run(CHUNK)))
    print(f"table, time late/early    {took:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        short, long = (
            loading(table.record.upto(n), Path(folder, "g")) for n in (STEPS // 10, STEPS)
        )
    print(
        f"ten times the actions: {long[0] / short[0]:.1f} x time, {long[1] / short[1]:.1f} x memory"
    )


if __name__ == "__main__":
    main()
