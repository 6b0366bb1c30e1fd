"""Watches a plugin's hooks as the engine calls them: checks their events, and gives advice."""

import inspect
import typing
from collections.abc import Iterator, Sequence

import attrs

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp._plugins import resolved
from bluffstopp.bots._sampling import unsampleable

from ._checked_game import Fault, parts, reveals_of, who
from ._purity import impure
from ._report_text import show


class Watcher:
    """A log of what the hooks of some plugins have done so far.

    Attributes:
        called: The hooks that were called, as (rule, hook).
        emitted: The events of the core's classes that they emitted, in this game.
        untrue: Those of them that were not true.
        hides: Whether they moved a card with no event, hid any of an event from spectators, or
            used `chance` and remembered something with no event.
        too_public: The classes of their events that may reach more viewers than intended.
    """

    def __init__(self, plugins: Sequence[bs.RulePlugin]) -> None:
        self._names = {plugin.name for plugin in plugins}
        self._reveals = reveals_of(plugins)
        self.called: set[tuple[str, str]] = set()
        self.emitted: list[bs.Event] = []
        self.untrue: list[bs.Event] = []
        self.hides = False
        self.too_public: set[type] = set()

    def uncalled(self, plugin: bs.RulePlugin) -> list[str]:
        hooks = [impl.spec.name for impl in _core.impls_of(plugin, plugin.name, bs.RuleHooks)]
        return [h for h in hooks if (plugin.name, h) not in self.called and h != "includes"]

    def advice(self, plugin: bs.RulePlugin, rules: bs.Rules) -> Iterator[str]:
        """Yield what looks like a slip. A sound rule may get some, so none is a warning."""
        for impl in _core.impls_of(plugin, plugin.name, bs.RuleHooks):
            declared = _declared_events(plugin, impl.method) if "event" in impl.takes else []
            if declared and bs.Event not in declared:
                yield (
                    f"{impl.method} declares `event: {' | '.join(map(show, declared))}`, "
                    "but gets every event: declare it as Event, and test it with isinstance"
                )
        for name in [cls.__name__ for cls in reveals_of([plugin]) if cls in self.too_public]:
            yield (
                f"{name} names a seat, yet shows hidden cards to all. For that seat alone, "
                "subclass PrivateEvent; for all, give it `shown_to: ClassVar[object] = ALL`"
            )
        may_hide = self.hides or reveals_of([plugin]) or self.uncalled(plugin)
        if plugin in unsampleable(rules) and not may_hide:
            yield (
                "it hid nothing in these games. If it never does, one line lets bots search under "
                "it: `has_secrets: ClassVar[bool] = False`"
            )

    def watched(self, impl: _core.Impl) -> _core.Impl:
        def call(*arguments: object) -> object:
            self.called.add((impl.plugin, impl.spec.name))
            fields = vars(arguments[0]).copy() if "state" in impl.takes else None
            if impl.spec.name in _core.CHANGING:
                state, *_, chance = typing.cast(tuple[bs.State, bs.Chance], arguments)
                draws, answer = chance._draws, impl.call(*arguments)  # noqa: SLF001
                if isinstance(answer, Iterator):
                    answer = _core.items_of(answer)
                if answer and isinstance(answer, list | tuple):
                    self._inspect(answer, state, has_rolled=chance._draws != draws)  # noqa: SLF001
            else:
                answer = impl.call(*arguments)
            if fields and vars(arguments[0]) != fields:
                raise impure(f"{impl.spec.name} mutates the state")
            return answer

        return attrs.evolve(impl, call=call) if impl.plugin in self._names else impl

    def _inspect(self, effects: Sequence[bs.Effect], state: bs.State, *, has_rolled: bool) -> None:
        events = [e.event for e in effects if isinstance(e, bs.Emit)]
        self.hides |= any(isinstance(e, bs.Move) and e.cards and not e.face for e in effects)
        self.hides |= has_rolled and not events and bs.Remember in map(type, effects)
        for event in events:
            if type(event) in _core.CORE_TYPES:
                self.emitted.append(event)
                self.untrue += [] if _is_true(event, state, effects) else [event]
            elif isinstance(event, bs.Event):  # The engine refuses anything else.
                self.hides |= event.seen_by(None) != event
                if isinstance(event, self._reveals):
                    self._check_audience(event, state)

    def _check_audience(self, event: bs.Event, before: bs.State) -> None:
        """Raise `Fault` if an event in `reveals` is shown to a viewer outside its `shown_to`."""
        viewers = [v for v in (*range(before.players), None) if _shows_all(event, v)]
        shown_to, seat = getattr(type(event), "shown_to", None), getattr(event, "seat", -1)
        if isinstance(shown_to, tuple):
            fields = [getattr(event, name) for name in shown_to]
            meant = fields + [s for it in fields if isinstance(it, tuple | frozenset) for s in it]
            if wrong := [viewer for viewer in viewers if viewer is None or viewer not in meant]:
                raise Fault(f"it leaks {event!r} to {who(wrong[0])}, who is not in its `shown_to`")
        is_public = shown_to is not bs.ALL and None in viewers and seat in range(before.players)
        # If the seat holds the cards, the event can only be meant for the others.
        if is_public and not _cards_in(event).issubset(before.hands[seat]):
            self.too_public.add(type(event))


