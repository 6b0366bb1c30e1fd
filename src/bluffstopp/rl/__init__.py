"""A PettingZoo environment for reinforcement learning, under any rules.

It needs the `rl` extra. The guide [Train an agent](../howto/train.md) explains the action numbers,
the observations and the rewards.
"""

from bluffstopp._plugins import require as _require

_require("pettingzoo", "rl")

from ._env import Env, env  # noqa: E402
from ._observations import Observation  # noqa: E402
from ._policy_bot import PolicyBot  # noqa: E402

__all__ = ["Env", "Observation", "PolicyBot", "env"]
