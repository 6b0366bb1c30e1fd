import runpy
from pathlib import Path

import pytest

from bluffstopp import Rules
from bluffstopp.bots import CountingBot, HonestBot

import cookbook

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(Path(__file__).parents[2] / "examples/train_ppo.py"))


@pytest.mark.parametrize("texts", ["", "last-card hand-size:cards=2", "liars-deck"])
@pytest.mark.parametrize("bot", [HonestBot, CountingBot])
def test_the_reward_is_the_learners_own(example, bot, texts):
    game = example["AgainstBots"](bot, 3, cookbook.rules_of(texts) if texts else Rules())
    game.action_space.seed(1)
    for seed in range(6):
        game.reset(seed=seed)
        terminated = truncated = False
        while not terminated and not truncated:
            action = game.action_space.sample(game.action_masks().astype("int8"))
            _, reward, terminated, truncated, _ = game.step(action)
        view = game.game.view(game.me)
        assert (reward == 1) == bool(view.outcome and view.seat in view.outcome.winners)


def test_it_trains_and_plays_in_the_arena(example):
    result = example["measure"](example["train"](4096), games=20)
    assert sum(result.wins) + result.unfinished == 20