def _shows_all(event: bs.Event, viewer: int | None) -> bool:
    seen = event.seen_by(viewer)
    return seen == event or bool(_cards_in(seen))


def _cards_in(event: bs.Event | None) -> set[bs.Card]:
    return {part for part in parts(event) if isinstance(part, bs.Card)}


def _is_true(event: bs.Event, state: bs.State, effects: Sequence[bs.Effect]) -> bool:
    """Return whether a core event fits the `state` that a hook got, and the hook's `effects`."""

    def moved(source: object, target: object, count: int, cards: Sequence[bs.Card] | None) -> bool:
        moves = [effect for effect in effects if isinstance(effect, bs.Move)]
        real = [c for m in moves if (m.source, m.target) == (source, target) for c in m.cards]
        return len(real) == count and (cards is None or sorted(real) == sorted(cards))

    is_window, claimed = state.phase is bs.Phase.WINDOW, (state.claimant, state.to_beat)
    match event:
        case bs.GameOver(outcome):
            return outcome == state.outcome
        case bs.DealStarted():
            return False  # Only the engine deals.
        case bs.WentOut(seat):
            return seat in state.finished
        case bs.Eliminated(seat):
            return seat in state.eliminated
        case bs.TurnStarted():
            return event == bs.TurnStarted(state.on_turn, state.turn_number, state.to_beat)
        case bs.Dealt(seat, count, cards) | bs.Drew(seat, count, cards):
            return moved(bs.Zone.STOCK, bs.Hand(seat), count, cards)
        case bs.PileTaken(seat, count, cards):
            return moved(bs.Zone.PILE, bs.Hand(seat), count, cards)
        case bs.StockRefilled(count):
            return moved(bs.Zone.PILE, bs.Zone.STOCK, count, None)
        case bs.Moved(source, target, count, _, cards):
            return moved(source, target, count, cards)
        case bs.OpeningShown(card):
            return card in state.pile or moved(bs.Zone.STOCK, bs.Zone.PILE, 1, [card])
        case bs.Passed(seat):
            has_ended = bs.EndTurn() in effects or not state.to_act
            return seat == state.on_turn and has_ended and not is_window
        case bs.Accepted(seat):
            return is_window and seat != state.on_turn and seat not in state.to_act
        case bs.Played(seat, claim, card):
            return (seat, claim) == claimed and card in (None, *state.pile[-1:])
        case bs.Challenged(_, claimant, claim, card):
            is_of_play = (claimant, claim) == claimed and card in state.pile[-1:]
            return is_window and not state.to_act and is_of_play
    return True


def _declared_events(plugin: bs.RulePlugin, name: str) -> list[type]:
    """Return the event classes in the annotation of `event`, or none if it cannot be resolved."""
    method = getattr(plugin, name)
    known = vars(bs) | {cls.__name__: cls for cls in _core.types_of(plugin)}
    known |= getattr(inspect.unwrap(method), "__globals__", {})
    hint = resolved(_core.signature_of(method).parameters["event"].annotation, known)
    classes = typing.get_args(hint) or [hint]
    return [cls for cls in classes if isinstance(cls, type) and issubclass(cls, bs.Event)]
