"""One seat's view and events as numbers. Nothing here ever gets a state."""

from array import array
from collections import Counter
from types import SimpleNamespace
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

import bluffstopp as bs
from bluffstopp.variants import Accused, Added, Dropped, Glimpsed, PileCleared

from ._actions import CARDS, PLACE, ActionNumbers

# `Phase.CHOICE` is encoded as all zeros, since a fourth entry would change the observation's size.
_PHASES = (bs.Phase.TURN, bs.Phase.WINDOW, bs.Phase.OVER)


class Observation(TypedDict):
    """What an agent observes: a dict of two numpy arrays.

    Attributes:
        observation: Numbers from 0 to 1. [`Env.layout`][bluffstopp.rl.Env.layout] names the parts.
        action_mask: 1 for each legal action; all 0 for an agent that is not to act.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Memory:
    """What a seat remembers of its events. Cards are keyed by their index in `CARDS`."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat = seat
        self.in_pile: dict[int, int] = {}
        self.claimed: dict[int, int] = {}
        self.seen_taken: list[dict[int, int]] = [{} for _ in range(players)]
        self.dropped = [0] * players
        self.shown = [0] * players
        self.caught = [0] * players

    def observe(self, event: bs.Event) -> None:
        match event:
            case bs.Accepted() | bs.Passed():
                pass
            case bs.TurnStarted():
                self.dropped[event.seat] = 0
            case bs.Played():
                _count(self.in_pile if event.card else self.claimed, event.card or event.claim, 1)
            case bs.Challenged():
                self._see_challenge(event)
            case bs.PileTaken():
                self._see_pile_taken(event)
            case bs.OpeningShown(card) | Added(_, bs.Card() as card):
                _count(self.in_pile, card, 1)
            case bs.StockRefilled() | PileCleared() | bs.Moved(source=bs.Zone.PILE, cards=None):
                self.in_pile, self.claimed = {}, {}
            case bs.Moved(source, target, _, _, cards):
                for card in cards or ():
                    _count(self.in_pile, card, (target is bs.Zone.PILE) - (source is bs.Zone.PILE))
            case Dropped(seat) | Glimpsed(suspect=seat):
                self.dropped[seat] = 1
            case bs.WentOut(seat) | bs.Eliminated(seat) | Accused(suspect=seat):
                self.dropped[seat] = 0

    def _see_challenge(self, event: bs.Challenged) -> None:
        self.shown[event.claimant] += 1
        self.caught[event.claimant] += event.bluff
        if event.claimant != self.seat:
            _count(self.claimed, event.claim, -1)
            taken = self.seen_taken[event.claimant]
            for card in event.cards:
                _count(self.in_pile, card, 1)
                _count(taken, card, -(PLACE[card.code] in taken))

    def _see_pile_taken(self, event: bs.PileTaken) -> None:
        for card in event.cards or ():
            for taken in self.seen_taken:
                taken.pop(PLACE[card.code], None)
        if event.seat != self.seat:
            taken = self.seen_taken[event.seat]
            for place, count in self.in_pile.items():
                taken[place] = taken.get(place, 0) + count
        self.in_pile, self.claimed = {}, {}


def _count(counts: dict[int, int], card: bs.Card, change: int) -> None:
    place = PLACE[card.code]
    if count := counts.pop(place, 0) + change:
        counts[place] = count


class Encoder:
    """Turns a view and a memory into an observation. Seats are counted leftwards from its own."""

    def __init__(self, players: int, rules: bs.Rules) -> None:
        self.actions = ActionNumbers(players, rules)
        copies = Counter(rules.deck())
        self._copies = [copies[card] or 1 for card in CARDS]
        self._deck_size = len(rules.deck())
        widths = {
            **dict.fromkeys(("hand", "to_beat", "in_pile", "claimed"), len(CARDS)),
            "phase": len(_PHASES),
            **dict.fromkeys(("pile_size", "stock_size", "passes"), 1),
            **dict.fromkeys(("hand_sizes", "on_turn", "to_act", "claimant"), players),
            **dict.fromkeys(("finished", "bluff_rates", "dropped"), players),
            "seen_taken": (players - 1) * len(CARDS),
        }
        self.layout: dict[str, slice] = {}
        self.size = 0
        for name, width in widths.items():
            self.layout[name] = slice(self.size, self.size + width)
            self.size += width
        self._starts = SimpleNamespace(**{name: part.start for name, part in self.layout.items()})

    def observation(self, view: bs.View, memory: Memory) -> Observation:
        # An array of the standard library, since numpy is slow with one number at a time.
        numbers, at, copies = array("f", bytes(4 * self.size)), self._starts, self._copies
        players, deck_size, me = len(view.hand_sizes), self._deck_size, memory.seat
        hand: dict[int, int] = {}
        for card in view.hand:
            place = PLACE[card.code]
            hand[place] = hand.get(place, 0) + 1
        counted = [(at.hand, hand), (at.in_pile, memory.in_pile), (at.claimed, memory.claimed)]
        for seat, size in enumerate(view.hand_sizes):
            step = (seat - me) % players
            numbers[at.hand_sizes + step] = size / deck_size if size < deck_size else 1
            numbers[at.bluff_rates + step] = (memory.caught[seat] + 1) / (memory.shown[seat] + 2)
            if memory.dropped[seat]:
                numbers[at.dropped + step] = 1
            if step and memory.seen_taken[seat]:
                counted.append((at.seen_taken + (step - 1) * len(CARDS), memory.seen_taken[seat]))
        numbers[at.on_turn + (view.on_turn - me) % players] = 1
        if view.claimant is not None:
            numbers[at.claimant + (view.claimant - me) % players] = 1
        for seat in view.to_act:
            numbers[at.to_act + (seat - me) % players] = 1
        for seat in view.finished + view.eliminated:
            numbers[at.finished + (seat - me) % players] = 1
        for start, counts in counted:
            for place, count in counts.items():
                if count > 0:  # A card can be claimed more often than it exists.
                    numbers[start + place] = count / copies[place] if count < copies[place] else 1
        if view.to_beat is not None:
            numbers[at.to_beat + PLACE[view.to_beat.code]] = 1
        if view.phase in _PHASES:
            numbers[at.phase + _PHASES.index(view.phase)] = 1
        numbers[at.pile_size] = view.pile_size / deck_size
        numbers[at.stock_size] = view.stock_size / deck_size
        numbers[at.passes] = min(1, view.passes / players)
        observation = np.frombuffer(numbers, np.float32)
        return {"observation": observation, "action_mask": self.actions.mask(view)}
