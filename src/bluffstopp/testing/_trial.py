"""One game of `check_plugin`: how it is set up, and all that happened in it."""

import random
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import attrs

from bluffstopp import Action, Card, Event, Rules, State, View, events_for, new_game, view_for
from bluffstopp._core import CORE_TYPES


class Fault(Exception):
    """What is wrong with the plugin. `step` is the number of actions made before it showed."""

    def __init__(self, problem: str, step: int | None = None) -> None:
        super().__init__(problem)
        self.step = step


class Sight(NamedTuple):
    """All that one viewer gets of one state."""

    view: View
    events: tuple[Event, ...]


@attrs.define
class Trial:
    number: int
    rules: Rules
    players: int
    dealer: int
    deck: Sequence[Card]
    rng: random.Random
    viewers: Sequence[int | None]  # Those whose sights are kept; all would be too slow.
    actions: list[Action] = attrs.Factory(list)
    states: list[State] = attrs.Factory(list)
    sights: list[dict[int | None, Sight]] = attrs.Factory(list)
    emitted: Collection[Event] = ()  # The core's events, where it was a plugin that raised them.
    hides: bool = False  # Whether the plugin was seen to hide something, or might have.
    serving: str = "the deal"  # Whose view or action is being worked out, should it fail.

    @property
    def seed(self) -> int:
        """A number that no sound rule would come up with, so that it is known at sight."""
        return random.Random(self.number).getrandbits(100)

    def deal(self, rules: Rules, deck: Sequence[Card], seed: int | None = None) -> State:
        seed = self.seed if seed is None else seed
        return new_game(self.players, rules=rules, seed=seed, dealer=self.dealer, deck=deck)


def sight_of(state: State, viewer: int | None) -> Sight:
    return Sight(view_for(state, viewer), events_for(state, viewer))


def who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def parts(value: object) -> Iterator[object]:
    """A value taken apart, down to cards and scalars. It includes fields that `==` ignores."""
    if isinstance(value, tuple | list | frozenset):
        yield len(value)
        for item in sorted(value, key=repr) if isinstance(value, frozenset) else value:
            yield from parts(item)
    elif (cls := type(value)) is not Card and attrs.has(cls):
        yield cls
        for field in attrs.fields(cls):
            yield from parts(getattr(value, field.name))
    else:
        yield value


_HOOKS = {
    "notes": "note",
    "memories": "has_secrets",
    "hand_sizes": "visible_hand_size, or a penalty",
    "claims": "claims",
    "legal_actions": "may_pass, or a hook that offers actions",
    "to_act": "challengers, required_actions, or who has the turn",
}


def difference(one: Sight, other: Sight) -> str | None:
    """Where two sights differ, in words."""
    for first, second in zip((*one.events, None), (*other.events, None), strict=False):
        if not _same(first, second):
            return f"its events differ: {first!r} in one, {second!r} in the other"
    if one.view == other.view and _same(_told(one.view), _told(other.view)):
        return None
    for name in (*_HOOKS, *(field.name for field in attrs.fields(View))):
        ours, theirs = getattr(one.view, name), getattr(other.view, name)
        if name != "rules" and not _same(ours, theirs):
            hook = f" (see {_HOOKS[name]})" if name in _HOOKS else ""
            return (
                f"view.{name} differs{hook}: {_brief(ours)} in one, {_brief(theirs)} in the other"
            )
    return None


def _told(view: View) -> object:
    return view.notes, view.memories


def _same(one: object, other: object) -> bool:
    if one != other:
        return False
    # The core's own events hide nothing from `==`, and are by far the most.
    return one is other or type(one) in CORE_TYPES or list(parts(one)) == list(parts(other))


def _brief(value: object) -> str:
    if isinstance(value, tuple) and value and all(isinstance(card, Card) for card in value):
        return " ".join(map(str, value))
    return repr(value)
