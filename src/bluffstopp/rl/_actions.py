"""A number for every action that the rules could offer."""

import enum
import itertools
import math
import operator
import types
import typing
from collections.abc import Iterator, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import bluffstopp as bs
from bluffstopp._core import OFFERING, Between, SeatMark, non_plays, plugins_with, quote, types_of
from bluffstopp._plugins import UNIONS, bounds_of, field_types, seat_fields, underlying_type

CARDS = (*bs.DECK, bs.JOKER)
PLACE = {card.code: place for place, card in enumerate(CARDS)}  # Text hashes faster than a card.
PLAYS = len(CARDS) ** 2
DECLINE = PLAYS  # The number of `Pass`. Out of turn, it lets an anytime action be.
MOST_OF_A_KIND = 100_000

_Shape = tuple[type[bs.Action], tuple[object, ...]]
"""An action without its seat: its class, and the values of its other fields."""


class ActionNumbers:
    """Numbers the actions: all plays, then pass, accept and challenge, then the plugins' actions.

    The base actions have the same numbers under all rules, and a number means the same at every
    seat: a `SeatNumber` is counted leftwards from the seat that acts.
    """

    def __init__(self, players: int, rules: bs.Rules) -> None:
        self._players = players
        base: list[_Shape] = [(bs.Pass, ()), (bs.Accept, ()), (bs.Challenge, ())]
        self._shapes = list(dict.fromkeys([*base, *_plugin_shapes(players, rules)]))
        self._numbers = {shape: number for number, shape in enumerate(self._shapes, PLAYS)}
        self._encoded: dict[bs.Action, int] = {}
        self._decoded: dict[tuple[int, int], bs.Action] = {}
        self.size = PLAYS + len(self._shapes)

    def encode(self, action: bs.Action) -> int:
        if isinstance(action, bs.Play) and {type(action.card), type(action.claim)} == {bs.Card}:
            return PLACE[action.card.code] * len(CARDS) + PLACE[action.claim.code]
        if not isinstance(action, bs.Action):
            raise bs.InvalidInput(f"only an action has a number, not {quote(action)}")
        values = tuple([getattr(action, field.name) for field in _fields(type(action))])
        values = self._rotate_seats(type(action), values, -action.seat)
        if (number := self._numbers.get((type(action), values))) is None:
            raise bs.InvalidInput(
                f"this {type(action).__name__} has no number: its class must be in the `types` "
                "of one of the rules, and its fields must fit their annotations"
            )
        return number

    def decode(self, seat: int, number: typing.SupportsIndex) -> bs.Action:
        try:
            index = -1 if isinstance(number, bool) else operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < self.size:
            given = quote(int(number) if isinstance(number, np.integer) else number)
            raise bs.InvalidInput(f"an action is a number from 0 to {self.size - 1}, not {given}")
        if index < PLAYS:
            card, claim = divmod(index, len(CARDS))
            return bs.Play(seat, CARDS[card], CARDS[claim])
        if (seat, index) not in self._decoded:
            cls, values = self._shapes[index - PLAYS]
            names = [field.alias or field.name for field in _fields(cls)]
            fields = zip(names, self._rotate_seats(cls, values, seat), strict=True)
            self._decoded[seat, index] = cls(seat=seat, **dict(fields))
        return self._decoded[seat, index]

    def _rotate_seats(
        self, cls: type[bs.Action], values: tuple[object, ...], by: int
    ) -> tuple[object, ...]:
        """Return the values, with each seat among them moved `by` places to the left."""
        if not (seats := seat_fields(typing.cast(type, cls))):
            return values
        return tuple(
            (value + by) % self._players
            if field.name in seats and type(value) is int and 0 <= value < self._players
            else value
            for field, value in zip(_fields(cls), values, strict=True)
        )

    def mask(self, view: bs.View, *, is_asked_out_of_turn: bool) -> NDArray[np.int8]:
        mask = bytearray(self.size)
        if is_asked_out_of_turn:
            mask[DECLINE] = 1
        elif view.seat not in view.to_act:
            return np.frombuffer(mask, np.int8)
        # Any held card can have any legal claim, so one row serves for every card.
        row = bytearray(len(CARDS))
        for claim in view.claims:
            row[PLACE[claim.code]] = 1
        for card in view.hand if view.claims else ():
            start = PLACE[card.code] * len(CARDS)
            mask[start : start + len(CARDS)] = row
        for action in non_plays(view.legal_actions):
            if (number := self._encoded.get(action)) is None:
                number = self._encoded[action] = self.encode(action)
            mask[number] = 1
        return np.frombuffer(mask, np.int8)


def _fields(cls: type[bs.Action]) -> list["attrs.Attribute[object]"]:
    return [field for field in attrs.fields(cls) if field.init and field.name != "seat"]


def _plugin_shapes(players: int, rules: bs.Rules) -> Iterator[_Shape]:
    offering = plugins_with(rules, *OFFERING)
    # By name, so that the order of the rules changes no number.
    for plugin in sorted(rules.all_plugins, key=lambda plugin: plugin.name):
        classes = [cls for cls in types_of(plugin) if issubclass(cls, bs.Action)]
        if plugin in offering and not classes:
            raise _refusal(plugin.name, "it lists none of them in its `types`")
        for cls in classes:
            ranges = _ranges(plugin, cls, players)
            yield from ((cls, values) for values in itertools.product(*ranges))


def _ranges(plugin: bs.RulePlugin, cls: type[bs.Action], players: int) -> list[Sequence[object]]:
    hints = field_types(cls, types_of(plugin), annotated=True)
    ranges = []
    for field in _fields(cls):
        if (values := _values_of(hints[field.name], players, bounds_of(field))) is None:
            problem = (
                f"{cls.__name__}.{field.name} is not a Card, a bool, an enum, a Literal, "
                "a SeatNumber, or an int with between(low, high)"
            )
            raise _refusal(plugin.name, problem)
        ranges.append(values)
    if math.prod(map(len, ranges)) > MOST_OF_A_KIND:
        raise _refusal(plugin.name, f"{cls.__name__} has over {MOST_OF_A_KIND:,} forms")
    return ranges


def _values_of(hint: object, players: int, bounds: Between | None) -> Sequence[object] | None:
    """Return every value of a type, or `None` if they cannot be listed."""
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated and (SeatMark.ANY in members or SeatMark.OTHER in members):
        return range(SeatMark.OTHER in members, players)
    if (inner := underlying_type(hint)) is not hint:
        return _values_of(inner, players, bounds)
    if hint is int and bounds and bounds.high is not None:
        low = math.ceil(bounds.low)
        return range(low, min(math.floor(bounds.high), low + MOST_OF_A_KIND) + 1)
    if origin in UNIONS:
        parts = [_values_of(member, players, bounds) for member in members]
        if None in parts:
            return None
        return [value for part in parts for value in part or ()]
    if origin is typing.Literal:
        return members
    if isinstance(hint, type) and issubclass(hint, enum.Enum) and not issubclass(hint, enum.Flag):
        return list(hint)
    if hint is bs.Card:
        return CARDS
    if hint is bool:
        return False, True
    return [None] if hint is types.NoneType else None


def _refusal(plugin: str, problem: str) -> bs.PluginError:
    return bs.PluginError(plugin, None, f"its actions do not fit a fixed action space: {problem}")
