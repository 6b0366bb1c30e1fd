"""The game as a PettingZoo AEC environment."""

from collections.abc import Mapping
from typing import Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from bluffstopp import Action, BluffstoppError, Event, InvalidInput, Pass, Rules, View, view_for
from bluffstopp._core import check_number, check_players, check_rules, fresh_seed, quote, seed_from
from bluffstopp.codec import Record
from bluffstopp.table._game_log import MAX_STEPS

from ._episode import Episode, reward
from ._observations import Encoder, Observation


def env(
    players: int = 2,
    rules: Rules = Rules(),
    *,
    max_steps: int = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "Env":
    """Return a PettingZoo AEC environment, with the agents `player_0`, `player_1` and so on.

    Args:
        players: The number of seats.
        rules: The base game, unless given.
        max_steps: A game is truncated after this many actions. Secret actions have a separate
            count, so that the moment of truncation does not reveal them.
        render_mode: Whether [`render`][bluffstopp.rl.Env.render] returns what a spectator sees
            (`"ansi"`), or prints it, also after every action (`"human"`).

    Returns:
        An environment with no game yet. Call [`reset`][bluffstopp.rl.Env.reset] to deal.

    Raises:
        InvalidInput: An argument is wrong.
        PluginError: A rule has actions that cannot be numbered.

    Examples:
        Play one game with random legal actions:

        >>> from bluffstopp.rl import env
        >>> game = env(players=2, max_steps=50)
        >>> game.reset(seed=1)
        >>> for agent in game.agent_iter():
        ...     observation, reward, terminated, truncated, info = game.last()
        ...     if terminated or truncated:
        ...         game.step(None)
        ...     else:
        ...         game.step(game.action_space(agent).sample(observation["action_mask"]))
        >>> game.agents
        []
    """
    players = check_players(players, check_rules(rules))
    max_steps = check_number("max_steps", max_steps, 1)
    if render_mode not in (None, "ansi", "human"):
        raise InvalidInput(f"render_mode is 'ansi', 'human' or None, not {quote(render_mode)}")
    return Env(players, rules, max_steps, render_mode)


class Env(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment, with methods that convert between numbers and the game.

    Make one with [`env`][bluffstopp.rl.env]. Whatever needs a game raises
    [`BluffstoppError`][bluffstopp.BluffstoppError] before the first `reset`, and an unknown agent
    raises [`InvalidInput`][bluffstopp.InvalidInput].

    Rewards come at the end. They fall in even steps from 1 for first place to -1 for last, and
    sum to 0. In a truncated game, a seat whose place is still open gets 0.

    Attributes:
        rules: The rules in force. `reset` keeps them.

    Examples:
        >>> from bluffstopp import Pass
        >>> from bluffstopp.rl import env
        >>> game = env(players=3)
        >>> game.reset(seed=1)
        >>> game.agent_selection
        'player_0'
        >>> game.encode(Pass(0))
        2809
        >>> game.step(2809)
        >>> game.events("player_1")[-2]
        Passed(seat=0)
        >>> game.decode("player_1", 2809)
        Pass(seat=1)
    """

    metadata = {  # noqa: RUF012
        "name": "bluffstopp_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, players: int, rules: Rules, max_steps: int, render_mode: str | None) -> None:
        super().__init__()
        self.rules = rules
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._max_steps = max_steps
        self._encoder = encoder = Encoder(players, rules)
        self._episode: Episode | None = None
        size = encoder.actions.size
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def layout(self) -> Mapping[str, slice]:
        """The slice of the `observation` array that holds each part, such as `"hand"`."""
        return dict(self._encoder.layout)

    @property
    def record(self) -> Record:
        """The game so far, with every secret. Keep it away from the agents."""
        return self._game.log.record

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        """Return the agent's `Discrete` space. Its size is the same for all, at all times."""
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the `Dict` space of the agent's [`Observation`][bluffstopp.rl.Observation]."""
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal a new game.

        Args:
            seed: Gives the same deal as in [`new_game`][bluffstopp.new_game]. Without it, the seed
                is derived from that of the last game, or is fresh if there was none.
            options: Ignored. PettingZoo's interface requires it.

        Raises:
            InvalidInput: `seed` is not a valid seed.
        """
        if seed is None:
            seed = seed_from(f"after/{self._episode.seed}", 16) if self._episode else fresh_seed()
        self._episode = Episode(len(self.possible_agents), self.rules, seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._select()

    def step(self, action: SupportsIndex | None) -> None:
        """Make an action for the agent in `agent_selection`.

        An agent is also selected out of turn, when it gets a new anytime action. It can then
        decline with the number of `Pass`.

        Args:
            action: The number of the action, or `None` if the agent is terminated or truncated.

        Raises:
            InvalidInput: `action` is not the number of an action.
            IllegalAction: The mask forbids the action. Nothing has changed.
            BluffstoppError: The game is over, and every agent has made its last step.
        """
        game = self._game
        if not self.agents:
            raise BluffstoppError("the game is over: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise InvalidInput(f"{agent} is being asked, so its action cannot be None")
        chosen = self.decode(agent, action)
        if game.is_asked_out_of_turn and type(chosen) is Pass:
            game.decline()
        else:
            game.step(chosen)
        self._select()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """Return the agent's view and events as numbers, with its action mask."""
        game, seat = self._game, self._seat(agent)
        return self._encoder.observation(
            view_for(game.log.state, seat),
            game.memory(seat),
            is_asked_out_of_turn=seat == game.asked and game.is_asked_out_of_turn,
        )

    def view(self, agent: str) -> View:
        """Return the agent's view, for a bot or for an encoding of your own."""
        return view_for(self._game.log.state, self._seat(agent))

    def events(self, agent: str, since: int = 0) -> tuple[Event, ...]:
        """Return the events that the agent has seen in this game, oldest first.

        Args:
            agent: A name such as `"player_0"`.
            since: How many events to skip, such as the number that you have already read.
        """
        since = check_number("since", since, 0)
        return tuple(self._game.log.seen[self._seat(agent)][since:])

    def encode(self, action: Action) -> int:
        """Return the number of an action, for [`step`][bluffstopp.rl.Env.step].

        Raises:
            InvalidInput: `action` is not an action, or has no number under these rules.
        """
        return self._encoder.actions.encode(action)

    def decode(self, agent: str, number: SupportsIndex) -> Action:
        """Return the action that `number` stands for when `agent` makes it, legal or not.

        Raises:
            InvalidInput: `number` is outside the action space.
        """
        return self._encoder.actions.decode(self._seat(agent), number)

    def render(self) -> str | None:
        """Describe in one line what a spectator sees.

        Returns:
            The line; or `None` if `render_mode` is `"human"`, which prints it instead.
        """
        view = view_for(self._game.log.state, None)
        text = (
            f"turn {view.turn_number} ({view.phase.value}), player_{view.on_turn} on turn, "
            f"to beat {view.to_beat or 'nothing'}, pile {view.pile_size}, "
            f"hands {' '.join(map(str, view.hand_sizes))}"
        )
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    @property
    def _game(self) -> Episode:
        if self._episode is None:
            raise BluffstoppError("no game is dealt yet: call reset()")
        return self._episode

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            last = self.possible_agents[-1]
            raise InvalidInput(f"the agents are player_0 to {last}, not {quote(agent)}")
        return self.possible_agents.index(agent)

    def _select(self) -> None:
        game = self._game
        if game.asked is not None and not game.has_reached(self._max_steps):
            self.agent_selection = self.possible_agents[game.asked]
            return
        for seat, agent in enumerate(self.agents):
            earned = reward(game.log.state, seat)
            self.terminations[agent] = earned is not None
            self.truncations[agent] = earned is None
            self.rewards[agent] = earned or 0.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]
