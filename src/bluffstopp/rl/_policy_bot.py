"""Lets a policy that was trained in the environment play at a table."""

import functools
from collections.abc import Callable, Sequence
from typing import ClassVar, SupportsIndex

from bluffstopp import Action, Event, InvalidInput, Pass, View, hookimpl
from bluffstopp._core import quote
from bluffstopp.table._offers import OffersSeen

from ._memory import Memory
from ._observations import Encoder, Observation

_encoder_for = functools.lru_cache(maxsize=16)(Encoder)


class PolicyBot:
    """A trained policy as a bot, for a [`Table`][bluffstopp.table.Table] or the arena.

    Args:
        policy: A function that takes the [`Observation`][bluffstopp.rl.Observation] that the
            environment would give, and returns the number of an action.

    Raises:
        InvalidInput: `policy` is not callable.

    Examples:
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.rl import PolicyBot
        >>> from bluffstopp.table import Table
        >>> def first_legal(observation):
        ...     return observation["action_mask"].argmax()
        >>> Table([PolicyBot(first_legal), HonestBot(seed=1)], seed=1).run()
        <Status.OVER: 'over'>
    """

    name: ClassVar[str] = "policy"

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        if not callable(policy):
            raise InvalidInput(f"policy must be a function, not {quote(policy)}")
        self._policy = policy

    @hookimpl
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Start remembering a game, from the seat's events in `history`. Call this hook first.

        Raises:
            InvalidInput: `view` is a spectator's.
            PluginError: A rule has actions that cannot be numbered.
        """
        if view.seat is None:
            raise InvalidInput("a policy needs a seat: it cannot be a spectator")
        self._encoder = _encoder_for(view.players, view.rules)
        self._memory = Memory(view.seat, view.players)
        self._offers = OffersSeen(view.anytime_actions)
        for event in history:
            self._memory.observe(event)

    @hookimpl
    def observe(self, event: Event) -> None:
        """Remember the seat's next event, for later observations."""
        self._memory.observe(event)
        self._offers.hear(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        """Return the action whose number the policy gives, legal or not.

        Raises:
            InvalidInput: The policy returned something that is not the number of an action.
        """
        self._offers.has_new(view)  # Its mask shows them, so they are no longer new.
        return self._ask(view, is_asked_out_of_turn=False)

    @hookimpl
    def interject(self, view: View) -> Action | None:
        """Ask the policy out of turn if the seat has a new anytime action, as the environment does.

        Returns:
            The action, or `None` if nothing is new or the policy declines.
        """
        if not self._offers.has_new(view):
            return None
        action = self._ask(view, is_asked_out_of_turn=True)
        return None if type(action) is Pass else action

    def _ask(self, view: View, *, is_asked_out_of_turn: bool) -> Action:
        observation = self._encoder.observation(
            view, self._memory, is_asked_out_of_turn=is_asked_out_of_turn
        )
        return self._encoder.actions.decode(view.seat, self._policy(observation))
