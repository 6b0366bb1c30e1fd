"""How strong and how quick ExpertBot is, and whether its games end.

    python tests/benchmarks/expert.py [PART ...]

Each part prints figures of docs/expert.md. Unfinished games count as lost.
"""

import argparse
import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.insert(0, str(Path(__file__).parents[2] / "examples/rules"))

import attrs

from bluffstopp import CoreAction, Hand, Phase, Play, hookimpl, load_rules
from bluffstopp.arena import tournament
from bluffstopp.bots import CardTracker, CountingBot, ExpertBot, HonestBot, RandomBot
from bluffstopp.table import Table

from bots.dials import DIALS, DialBot
from bots.strangers import SEVERAL_DEALS, STRANGERS
from cookbook import COOKBOOK, PLUGINS

SEED = 30_000_001  # Keep it out of tuning.


def rules_of(text):
    return load_rules(*text.split(), plugins=PLUGINS + STRANGERS + SEVERAL_DEALS)


def play(bots, rules, games, pool):
    return tournament(bots, rules=rules_of(rules), games=games, seed=SEED, executor=pool)


def report(label, bots, rules, games, pool):
    games = min(games, args.games)
    result = play(bots, rules, games, pool)
    print(f"{label}: won {result.wins[0]} of {games}, {result.unfinished} unfinished", flush=True)


def counting(pool):
    for rules in ("", "three-card-penalty", "drop", "next-player-leads"):
        report(rules or "base game", [ExpertBot, CountingBot], rules, 200, pool)
    report("three CountingBots", [ExpertBot, *[CountingBot] * 3], "", 400, pool)


def skill(pool):
    for level in (0, 0.25, 0.5, 0.75):
        report(f"skill {level}", [partial(ExpertBot, skill=level), CountingBot], "", 200, pool)


def partners_win(game):
    """Two experts sit opposite each other. The arena would move them apart."""
    bots = [(ExpertBot, CountingBot)[(seat + game) % 2](seed=game + seat) for seat in range(4)]
    table = Table(bots, rules=rules_of("partners"), seed=SEED + game)
    table.run(2000)
    return table.state.outcome is not None and game % 2 in table.state.outcome.winners


def cookbook(pool):
    for name in COOKBOOK:
        if name == "partners":
            games = min(100, args.games)
            print(f"partners: won {sum(pool.map(partners_win, range(games)))} of {games}")
        else:
            report(name, [ExpertBot, CountingBot], name, 100, pool)


def variants(pool):
    for rules in ("rank-claims", "several-cards", "deal-all", "rank-claims several-cards"):
        report(rules, [ExpertBot, CountingBot], rules, 100, pool)


def strangers(pool):
    mixed = [f"{name} several-cards" for name in ("adjacent", "countdown", "suit-in-mind")]
    for rules in (*(rule.name for rule in STRANGERS), *mixed):
        report(rules, [ExpertBot, CountingBot], rules, 100, pool)


def deals(pool):
    for rules in ("match", "liars-deck", *(rule.name for rule in SEVERAL_DEALS)):
        report(rules, [ExpertBot, CountingBot], rules, 100, pool)


def exposed_claims(rules, game):
    """Among three experts: the plays, and those that a spectator can prove false needlessly."""
    table = Table(
        [ExpertBot(seed=game + s) for s in range(3)], rules=rules_of(rules), seed=SEED + game
    )
    spectator = table.seat(None)
    tracker, told = CardTracker(spectator.view()), 0
    plays = exposed = 0
    while table.state.to_act and len(table.record.actions) < 2000:
        for event in spectator.events(told):
            tracker.observe(event)
            told += 1
        view = table.seat(table.state.on_turn).view()
        possible = {claim for claim in view.claims if Hand(view.seat) in tracker.places(claim)}
        has_choice = bool(possible) or not all(isinstance(a, Play) for a in view.legal_actions)
        table.run(1)
        if isinstance(action := table.record.actions[-1], Play):
            plays += 1
            exposed += has_choice and action.claim not in possible
    return plays, exposed


def exposed(pool):
    for rules in ("", "three-card-penalty"):
        plays, false = map(
            sum, zip(*pool.map(partial(exposed_claims, rules), range(40)), strict=True)
        )
        print(f"{rules or 'base game'}: {false} of {plays} plays were provably false", flush=True)


