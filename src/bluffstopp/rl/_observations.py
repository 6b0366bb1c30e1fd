"""One seat's view and events as numbers. Nothing here ever gets a state."""

from collections import Counter
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluffstopp import (
    Challenged,
    Eliminated,
    Event,
    Moved,
    OpeningShown,
    Phase,
    PileTaken,
    Played,
    Rules,
    StockRefilled,
    TurnStarted,
    View,
    WentOut,
    Zone,
)
from bluffstopp.variants import Accused, Dropped, Glimpsed, PileCleared

from ._actions import CARDS, PLACE, ActionNumbers

# A choice shows as none of these, so that observations keep their size.
_PHASES = (Phase.TURN, Phase.WINDOW, Phase.OVER)


class Observation(TypedDict):
    """What an agent gets.

    Attributes:
        observation: Numbers from 0 to 1. `Env.layout` names their parts.
        action_mask: 1 for each legal action; all 0 for an agent that is not to act.
    """

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Memory:
    """What a seat remembers of its events. Rows and entries go by seat."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat = seat
        self.in_pile = np.zeros(len(CARDS))
        self.claimed = np.zeros(len(CARDS))
        self.seen_taken = np.zeros((players, len(CARDS)))
        self.dropped = np.zeros(players)
        self.shown = np.zeros(players)
        self.caught = np.zeros(players)

    def observe(self, event: Event) -> None:
        match event:
            case OpeningShown(card=card):
                self.in_pile[PLACE[card]] += 1
            case Played(claim=claim, card=None):
                self.claimed[PLACE[claim]] += 1
            case Played(card=own) if own is not None:
                self.in_pile[PLACE[own]] += 1
            case Challenged(claimant=claimant, claim=claim, card=card, bluff=bluff):
                self.shown[claimant] += 1
                self.caught[claimant] += bluff
                if claimant != self.seat:
                    for other in event.others:
                        self.in_pile[PLACE[other]] += 1
                    self.claimed[PLACE[claim]] -= 1
                    self.in_pile[PLACE[card]] += 1
                    self.seen_taken[claimant, PLACE[card]] -= 1
                    np.maximum(self.seen_taken, 0, out=self.seen_taken)
            case PileTaken(seat=seat, cards=cards):
                for card in cards or ():
                    self.seen_taken[:, PLACE[card]] = 0
                if seat != self.seat:
                    self.seen_taken[seat] += self.in_pile
                self.in_pile[:] = self.claimed[:] = 0
            case StockRefilled() | PileCleared():
                self.in_pile[:] = self.claimed[:] = 0
            case Moved(source=Zone.PILE, cards=None):
                self.in_pile[:] = self.claimed[:] = 0
            case Moved(source=source, target=target, cards=cards):
                for card in cards or ():
                    change = (target is Zone.PILE) - (source is Zone.PILE)
                    self.in_pile[PLACE[card]] = max(0, self.in_pile[PLACE[card]] + change)
            case Dropped(seat=seat) | Glimpsed(suspect=seat):
                self.dropped[seat] = 1
            case (
                TurnStarted(seat=seat)
                | WentOut(seat=seat)
                | Eliminated(seat=seat)
                | Accused(suspect=seat)
            ):
                self.dropped[seat] = 0


class Encoder:
    """Turns a view and a memory into an observation. Seats are counted leftwards from its own."""

    def __init__(self, players: int, rules: Rules) -> None:
        self.actions = ActionNumbers(players, rules)
        copies = Counter(rules.deck())
        self._copies = np.array([copies[card] or 1 for card in CARDS])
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

    def observation(self, view: View, memory: Memory) -> Observation:
        seats = [(memory.seat + step) % view.players for step in range(view.players)]
        hand = np.bincount([PLACE[card] for card in view.hand], minlength=len(CARDS))
        parts: dict[str, ArrayLike] = {
            "hand": hand / self._copies,
            "in_pile": memory.in_pile / self._copies,
            "claimed": memory.claimed / self._copies,
            "phase": [view.phase is phase for phase in _PHASES],
            "pile_size": view.pile_size / self._deck_size,
            "stock_size": view.stock_size / self._deck_size,
            "passes": view.passes / view.players,
            "hand_sizes": [view.hand_sizes[seat] / self._deck_size for seat in seats],
            "on_turn": [seat == view.on_turn for seat in seats],
            "to_act": [seat in view.to_act for seat in seats],
            "claimant": [seat == view.claimant for seat in seats],
            "finished": [seat not in view.still_in for seat in seats],
            "bluff_rates": ((memory.caught + 1) / (memory.shown + 2))[seats],
            "dropped": memory.dropped[seats],
            "seen_taken": (memory.seen_taken[seats[1:]] / self._copies).ravel(),
        }
        numbers = np.zeros(self.size, np.float32)
        for name, part in parts.items():
            numbers[self.layout[name]] = part
        if view.to_beat is not None:
            numbers[self.layout["to_beat"].start + PLACE[view.to_beat]] = 1
        # A card can be claimed more often than it exists, and a rule may show any hand size.
        return {"observation": numbers.clip(0, 1), "action_mask": self.actions.mask(view)}
