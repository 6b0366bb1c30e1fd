"""How strong and how quick ExpertBot is, and whether the bots' games end.

    python tests/benchmarks/expert.py [targets] [sparring] [crowds] [drop] [finish] [speed]

Each part prints a table of docs/expert.md. Unfinished games count as lost.
"""

import argparse
import itertools
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bluffstopp import hookimpl
from bluffstopp.arena import tournament
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot, RandomBot

from bots.games import rules_of
from bots.sparring import DROP_STYLES, STYLES

SEED = 20_000_003  # Keep it out of tuning.
RULES = ["", "three-card-penalty", "penalty-counts:bluff=3,wrong_challenge=2 clear-pile"]


def play(bots, rules, games, pool):
    result = tournament(bots, rules=rules_of(rules), games=games, seed=SEED, executor=pool)
    if result.failed or result.stopped:
        sys.exit(f"the run is incomplete: {result.stopped or result.failures[0]}")
    return result


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def win_rates(opponents, rule_sets, games, pool):
    row(f"Against ({games} games)", *(rules or "base" for rules in rule_sets), "Unfinished")
    for name, bots in opponents.items():
        results = [play([ExpertBot, *bots], rules, games, pool) for rules in rule_sets]
        rates = [f"{result.wins[0] / games:.1%}" for result in results]
        row(name, *rates, str(sum(result.unfinished for result in results)))


def targets(pool):
    bots = {bot.__name__: [bot] for bot in (RandomBot, HonestBot, CountingBot)}
    win_rates(bots, RULES, 2000, pool)
    win_rates({"three CountingBots": [CountingBot] * 3}, RULES[:1], 2000, pool)


def sparring(pool):
    win_rates({name: [style] for name, style in STYLES.items()}, RULES, 100, pool)


def crowds(pool):
    names = ["never bluffs", "claims cards that it holds", "adaptive"]
    win_rates({"; ".join(names): [STYLES[name] for name in names]}, RULES, 100, pool)


def drop(pool):
    styles = {name: [style] for name, style in DROP_STYLES.items()}
    win_rates(styles, ["drop", "drop:notice=0"], 100, pool)


def finish(pool):
    row("Finished within 2,000 steps", *(rules or "base" for rules in RULES))
    pairs = itertools.combinations_with_replacement([HonestBot, CountingBot], 2)
    tables = [(bots, 200) for bots in [*pairs, [HonestBot] * 4, [CountingBot] * 4]]
    for bots, games in [*tables, ([ExpertBot] * 2, 50), ([ExpertBot] * 4, 16)]:
        shares = [1 - play(bots, rules, games, pool).unfinished / games for rules in RULES]
        names = ", ".join(bot.name for bot in bots)
        row(f"{names} ({games} games)", *(f"{share:.1%}" for share in shares))


def speed(pool):
    """Processor time for each decision, with that of the events before it."""
    costs = []

    class Timed(ExpertBot):
        spent = 0.0

        @hookimpl
        def observe(self, event):
            start = time.process_time()
            super().observe(event)
            self.spent += time.process_time() - start

        @hookimpl
        def choose_action(self, view):
            start = time.process_time()
            action = super().choose_action(view)
            costs.append((view.turn_number, self.spent + time.process_time() - start))
            self.spent = 0.0
            return action

    row("Milliseconds a decision", "Mean", "Turns 1 to 50", "Later")
    for others in ([CountingBot], [Timed], [CountingBot] * 3, [Timed] * 3):
        costs.clear()
        play([Timed, *others], "", 8 if others == [Timed] * 3 else 60, None)
        parts = [
            [cost for turn, cost in costs if first <= turn <= last]
            for first, last in [(1, 10**6), (1, 50), (51, 10**6)]
        ]
        means = [f"{1000 * statistics.mean(part):.1f}" if part else "-" for part in parts]
        row("against " + ", ".join(bot.name for bot in others), *means)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (targets, sparring, crowds, drop, finish, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all unless given")
    parser.add_argument("--workers", type=int, help="processes; one for each core unless given")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    with ProcessPoolExecutor(args.workers) as pool:
        for name in args.parts or parts:
            parts[name](pool)
            print()