class Abstainer(ExpertBot):
    """An expert that treats a rule's actions as CountingBot does."""

    name = "abstainer"

    @hookimpl
    def choose_action(self, view):
        if view.phase is Phase.CHOICE:
            return CountingBot(seed=view.turn_number).choose_action(view)
        core = tuple(action for action in view.legal_actions if isinstance(action, CoreAction))
        return super().choose_action(attrs.evolve(view, legal_actions=core))

    @hookimpl
    def interject(self, view):
        return None


def actions(pool):
    for name in ("last-card", "winner-sets-penalty", "sneak"):
        report(f"{name}, with its actions or without", [ExpertBot, Abstainer], name, 100, pool)


def random_dials(rng):
    return DialBot([rng.random() for _ in DIALS], seed=rng.getrandbits(30))


class Moody(DialBot):
    """Now and then it turns all its dials anew."""

    @hookimpl
    def choose_action(self, view):
        if self.rng.random() < 0.15:
            self.dials = {dial: self.rng.random() ** 2 for dial in DIALS}
        return super().choose_action(view)


def stranger(rng):
    """An opponent of a kind that played no part in fitting the chance of a bluff."""
    moody = partial(Moody, [rng.random() ** 2 for _ in DIALS])
    kind = rng.choice([moody, RandomBot, HonestBot, partial(ExpertBot, skill=0.5)])
    return kind(seed=rng.getrandbits(30))


def forecasts(opponent, game):
    """The expert's chance of a bluff, and the truth, for the first ten claims of an opponent."""
    found = []

    class Forecaster(ExpertBot):
        @hookimpl
        def choose_action(self, view):
            if view.phase is Phase.WINDOW and len(found) < 10:
                is_bluff = table.state.pile[-1] != view.to_beat
                found.append((self.evaluate(view).bluff, is_bluff))
            return super().choose_action(view)

    table = Table([Forecaster(seed=game), opponent(random.Random(SEED + game))], seed=SEED + game)
    table.run(200)
    return found


def calibration(pool):
    for opponent in (random_dials, stranger):
        games = pool.map(partial(forecasts, opponent), range(400))
        found = [pair for pairs in games for pair in pairs]
        for fifth in range(5):
            pairs = [pair for pair in found if min(4, int(pair[0] * 5)) == fifth]
            said, was = map(statistics.mean, zip(*pairs, strict=True))
            print(f"{opponent.__name__}: said {said:.0%}, was {was:.0%}, of {len(pairs)}")


def steps_among_experts(rules, players, game):
    bots = [ExpertBot(seed=game + seat) for seat in range(players)]
    table = Table(bots, rules=rules_of(rules), seed=SEED + game)
    table.run(2000)
    return len(table.record.actions)


def finish(pool):
    tables = [("", 2, 200), ("", 4, 20), ("i-doubt-it", 4, 40), ("led-suit", 4, 40)]
    tables += [(rule.name, 4, 20) for rule in SEVERAL_DEALS]
    for rules, players, games in tables:
        steps = list(pool.map(partial(steps_among_experts, rules, players), range(games)))
        ended, median = sum(count < 2000 for count in steps), statistics.median(steps)
        print(
            f"{players} experts {rules}: {ended} of {games} finished, median {median}", flush=True
        )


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
            costs.append(self.spent + time.process_time() - start)
            self.spent = 0.0
            return action

    for opponents in (1, 3):
        costs.clear()
        play([Timed, *[CountingBot] * opponents], "", 40, None)
        print(f"{opponents + 1} players: {1000 * statistics.mean(costs):.1f} ms a decision")


if __name__ == "__main__":
    every = (counting, skill, cookbook, variants, strangers, deals, actions)
    every += (exposed, calibration, finish, speed)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all unless given")
    parser.add_argument("--workers", type=int, help="processes; one for each core unless given")
    parser.add_argument("--games", type=int, default=400, help="the most for one line of wins")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    with ProcessPoolExecutor(args.workers) as pool:
        for name in args.parts or parts:
            parts[name](pool)
            print(flush=True)
