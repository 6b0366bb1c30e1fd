"""Turns one seat's events into knowledge of the cards."""

from bluffstopp import (
    Card,
    Challenged,
    Dealt,
    Drew,
    Event,
    OpeningShown,
    Passed,
    PileTaken,
    Played,
    Rules,
    StockRefilled,
    TurnStarted,
    View,
    variants,
)
from bluffstopp._core import plugins_with
from bluffstopp.variants import Accused, Dropped, DropSettled, MustFollow, PileCleared

from ._laps import LapWatch
from ._slots import DISCARDS, PILE, STOCK, Contradiction, Slots, union

_BUILT_IN = frozenset(getattr(variants, name) for name in variants.__all__)


def third_party(rules: Rules, *hooks: str) -> list[str]:
    """The names of the rules that are not built in and implement one of the `hooks`."""
    return [p.name for p in plugins_with(rules, *hooks) if type(p) not in _BUILT_IN]


class Knowledge:
    """Until it is caught or settled, another seat's dropped card counts as in its hand."""

    def __init__(self, view: View) -> None:
        self.seat, self.players, self.rules = view.seat, view.players, view.rules
        self.slots = Slots(self.rules.deck(), self.players)
        self.laps = LapWatch(self.rules, self.seat)
        self.is_lost = False
        self.to_beat: Card | None = None
        self.dealer = self.players - 1
        self._turn_number = 0
        self._sizes_may_lie = bool(third_party(self.rules, "visible_hand_size"))
        self._held_on_turn = [0] * self.players  # Cards received later cannot be the dropped one.
        kinds = set(map(type, self.rules.plugins))
        self._passes_tell = MustFollow in kinds and kinds <= _BUILT_IN and not self.laps.rule

    def observe(self, event: Event) -> None:
        self.laps.observe(event)
        if not self.is_lost:
            try:
                self._follow(event)
            except Contradiction:
                self.is_lost = True

    def is_for(self, view: View) -> bool:
        return (self.seat, self.players, self.rules) == (view.seat, view.players, view.rules)

    def agrees_with(self, view: View) -> bool:
        at = self.slots.at
        return (
            not self.is_lost
            and self._turn_number == view.turn_number
            and (len(at[STOCK]), len(at[PILE])) == (view.stock_size, view.pile_size)
            and (self._sizes_may_lie or tuple(map(len, at[:STOCK])) == view.hand_sizes)
            and (self.seat is None or self.slots.cards(union(at[self.seat])) == view.hand)
        )

    def reconcile(self, view: View) -> bool:
        """If the events have not led to `view`, start again from it. Return whether they had."""
        if self.agrees_with(view):
            return True
        self.slots = slots = Slots(self.rules.deck(), self.players)
        if self.seat is not None:
            slots.move(len(view.hand), STOCK, self.seat, view.hand)
        sizes = [(PILE, view.pile_size), *enumerate(view.hand_sizes)]
        for place, size in sizes:
            if place != self.seat:  # A rule may overstate a hand, so the cards can run out.
                slots.move(min(size, len(slots.at[STOCK])), STOCK, place, None)
        slots.move(max(0, len(slots.at[STOCK]) - view.stock_size), STOCK, DISCARDS, None)
        self.is_lost, self.to_beat, self._turn_number = False, view.to_beat, view.turn_number
        self._held_on_turn = list(view.hand_sizes)
        return False

    def droppable(self, seat: int) -> int:
        """How many of the seat's slots, from the first, may be a card that it has dropped."""
        if not self.laps.chance(seat, 0.5):
            return 0
        if seat != self.laps.on_turn:
            return self._held_on_turn[seat]
        size = len(self.slots.at[seat])
        return size if size > 1 else 0

    def candidates(self) -> list[int]:
        """For each place, the cards that may be there."""
        self.slots.settle()
        at = self.slots.at
        if self.is_lost:
            return [self.slots.anything] * len(at)
        candidates = [union(row) for row in at]
        for seat in self.laps.suspects:
            candidates[DISCARDS] |= union(at[seat][: self.droppable(seat)])
        return candidates

    def certain(self, place: int) -> int:
        """The cards that can be nowhere but in `place`."""
        candidates = self.candidates()
        here = candidates.pop(place)
        return here & ~union(candidates)

    def last_played(self) -> tuple[Card, ...]:
        """The cards that the top of the pile may be."""
        self.slots.settle()
        pile = self.slots.at[PILE]
        return self.slots.cards(pile[-1] if pile and not self.is_lost else self.slots.anything)

    def _follow(self, event: Event) -> None:
        slots = self.slots
        match event:
            case TurnStarted():
                self.to_beat, self._turn_number = event.to_beat, event.turn_number
            case Played(seat, _, card):
                slots.move_one(seat, PILE, card)
                self._held_on_turn[seat] = len(slots.at[seat])
            case Passed(seat):
                size = len(slots.at[seat])
                self._held_on_turn[seat] = size if size > 1 else 0
                if self._passes_tell:
                    slots.rule_out(seat, self._followers())
            case Challenged(card=card):
                slots.show(PILE, -1, card)
            case PileTaken(seat, count, cards):
                slots.move(count, PILE, seat, cards)
            case Dealt(seat, count, cards):
                slots.move(count, STOCK, seat, cards)
                self.dealer = seat
            case Drew(seat, count, cards):
                slots.move(count, STOCK, seat, cards)
            case OpeningShown(card):
                slots.move(1, STOCK, PILE, [card])
            case StockRefilled(count):
                slots.shuffle(count, PILE)
                slots.move(count, PILE, STOCK, None)
            case PileCleared(count):
                slots.move(count, PILE, DISCARDS, None)
            case Dropped(seat, card):
                slots.move_one(seat, DISCARDS, card)
            case DropSettled(seat) if seat != self.seat:
                slots.move_one(seat, DISCARDS, None, self._held_on_turn[seat])
            case Accused(_, suspect, Card() as card) if suspect == self.seat:
                slots.move_one(DISCARDS, suspect, card)
            case Accused(_, suspect, Card() as card):
                slots.move_one(suspect, suspect, card, self._held_on_turn[suspect])

    def _followers(self) -> int:
        """The cards that make some claim true, above the card to beat."""
        copies, is_truthful = self.slots.copies, self.rules.is_truthful
        claims = [card for card in copies if self.to_beat and card.beats(self.to_beat)]
        return union(
            copies[card]
            for card in copies
            if claims and (card in claims or is_truthful(card, claims[0]))
        )
