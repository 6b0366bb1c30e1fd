"""This checkout beside another, in processor time, as ratios of paired runs.

    git worktree add ../released c724f5c
    python tests/benchmarks/against.py ../released [WORKLOAD ...]

Each checkout runs in a process of its own, and they take turns, so drift hits both alike.
"""

import contextlib
import io
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bluffstopp import apply, legal_actions, load_rules, new_game, view_for
from bluffstopp.arena import tournament
from bluffstopp.bots import CountingBot, ExpertBot, RandomBot
from bluffstopp.frontends import menu
from bluffstopp.table import Table

PLAYERS, ROUNDS = 4, 15
GAME_STEPS = 200  # Random players seldom finish, so without a cap the deal would hardly count.
THREE = ("three-card-penalty", "penalty-counts:bluff=4", "drop")

# A workload sets up, and returns a function that does the work and says how many units it did.


def steps(seed, specs=(), through_view=False):
    rules, rng = load_rules(*specs), random.Random(seed)

    def work():
        done = 0
        while done < (3000 if specs else 10_000):
            state = new_game(PLAYERS, rules=rules, seed=rng.getrandbits(64))
            for _ in range(GAME_STEPS):
                if not state.to_act:
                    break
                seat = state.to_act[0]
                legal = (
                    view_for(state, seat).legal_actions
                    if through_view
                    else legal_actions(state, seat)
                )
                state, done = apply(state, rng.choice(legal)), done + 1
        return done

    return work


def arena(seed, specs=()):
    rules = load_rules(*specs)
    return lambda: tournament([CountingBot] * PLAYERS, rules=rules, games=16, seed=seed).games


def experts(seed):
    rules = load_rules("drop")  # Two checkouts play different games, so few games would mislead.
    return lambda: tournament([ExpertBot] * 3, rules=rules, games=24, seed=seed).games


def menus(seed):
    rules = load_rules("rank-claims", "several-cards", "free-opening")
    deals = range(200 * seed, 200 * (seed + 1))
    views = [view_for(new_game(PLAYERS, rules=rules, seed=deal), 0) for deal in deals]
    return lambda: len([menu(view) for view in views])


def aec_steps(game, seed):
    def work():
        rng, done = random.Random(seed), 0
        while done < 2000:
            game.reset(seed=rng.getrandbits(30))
            for _ in game.agent_iter(GAME_STEPS):
                seen, _, terminated, truncated, _ = game.last()
                if terminated or truncated:
                    break
                game.step(int(rng.choice(seen["action_mask"].nonzero()[0])))
                done += 1
        return done

    return work


def rl(seed, specs=()):
    from bluffstopp.rl import env

    return aec_steps(env(PLAYERS, load_rules(*specs)), seed)


def resume(seed, experts_answer=False):
    for deal in itertools.count(1000 * seed):  # The first game with a play due after 200 actions.
        table = Table([RandomBot(seed=deal + seat) for seat in range(PLAYERS)], seed=deal)
        table.run(200)
        if view_for(table.state, table.state.on_turn).claims:
            break
    record, person = table.record, table.state.on_turn

    def work():
        seats = [None if seat == person else ExpertBot(seed=seat) for seat in range(PLAYERS)]
        resumed = Table.resume(record, seats)
        resumed.run()
        if experts_answer:
            view = resumed.seat(person).view()
            resumed.seat(person).submit(view.legal_actions[0], turn_number=view.turn_number)
            for seat in set(range(PLAYERS)) - {person}:
                seats[seat].choose_action(resumed.seat(seat).view())
        return 1

    return work


def saving(seed):
    from bluffstopp._cli import main

    def work():
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
            game = ["--watch", "--bot", "random", "--rule", "decks:count=8", "--seed", str(seed)]
            main(["play", *game, "--rule", "hand-size:cards=100", "--save", f"{folder}/game.json"])
        return 2000

    return work


WORKLOADS = {
    "step": steps,
    "step-variants": lambda seed: steps(seed, THREE),
    "view-variants": lambda seed: steps(seed, THREE, through_view=True),
    "arena": arena,
    "arena-drop": lambda seed: arena(seed, ["drop"]),
    "experts": experts,
    "menu": menus,
    "rl": rl,
    "rl-drop": lambda seed: rl(seed, ["drop"]),
    "resume": resume,
    "resume-answers": lambda seed: resume(seed, experts_answer=True),
    "save": saving,
}


def rate(work):
    start = time.process_time()
    return work() / (time.process_time() - start)


def serve():
    sys.stdin.reconfigure(errors="replace")  # The `play` of 0.1.0 fails at this after a read.
    for line in sys.stdin:
        name, seed = line.split()
        print(rate(WORKLOADS[name](int(seed))), flush=True)


def start(checkout):
    env = os.environ | {"PYTHONPATH": str(Path(checkout, "src").resolve())}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, __file__, "--serve"], env=env, **pipes)


def ask(process, name, seed):
    print(name, seed, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other, *names):
    with start(Path(__file__).parents[2]) as ours, start(other) as theirs:
        for name in names or WORKLOADS:
            seeds = range(2 if name == "save" else ROUNDS + 1)
            # The first round only warms up.
            pairs = [(ask(ours, name, seed), ask(theirs, name, seed)) for seed in seeds][1:]
            here, there = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(one / other for one, other in pairs)
            print(
                f"{name:16}{here:12,.1f}/s against{there:12,.1f}/s {ratio:7.2f} times", flush=True
            )


if __name__ == "__main__":
    serve() if sys.argv[1] == "--serve" else main(*sys.argv[1:])
