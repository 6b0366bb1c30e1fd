"""Watches one plugin's hooks as the engine calls them."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from bluffstopp import Chance, Effect, Emit, Event, Move, Remember, RulePlugin, Rules, State
from bluffstopp._core import CORE_TYPES, MAX_ITEMS, Impl, draws_of, watched_rules

from ._emitted import check_audience, is_true
from ._purity import impure


class Watcher:
    """A log of what one plugin's hooks have done so far.

    Attributes:
        called: The hooks that were called.
        emitted: The events of the core's classes that the plugin emitted, in this game.
        untrue: Those of them that were not true.
        hides: Whether it moved a card with no event, hid any of an event from spectators, or used
            `chance` and remembered something with no event.
        warnings: Messages about events that may reach more viewers than intended.
    """

    def __init__(self, plugin: RulePlugin) -> None:
        self._plugin = plugin
        self.called: set[str] = set()
        self.emitted: list[Event] = []
        self.untrue: list[Event] = []
        self.hides = False
        self.warnings: dict[str, None] = {}

    def rules(self, plugins: Sequence[RulePlugin]) -> Rules:
        return watched_rules(plugins, self._watched)

    def _watched(self, impl: Impl) -> Impl:
        def call(*arguments: object) -> object:
            self.called.add(impl.spec.name)
            fields = vars(arguments[0]).copy() if "state" in impl.takes else None
            match impl.spec.name, arguments:
                case "react" | "perform", (State() as state, _, Chance() as chance):
                    draws, answer = draws_of(chance), impl.call(*arguments)
                    if isinstance(answer, Iterator):
                        answer = list(itertools.islice(answer, MAX_ITEMS + 1))
                    if answer and isinstance(answer, list | tuple):
                        self._inspect_effects(answer, state, has_rolled=draws_of(chance) != draws)
                case _:
                    answer = impl.call(*arguments)
            if fields and vars(arguments[0]) != fields:
                raise impure(f"{impl.spec.name} mutates the state")
            return answer

        return attrs.evolve(impl, call=call) if impl.plugin == self._plugin.name else impl

    def _inspect_effects(
        self, effects: Sequence[Effect], state: State, *, has_rolled: bool
    ) -> None:
        events = [e.event for e in effects if isinstance(e, Emit) and isinstance(e.event, Event)]
        self.hides |= any(isinstance(e, Move) and e.cards and not e.face for e in effects)
        self.hides |= has_rolled and not events and any(isinstance(e, Remember) for e in effects)
        for event in events:
            if type(event) in CORE_TYPES:
                self.emitted.append(event)
                self.untrue += [] if is_true(event, state, effects) else [event]
                continue
            self.hides |= event.seen_by(None) != event
            is_revealing = isinstance(event, tuple(getattr(self._plugin, "reveals", ())))
            if is_revealing and (warning := check_audience(event, state)):
                self.warnings[warning] = None
