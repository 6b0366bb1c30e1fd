"""Train an agent against RandomBot with REINFORCE, in numpy alone, and then measure it.

    python examples/train_agent.py [EPISODES]

The policy is a softmax over the legal actions. An action's score is linear in what kind of action
it is, times what the observation says of the situation. All weights start at zero, where the
agent plays exactly like RandomBot.
"""

import functools
import sys

import numpy as np
from numpy.typing import NDArray

from bluffstopp import DECK, Accept, Action, Challenge, Pass, Play
from bluffstopp.arena import Result, tournament
from bluffstopp.bots import RandomBot
from bluffstopp.rl import Observation, PolicyBot, env

Array = NDArray[np.float64]

BATCH = 8  # Games for each update.
LEARNING_RATE = 0.15
DISCOUNT = 0.8

game = env(players=2, max_steps=200)
PARTS = game.layout


def traits(action: Action) -> list[float]:
    if not isinstance(action, Play):
        return [0, 0, 0, 0, *(isinstance(action, kind) for kind in (Pass, Accept, Challenge))]
    card, claim = ((c.rank or 15) / 8 - 1 for c in (action.card, action.claim))
    return [action.card == action.claim, action.card != action.claim, card, claim, 0, 0, 0]


TRAITS = np.array(
    [traits(game.decode("player_0", n)) for n in range(game.action_space("player_0").n)]
)


def situation(observation: Observation) -> Array:
    numbers = observation["observation"]
    to_beat, sizes = numbers[PARTS["to_beat"]], numbers[PARTS["hand_sizes"]] * len(DECK)
    is_known_false = to_beat @ (numbers[PARTS["hand"]] + numbers[PARTS["in_pile"]])
    return np.array([1, is_known_false, 1 / (1 + sizes[0]), 1 / (1 + sizes[1])])


def choose(
    weights: Array, observation: Observation, luck: np.random.Generator
) -> tuple[int, Array]:
    """An action, and the gradient of the logarithm of its probability."""
    legal, context = np.flatnonzero(observation["action_mask"]), situation(observation)
    options = TRAITS[legal]
    scores = options @ (weights @ context)
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    pick = luck.choice(len(legal), p=chances)
    return int(legal[pick]), np.outer(options[pick] - chances @ options, context)


def episode(weights: Array, me: str, luck: np.random.Generator) -> tuple[list[Array], list[float]]:
    """Play one game. Returns each decision's gradient, and the discounted return that followed."""
    game.reset()
    opponent = RandomBot(seed=int(luck.integers(2**32)))
    gradients, scores = [], []
    for agent in game.agent_iter():
        observation, reward, terminated, truncated, _ = game.last(observe=agent == me)
        if agent == me:
            # A win is rare at first, so a lead in cards is rewarded on the way.
            mine, theirs = observation["observation"][PARTS["hand_sizes"]] * len(DECK)
            scores.append(theirs - mine + 10 * reward)
        if terminated or truncated:
            game.step(None)
        elif agent == me:
            action, gradient = choose(weights, observation, luck)
            gradients.append(gradient)
            game.step(action)
        else:
            game.step(game.encode(opponent.choose_action(game.view(agent))))
    returns = [0.0]
    for gain in np.diff(scores)[::-1]:
        returns.append(gain + DISCOUNT * returns[-1])
    return gradients, returns[:0:-1]


def train(episodes: int, seed: int = 0) -> Array:
    luck = np.random.default_rng(seed)
    game.reset(seed=seed)
    weights = np.zeros((TRAITS.shape[1], len(situation(game.observe("player_0")))))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for update in range(1, episodes // BATCH + 1):
        batch = [episode(weights, f"player_{n % 2}", luck) for n in range(BATCH)]
        gradients, returns = (np.concatenate(column) for column in zip(*batch, strict=True))
        step = np.tensordot(returns - returns.mean(), gradients, 1) / len(returns)
        # Adam.
        mean += 0.1 * (step - mean)
        square += 0.01 * (step**2 - square)
        scale = np.sqrt(square / (1 - 0.99**update)) + 1e-8
        weights += LEARNING_RATE * mean / (1 - 0.9**update) / scale
    return weights


def agent(weights: Array, *, seed: int) -> PolicyBot:
    luck = np.random.default_rng(seed)
    return PolicyBot(lambda observation: choose(weights, observation, luck)[0])


def measure(weights: Array, games: int) -> Result:
    """Games that the training never saw, from both seats."""
    return tournament([functools.partial(agent, weights), RandomBot], games=games, seed=1)


def report(title: str, result: Result) -> None:
    rate = result.statistics.win_rates[0]
    assert rate is not None, result
    print(
        f"{title}: won {rate.value:.1%} of {result.games} games [{rate.low:.1%}, {rate.high:.1%}], "
        f"lost {result.wins[1]}, left {result.unfinished} unfinished"
    )


if __name__ == "__main__":
    weights = train(int(sys.argv[1]) if len(sys.argv) > 1 else 1200)
    report("Untrained", measure(np.zeros_like(weights), 100))
    report("Trained", measure(weights, 1000))
