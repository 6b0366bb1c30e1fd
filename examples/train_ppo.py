"""Train one agent against bots with Stable-Baselines3's MaskablePPO, and measure it in the arena.

    pip install sb3-contrib
    python examples/train_ppo.py [STEPS]

`AgainstBots` turns the game into an ordinary Gymnasium environment. The bots play inside `step`,
so every observation and every reward belongs to the one learner.
"""

import sys
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

from bluffstopp import Pass, Rules
from bluffstopp.arena import Result, tournament
from bluffstopp.bots import HonestBot
from bluffstopp.rl import Observation, PolicyBot, env

Numbers = NDArray[np.float32]


class AgainstBots(gymnasium.Env[Numbers, int]):
    """The learner has a random seat in each game, and `make_bot(seed=...)` fills the others."""

    def __init__(
        self, make_bot: Callable[..., Any] = HonestBot, players: int = 2, rules: Rules = Rules()
    ) -> None:
        self.game = env(players, rules, max_steps=300)
        self.make_bot = make_bot
        self.action_space = self.game.action_space("player_0")
        self.observation_space = self.game.observation_space("player_0")["observation"]

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Numbers, dict]:
        super().reset(seed=seed)
        game, luck = self.game, self.np_random
        game.reset(seed=int(luck.integers(2**32)))
        self.me = str(luck.choice(game.agents))
        others = [agent for agent in game.agents if agent != self.me]
        self.bots = {agent: self.make_bot(seed=int(luck.integers(2**32))) for agent in others}
        self.told = dict.fromkeys(others, 0)
        for agent, bot in self.bots.items():
            if hasattr(bot, "game_started"):
                bot.game_started(view=game.view(agent), history=())
        self._let_bots_play()
        if self._has_stopped():  # The learner never got to act.
            return self.reset()
        return game.observe(self.me)["observation"], {}

    def step(self, action: int) -> tuple[Numbers, float, bool, bool, dict]:
        game, me = self.game, self.me
        game.step(action)
        self._let_bots_play()
        observation = game.observe(me)["observation"]
        return observation, game.rewards[me], game.terminations[me], game.truncations[me], {}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.observe(self.me)["action_mask"].astype(bool)

    def _has_stopped(self) -> bool:
        return self.game.terminations[self.me] or self.game.truncations[self.me]

    def _let_bots_play(self) -> None:
        game = self.game
        while not self._has_stopped() and (agent := game.agent_selection) != self.me:
            bot, view = self.bots[agent], game.view(agent)
            news = game.events(agent, since=self.told[agent])
            self.told[agent] += len(news)
            for event in news if hasattr(bot, "observe") else ():
                bot.observe(event)
            if view.seat in view.to_act:
                action = bot.choose_action(view)
            else:
                action = bot.interject(view) if hasattr(bot, "interject") else None
            game.step(game.encode(action or Pass(view.seat)))  # Out of turn, a pass declines.


def train(steps: int) -> MaskablePPO:
    torch.set_num_threads(1)  # The network is too small to gain from more.
    model = MaskablePPO("MlpPolicy", AgainstBots(), batch_size=256, learning_rate=1e-3, seed=0)
    return model.learn(steps)


def measure(model: MaskablePPO, games: int) -> Result:
    """Play new deals against `HonestBot`, from both seats."""

    def policy(observation: Observation) -> int:
        mask = observation["action_mask"].astype(bool)
        action, _ = model.predict(observation["observation"], action_masks=mask)
        return int(action)

    def learner(*, seed: int) -> PolicyBot:
        return PolicyBot(policy)

    return tournament([learner, HonestBot], games=games, seed=1)


if __name__ == "__main__":
    print(measure(train(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000), games=400))
