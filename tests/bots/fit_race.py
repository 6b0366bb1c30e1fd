"""Refits the weights of ExpertBot's race model: `python tests/bots/fit_race.py PLAYERS GAMES`.

It plays the bot against itself and the sparring styles, notes the race at each free lead, and
prints weights to paste into `bots/_expert/_win_chance.py`. Repeat until they settle. It needs
numpy.
"""

import random
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from bluffstopp import TurnStarted, hookimpl
from bluffstopp.bots import CountingBot, ExpertBot
from bluffstopp.bots._expert._win_chance import CROWD, DUEL, features
from bluffstopp.bots._expert._win_chance import power as power_of
from bluffstopp.table import Status, Table

from bots.games import rules_of
from bots.sparring import STYLES

RULES = ["", "three-card-penalty", "penalty-counts:bluff=3,wrong_challenge=2 clear-pile"]
HINDSIGHT = 0.7  # A position learns this much from what came later, and the rest from the next one.


class Recorder(ExpertBot):
    def __init__(self, *, seed):
        super().__init__(seed=seed)
        self.leads = []

    @hookimpl
    def observe(self, event):
        super().observe(event)
        if isinstance(event, TurnStarted) and event.to_beat is None:
            reader = self._up_to_date(self._start)._reader
            reader.cards.fit(reader.known.slots)
            powers = list(map(power_of, reader.ladder.card_rung))
            hands = [reader.cards_in(seat, powers) for seat in range(reader.known.players)]
            if hands[event.seat].size > 1:
                self.leads.append((hands, event.seat))


OPPONENTS = [CountingBot, *(STYLES[name] for name in ("never bluffs", "wary", "adaptive"))]
OPPONENTS += [Recorder] * 4


def play(players, luck):
    """For each recorder in one game: the winner, and every seat's features at every lead."""
    kinds = [Recorder, *luck.choices(OPPONENTS, k=players - 1)]
    bots = [kind(seed=luck.getrandbits(64)) for kind in kinds]
    rules, dealer = rules_of(luck.choice(RULES)), luck.randrange(players)
    table = Table(bots, rules=rules, dealer=dealer, seed=luck.getrandbits(64))
    if table.run(max_steps=200 * players) is not Status.OVER:
        return
    for bot in bots:
        rows = [
            [
                # The last terms soak up each style's skill, which is no part of the race.
                features(size, power / size, seat == leader, rivals(hands, size))
                + tuple(kinds[seat] is kind for kind in OPPONENTS[:4])
                for seat, (size, power) in enumerate(hands)
            ]
            for hands, leader in getattr(bot, "leads", ())
        ]
        yield table.state.outcome.winner, rows


def rivals(hands, size):
    return (sum(hand.size for hand in hands) - size) / (len(hands) - 1)


def fit(games, start):
    """Newton's method on a softmax over the seats, held near `start`, with TD(lambda) targets."""
    x = np.array([row for _, rows in games for row in rows], float)
    prior = np.pad(start, (0, x.shape[2] - len(start)))
    weights = prior.copy()
    for step in range(25):
        chances = np.exp(x @ weights)
        chances /= chances.sum(1, keepdims=True)
        targets, index = np.zeros_like(chances), len(x)
        for winner, rows in reversed(games):
            target = np.eye(x.shape[1])[winner]
            for _ in rows:
                index -= 1
                targets[index] = target
                if step > 7:  # By now the model's own estimates are worth learning from.
                    target = HINDSIGHT * target + (1 - HINDSIGHT) * chances[index]
        centred = (x - (chances[..., None] * x).sum(1, keepdims=True)).reshape(-1, len(weights))
        slope = ((targets - chances)[..., None] * x).sum((0, 1)) - (weights - prior)
        curve = (centred.T * chances.ravel()) @ centred + np.eye(len(weights))
        change = np.linalg.solve(curve, slope)
        weights += change / max(1, np.abs(centred @ change).max() / 2)
    return tuple(round(float(weight), 2) for weight in weights[: len(start)])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    players, count = map(int, sys.argv[1:])
    luck = random.Random()
    games = [game for _ in range(count) for game in play(players, luck)]
    print(fit(games, DUEL if players == 2 else CROWD))
