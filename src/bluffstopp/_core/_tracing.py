"""Lets the testing kit stand between the engine and the rules, in a copy of those rules."""

from collections.abc import Callable
from functools import partial

from ._effects import Effect
from ._events import Event
from ._hooks._dispatch import Dispatch
from ._rules import Rules
from ._state import State

Ask = Callable[..., object]
OFFERING = ("extra_actions", "required_actions", "anytime_actions")
CHANGING = ("react", "perform", "turn_ending")  # The hooks whose effects change a game.


class Tracer:
    """What happens under `traced` rules goes through these methods, which change nothing."""

    def question(self, hook: str, ask: Ask, *arguments: object) -> object:
        """Ask the rules a question that at least one plugin has a hook for."""
        return ask(*arguments)

    def addition(self, rule: str, hook: str, ask: Ask, *arguments: object) -> object:
        """Ask one plugin for its actions or its effects."""
        return ask(*arguments)

    def effect(self, effect: Effect, state: State, carry_out: Callable[[], None]) -> None:
        """Carry out an effect. `state` is a draft's, so it shows the change at once."""
        carry_out()

    def event(self, event: Event) -> None:
        """Learn of an event, just before the plugins react to it."""


def traced(rules: Rules, tracer: Tracer) -> Rules:
    copy = Rules(*rules.plugins)
    hooks = copy._hooks
    for hook in {impl.spec.name for impl in hooks.questions}:
        setattr(hooks.ask, hook, partial(tracer.question, hook, getattr(hooks.ask, hook)))
    for hook in (*OFFERING, *CHANGING):
        asks = getattr(hooks, hook)
        setattr(hooks, hook, tuple((r, partial(tracer.addition, r, hook, ask)) for r, ask in asks))
    hooks.react = (("", lambda _state, event, _chance: tracer.event(event)), *hooks.react)
    hooks.ask_without_copy, hooks.trace_effect = hooks.ask, tracer.effect
    return copy


def dispatch_of(rules: Rules) -> Dispatch:
    return rules._hooks
