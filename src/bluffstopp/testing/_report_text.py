"""Short text for the values, questions and states in the kit's reports. It hides nothing."""

import enum
import itertools
from collections.abc import Sequence

import attrs

from bluffstopp import DECK, Action, Card, Event, RuleHooks, Rules, State
from bluffstopp._core import specs_of


def show(value: object) -> str:
    """Return the value much as `repr` does, but with cards as `Q♥` and no empty defaults."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, tuple | list | frozenset):
        if value and all(isinstance(item, Card) for item in value):
            return _cards(sorted(value) if isinstance(value, frozenset) else value)
        items = sorted(map(show, value)) if isinstance(value, frozenset) else map(show, value)
        return f"[{', '.join(items)}]"
    if attrs.has(cls := type(value)):
        fields = [(field, getattr(value, field.name)) for field in attrs.fields(cls)]
        if len(fields) == 1 and not isinstance(value, Action | Event):
            return f"{cls.__name__}({show(fields[0][1])})"
        shown = [f"{field.name}={show(it)}" for field, it in fields if it or it != field.default]
        return f"{cls.__name__}({', '.join(shown)})"
    return repr(value)


def _cards(cards: Sequence[Card]) -> str:
    """Return the cards in a row. In a long row, each run in a suit is cut to `2♥..9♥`."""

    def run_of(item: tuple[int, Card]) -> object:
        place, card = item
        return (card.suit, DECK.index(card) - place) if card.suit and len(cards) > 13 else place

    groups = itertools.groupby(enumerate(cards), run_of)
    runs = [[str(card) for _, card in run] for _, run in groups]
    return " ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else " ".join(run) for run in runs)


def show_call(hook: str, arguments: Sequence[object]) -> str:
    named = zip(specs_of(RuleHooks)[hook].arguments, arguments, strict=True)
    shown = [f"{name}={show(it)}" for name, it in named if not isinstance(it, State | Rules)]
    return f"{hook}({', '.join(shown)})"


def show_turn(state: State) -> str:
    if state.to_beat is None:
        standing = "a free lead"
    elif state.claimant is None:
        standing = f"{state.to_beat} to beat"
    else:
        standing = f"{state.to_beat} claimed by seat {state.claimant}"
    passes = f", {state.passes} passed" if state.passes else ""
    turn = f"turn {state.turn_number} (seat {state.on_turn})" if state.turn_in_deal else "the deal"
    return f"{turn}, {standing}{passes}"
