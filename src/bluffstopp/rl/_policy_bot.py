"""From the environment to a table."""

import functools
from collections.abc import Callable, Sequence
from typing import ClassVar, SupportsIndex

from bluffstopp import Action, Event, InvalidInput, View, hookimpl
from bluffstopp._core import quote

from ._observations import Encoder, Memory, Observation

_encoder_for = functools.lru_cache(maxsize=16)(Encoder)


class PolicyBot:
    """A trained policy as a bot, for a `Table` or the arena.

    Args:
        policy: Gets the observation that the environment would give, and returns the number of
            an action.
    """

    name: ClassVar[str] = "policy"

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        if not callable(policy):
            raise InvalidInput(f"policy must be a function, not {quote(policy)}")
        self._policy = policy

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        if view.seat is None:
            raise InvalidInput("a policy needs a seat: it cannot be a spectator")
        self._encoder = _encoder_for(view.players, view.rules)
        self._memory = Memory(view.seat, view.players)
        for event in history:
            self._memory.observe(event)

    @hookimpl
    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        number = self._policy(self._encoder.observation(view, self._memory))
        return self._encoder.actions.decode(self._memory.seat, number)
