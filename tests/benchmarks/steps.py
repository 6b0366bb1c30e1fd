"""Steps a second beside other engines, as ratios in one run.

A step is: list the legal actions, pick one at random, apply it. Four players, deals included.

    pip install ".[rl]" rlcard open_spiel pygame-ce
    python tests/benchmarks/steps.py
"""

import random
import statistics
import time

import pyspiel
from against import aec_steps, rate, rl
from pettingzoo.classic import leduc_holdem_v4, texas_holdem_v4
from rlcard.games.uno.game import UnoGame

from bluffstopp import Rules, apply, legal_actions, load_rules, new_game

PLAYERS = 4
STEPS = 20_000
ROUNDS = 9
# Random players seldom finish, so without a cap the deal would hardly be measured.
GAME_STEPS = 200


def bluffstopp(rules):
    def game(rng):
        state = new_game(PLAYERS, rules=rules, seed=rng.getrandbits(64))
        steps = 0
        while state.to_act and steps < GAME_STEPS:
            state = apply(state, rng.choice(legal_actions(state, state.to_act[0])))
            steps += 1
        return steps

    return game


def uno():
    table = UnoGame(num_players=PLAYERS)
    table.np_random.seed(1)

    def game(rng):
        table.init_game()
        steps = 0
        while not table.is_over() and steps < GAME_STEPS:
            table.step(rng.choice(table.get_legal_actions()))
            steps += 1
        return steps

    return game


def crazy_eights():
    rules = pyspiel.load_game("crazy_eights", {"players": PLAYERS})

    def game(rng):
        state = rules.new_initial_state()
        steps = 0
        while not state.is_terminal() and steps < GAME_STEPS:
            steps += not state.is_chance_node()  # Dealing and drawing take time but are no steps.
            state = state.child(rng.choice(state.legal_actions()))
        return steps

    return game


def steps_a_second(game, seed):
    rng, steps, start = random.Random(seed), 0, time.process_time()
    while steps < STEPS:
        steps += game(rng)
    return steps / (time.process_time() - start)


def main():
    three = load_rules("three-card-penalty", "penalty-counts:bluff=4", "drop")
    engines = {
        "RLCard Uno": uno(),
        "bluffstopp, base game": bluffstopp(Rules()),
        "bluffstopp, three variants": bluffstopp(three),
        "OpenSpiel crazy_eights": crazy_eights(),
    }
    rounds = [
        {name: steps_a_second(game, seed) for name, game in engines.items()}
        for seed in range(ROUNDS)
    ]
    for name in engines:
        speed = statistics.median(speeds[name] for speeds in rounds)
        ratio = statistics.median(speeds[name] / speeds["RLCard Uno"] for speeds in rounds)
        print(f"{name:28}{speed:10,.0f} steps/s {ratio:6.2f} x Uno")
    environments = {
        "PettingZoo leduc_holdem": lambda seed: aec_steps(leduc_holdem_v4.env(), seed),
        "PettingZoo texas_holdem": lambda seed: aec_steps(texas_holdem_v4.env(), seed),
        "bluffstopp.rl, base game": rl,
        "bluffstopp.rl, drop": lambda seed: rl(seed, ["drop"]),
    }
    rounds = [{name: rate(work(seed)) for name, work in environments.items()} for seed in range(5)]
    for name in environments:
        speed = statistics.median(speeds[name] for speeds in rounds)
        ratio = statistics.median(s[name] / s["PettingZoo leduc_holdem"] for s in rounds)
        print(f"{name:28}{speed:10,.0f} steps/s {ratio:6.2f} x leduc_holdem")


if __name__ == "__main__":
    main()
