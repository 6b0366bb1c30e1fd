"""One seat's view and events as numbers. Nothing here ever gets a state."""

from array import array
from collections import Counter
from types import SimpleNamespace
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

import bluffstopp as bs
from bluffstopp._core import plugins_with

from ._actions import CARDS, PLACE, ActionNumbers
from ._memory import Memory
from ._rule_fields import rule_fields, squashed

# `Phase.CHOICE` is encoded as all zeros, since a fourth entry would change the observation's size.
_PHASES = (bs.Phase.TURN, bs.Phase.WINDOW, bs.Phase.OVER)


class Observation(TypedDict):
    """What an agent observes: a dict of two numpy arrays.

    Attributes:
        observation: Numbers from 0 to 1. [`Env.layout`][bluffstopp.rl.Env.layout] names the parts.
        action_mask: 1 for each legal action; all 0 for an agent that is not being asked.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Encoder:
    """Turns a view and a memory into an observation. Seats are counted leftwards from its own."""

    def __init__(self, players: int, rules: bs.Rules) -> None:
        self.actions = ActionNumbers(players, rules)
        deck = rules.deck()
        copies = Counter(deck)
        alike = Counter(map(rules.meaning, deck))
        self._copies = [copies[card] or 1 for card in CARDS]
        self._alike = [alike[rules.meaning(card)] if card in copies else 1 for card in CARDS]
        self._deck_size = len(deck)
        self._rule_fields = rule_fields(players, rules)
        widths = {
            **dict.fromkeys(("hand", "to_beat", "in_pile", "claimed"), len(CARDS)),
            "phase": len(_PHASES),
            **dict.fromkeys(("pile_size", "stock_size", "passes"), 1),
            **dict.fromkeys(("hand_sizes", "on_turn", "to_act", "claimant"), players),
            **dict.fromkeys(("finished", "bluff_rates", "dropped"), players),
            "seen_taken": (players - 1) * len(CARDS),
        }
        # The parts that only some games need come last, so that the others keep their places.
        if plugins_with(rules, "open_cards"):
            widths["open_cards"] = 1
        if plugins_with(rules, "turn_ending", "game_ending"):  # Only these can deal again.
            widths["deal"] = 2
        for parts in self._rule_fields.values():
            widths |= {name: part.width for name, part in parts.items()}
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, width in widths.items():
            self.layout[name] = slice(self.size, self.size + width)
            self.size += width
        self._starts = SimpleNamespace(**{name: part.start for name, part in self.layout.items()})

    def observation(
        self, view: bs.View, memory: Memory, *, is_asked_out_of_turn: bool = False
    ) -> Observation:
        # An array of the standard library, since numpy is slow with one number at a time.
        numbers = array("f", bytes(4 * self.size))
        self._put_cards(numbers, view, memory)
        self._put_seats(numbers, view, memory)
        self._put_table(numbers, view)
        for value in (*view.memories, *view.notes):
            for name, part in self._rule_fields.get(type(value), {}).items():
                numbers[self.layout[name]] = array("f", part.numbers(value, view.seat))
        return {
            "observation": np.frombuffer(numbers, np.float32),
            "action_mask": self.actions.mask(view, is_asked_out_of_turn=is_asked_out_of_turn),
        }

    def _put_cards(self, numbers: "array[float]", view: bs.View, memory: Memory) -> None:
        at, players = self._starts, len(view.hand_sizes)
        hand: dict[int, int] = {}
        for card in view.hand:
            place = PLACE[card.code]
            hand[place] = hand.get(place, 0) + 1
        parts = [
            (at.hand, hand, self._copies),
            (at.in_pile, memory.in_pile, self._copies),
            (at.claimed, memory.claimed, self._alike),
        ]
        for step in range(1, players):
            if taken := memory.seen_taken[(view.seat + step) % players]:
                parts.append((at.seen_taken + (step - 1) * len(CARDS), taken, self._copies))
        for start, counts, most in parts:
            for place, count in counts.items():
                if count > 0:  # A card can be claimed more often than it exists.
                    numbers[start + place] = count / most[place] if count < most[place] else 1

    def _put_seats(self, numbers: "array[float]", view: bs.View, memory: Memory) -> None:
        at, deck_size = self._starts, self._deck_size
        me, players = view.seat, len(view.hand_sizes)
        for seat, size in enumerate(view.hand_sizes):
            step = (seat - me) % players
            numbers[at.hand_sizes + step] = size / deck_size if size < deck_size else 1
            numbers[at.bluff_rates + step] = (memory.caught[seat] + 1) / (memory.shown[seat] + 2)
            if memory.dropped[seat]:
                numbers[at.dropped + step] = 1
        numbers[at.on_turn + (view.on_turn - me) % players] = 1
        if view.claimant is not None:
            numbers[at.claimant + (view.claimant - me) % players] = 1
        for seat in view.to_act:
            numbers[at.to_act + (seat - me) % players] = 1
        for seat in view.finished + view.eliminated:
            numbers[at.finished + (seat - me) % players] = 1

    def _put_table(self, numbers: "array[float]", view: bs.View) -> None:
        at = self._starts
        if view.to_beat is not None:
            numbers[at.to_beat + PLACE[view.to_beat.code]] = 1
        if view.phase in _PHASES:
            numbers[at.phase + _PHASES.index(view.phase)] = 1
        numbers[at.pile_size] = view.pile_size / self._deck_size
        numbers[at.stock_size] = view.stock_size / self._deck_size
        numbers[at.passes] = min(1, view.passes / len(view.hand_sizes))
        if "open_cards" in self.layout:
            numbers[at.open_cards] = 1 - 1 / max(view.open_cards, 1)
        if "deal" in self.layout:
            numbers[at.deal] = squashed(view.deal_number)
            numbers[at.deal + 1] = squashed(view.turn_in_deal)
