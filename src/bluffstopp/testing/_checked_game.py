"""One game of `check_plugin`: how it is set up, and all that happened in it."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

import bluffstopp as bs
from bluffstopp._core import CORE_TYPES, dispatch_of

from ._report_text import show


class Fault(Exception):
    """What is wrong with the plugin. `step` is the number of actions made before it showed."""

    def __init__(self, problem: str, step: int | None = None) -> None:
        super().__init__(problem)
        self.step = step


class Sight(NamedTuple):
    """The view and the events that one viewer gets of one state."""

    view: bs.View[int | None]
    events: tuple[bs.Event, ...]


@attrs.define
class Trial:
    number: int
    rules: bs.Rules
    players: int
    dealer: int
    deck: Sequence[bs.Card]
    rng: random.Random
    viewers: Sequence[int | None]  # Whose sights are kept. Keeping everybody's is too slow.
    reveals: tuple[type, ...]
    actions: list[bs.Action] = attrs.Factory(list)
    states: list[bs.State] = attrs.Factory(list)
    sights: list[dict[int | None, Sight]] = attrs.Factory(list)
    emitted: Collection[bs.Event] = ()  # Events of the core's classes that the plugin emitted.
    hides: bool = False  # Whether the plugin was seen to hide something, or might have.
    working_for: str = "the deal"  # Whose view or action is being computed, for error messages.

    @property
    def seed(self) -> int:
        """The game's seed. It is so large that finding it in a plugin's value proves a leak."""
        return random.Random(self.number).getrandbits(100)

    def deal(self, rules: bs.Rules, deck: Sequence[bs.Card], seed: int | None = None) -> bs.State:
        seed = self.seed if seed is None else seed
        return bs.new_game(self.players, rules=rules, seed=seed, dealer=self.dealer, deck=deck)


def sight_of(state: bs.State, viewer: int | None) -> Sight:
    return Sight(bs.view_for(state, viewer), bs.events_for(state, viewer))


def cards_by_place(state: bs.State) -> tuple[tuple[bs.Card, ...], ...]:
    return *state.hands, state.stock, state.pile, state.discards


def names_in(rules: bs.Rules, plugin: bs.RulePlugin) -> frozenset[str]:
    """Return the names of one of the rules and of its parts."""
    return dispatch_of(rules).parts[plugin.name] | {plugin.name}


def reveals_of(plugins: Iterable[object]) -> tuple[type, ...]:
    return tuple(cls for plugin in plugins for cls in getattr(plugin, "reveals", ()))


def who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def parts(value: object) -> Iterator[object]:
    """Yield the parts of a value, down to cards and scalars, even fields that `==` ignores."""
    if isinstance(value, tuple | list | frozenset):
        yield len(value)
        for item in sorted(value, key=repr) if isinstance(value, frozenset) else value:
            yield from parts(item)
    elif (cls := type(value)) is not bs.Card and attrs.has(cls):
        yield cls
        for field in attrs.fields(cls):
            yield from parts(getattr(value, field.name))
    else:
        yield value


_HOOKS = {
    "notes": "note",
    "memories": "has_secrets",
    "hand_sizes": "visible_hand_size, or a penalty",
    "open_cards": "open_cards",
    "claims": "claims",
    "legal_actions": "may_pass, or a hook that offers actions",
    "to_act": "challengers, required_actions, or who has the turn",
}


def difference(one: Sight, other: Sight) -> str | None:
    """Describe the first difference between two sights, or return `None` if there is none."""
    for first, second in zip((*one.events, None), (*other.events, None), strict=False):
        if not _same(first, second):
            return f"its events differ: {first!r} in one, {second!r} in the other"
    told = [(sight.view.notes, sight.view.memories) for sight in (one, other)]
    if one.view == other.view and _same(*told):
        return None
    for name in (*_HOOKS, *(field.name for field in attrs.fields(bs.View))):
        ours, theirs = getattr(one.view, name), getattr(other.view, name)
        if name != "rules" and not _same(ours, theirs):
            hook = f" (see {_HOOKS[name]})" if name in _HOOKS else ""
            return f"view.{name} differs{hook}: {show(ours)} in one, {show(theirs)} in the other"
    return None


def _same(one: object, other: object) -> bool:
    if one != other:
        return False
    # Skip the slow comparison for core types: they are the most common, and `==` covers them.
    return one is other or type(one) in CORE_TYPES or list(parts(one)) == list(parts(other))
