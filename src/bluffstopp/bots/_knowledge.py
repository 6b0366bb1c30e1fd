"""Turns one seat's events into knowledge of the cards."""

import functools
import itertools
from collections import Counter

import bluffstopp as bs
from bluffstopp import Card, Event, Hand, Moved, Rules, SecretMoves, Seen, View, Zone
from bluffstopp._core import moves_told, plugins_with, secretive_rules
from bluffstopp.variants import MustFollow

from ._card_candidates import DISCARDS, PILE, STOCK, Contradiction, Slots, union

_ZONES = {Zone.STOCK: STOCK, Zone.PILE: PILE, Zone.DISCARDS: DISCARDS}


def place_of(place: Hand | Zone) -> int:
    """Return the index of a place in `Slots.at`."""
    return place.seat if isinstance(place, Hand) else _ZONES[place]


@functools.lru_cache(maxsize=1024)
def true_cards(rules: Rules, claim: Card) -> int:
    """Return the cards that make `claim` true."""
    try:
        return sum(1 << n for n, card in enumerate(rules.deck()) if rules.is_truthful(card, claim))
    except bs.PluginError:  # A rule may fail on a claim that it never allows.
        return 0


class Knowledge:
    """What one seat can deduce about where the cards are.

    A card that was moved in secret is counted in its old place until the seat learns of the move.

    Attributes:
        is_lost: Whether the events have contradicted each other.
        events: All that the seat has seen. Kept only if a rule's `imagine` hook will need it.
        moves: The moves by rules that the last event revealed.
    """

    def __init__(self, view: View[int | None]) -> None:
        rules = view.rules
        self.seat, self.players, self.rules = view.seat, view.players, rules
        self.slots = Slots(rules.deck(), self.players)
        self.is_lost = False
        self.to_beat: Card | None = None
        self.dealer = self.players - 1
        self.events: list[Event] = []
        self.moves: list[Moved] = []
        self._is_first_deal = True
        self._turn_number = 0
        self._last_held: object = None
        self._secret_moves: set[tuple[str, int, int]] = set()  # Rule, source and target.
        self._secret_targets: set[int] = set()
        self._eliminated: set[int] = set()
        # Whether the top of the pile is open to challenge: `None` if the events do not say.
        self._is_open: bool | None = False
        self._is_pile_in_order = True
        imagining = plugins_with(rules, "imagine")
        self._keeps_events = bool(imagining)
        self._may_ask_nobody = bool(plugins_with(rules, "challengers"))
        self._is_told_moves = bool(plugins_with(rules, "track"))
        sizing = plugins_with(rules, "visible_hand_size")
        self._sizes_may_lie = any(rule not in imagining for rule in sizing)
        self._passes_tell = _passes_tell(rules)

    def observe(self, event: Event) -> None:
        self.moves = []
        if self._keeps_events:
            self.events.append(event)
        if type(event) is bs.Accepted:  # Two fast paths, for two events in three.
            self._is_open = None
        elif type(event) is bs.TurnStarted:
            self.to_beat, self._turn_number = event.to_beat, event.turn_number
            self._is_open = False
        elif type(event) is bs.DealStarted:
            self._start_deal(event.dealer)
        elif not self.is_lost:
            try:
                self._follow(event)
            except Contradiction:
                self.is_lost = True
        if self._is_told_moves:
            for rule, told in moves_told(self.rules, self.players, event, self.seat):
                self._take_in(rule, told)

    def _start_deal(self, dealer: int) -> None:
        self.dealer = dealer
        self._is_first_deal = False
        self.slots = Slots(self.rules.deck(), self.players)
        self.is_lost = False
        self.to_beat = None
        self._secret_moves, self._secret_targets = set(), set()
        self._is_open = False
        self._is_pile_in_order = True

    def _take_in(self, rule: str, told: Moved | SecretMoves | Seen) -> None:
        if isinstance(told, SecretMoves):
            target = place_of(told.target)
            move = rule, place_of(told.source), target
            if told.possible:
                self._secret_moves.add(move)
            else:
                self._secret_moves.discard(move)
            self._secret_targets.add(target)
        elif not self.is_lost:
            try:
                if isinstance(told, Seen):
                    self._see(told)
                else:
                    self._move(told)
            except Contradiction:
                self.is_lost = True

    def is_for(self, view: View[int | None]) -> bool:
        return (self.seat, self.players, self.rules) == (view.seat, view.players, view.rules)

    def agrees_with(self, view: View[int | None]) -> bool:
        at = self.slots.at
        return (
            not self.is_lost
            and self._turn_number == view.turn_number
            and (len(at[STOCK]), len(at[PILE])) == (view.stock_size, view.pile_size)
            and (self._sizes_may_lie or tuple(map(len, at[:STOCK])) == view.hand_sizes)
            and (self.seat is None or self._holds(view.hand))
        )

    def _holds(self, hand: tuple[Card, ...]) -> bool:
        assert self.seat is not None
        slots = self.slots.at[self.seat]
        if (slots, hand) != self._last_held:  # The hand is the same through most decisions.
            if self.slots.cards(union(slots)) != hand:
                return False
            self._last_held = slots.copy(), hand
        return True

    def reconcile(self, view: View[int | None]) -> bool:
        """Return whether the events have led to `view`. If not, start again from the view."""
        if self.agrees_with(view):
            return True
        gone = self._gone(view)
        self.slots = slots = Slots(self.rules.deck(), self.players)
        if self.seat is not None:
            slots.move(len(view.hand), STOCK, self.seat, view.hand)
        sizes = [(PILE, view.pile_size), *enumerate(view.hand_sizes)]
        sizes = [(place, size) for place, size in sizes if place != self.seat]
        room = len(slots.at[STOCK]) - view.stock_size - sum(size for _, size in sizes)
        gone = gone[: max(0, room)]
        slots.move(len(gone), STOCK, DISCARDS, gone)
        for place, size in sizes:  # A rule may overstate a hand, so the cards can run out.
            slots.move(min(size, len(slots.at[STOCK])), STOCK, place, None)
        slots.move(max(0, len(slots.at[STOCK]) - view.stock_size), STOCK, DISCARDS, None)
        self.is_lost = False
        self.to_beat, self._turn_number = view.to_beat, view.turn_number
        return False

    def _gone(self, view: View[int | None]) -> list[Card]:
        """Return the cards that are probably out of play.

        Those are the known discards, and the cards that left the seat's hand without an event.
        """
        if self.seat is None or self.is_lost:
            return []
        at = self.slots.at
        exact = [slot for slot in at[self.seat] + at[DISCARDS] if slot.bit_count() == 1]
        return list((Counter(self.slots.cards(union(exact))) - Counter(view.hand)).elements())

    def candidates(self) -> list[int]:
        """Return, for each place, the cards that may be there."""
        self.slots.settle()
        at = self.slots.at
        if self.is_lost:
            return [self.slots.anything] * len(at)
        candidates, before = [union(row) for row in at], None
        while self._secret_moves and candidates != before:  # A card may have moved twice.
            before = candidates.copy()
            for _, source, target in self._secret_moves:
                candidates[target] |= candidates[source]
        return candidates

    def certain(self, place: int) -> int:
        """Return the cards that can be nowhere but in `place`."""
        candidates = self.candidates()
        here = candidates.pop(place)
        return here & ~union(candidates)

    def last_played(self) -> int:
        """Return the cards that the top of the pile may be."""
        self.slots.settle()
        pile = self.slots.at[PILE]
        if not pile or self.is_lost:
            return self.slots.anything
        is_touched = self._secret_moves and PILE in itertools.chain(*self._secret_moves)
        return self.candidates()[PILE] if is_touched else pile[-1]

    def is_true(self, claim: Card, count: int) -> bool | None:
        """Return whether the top `count` cards make `claim` true, or `None` if that is unknown."""
        may_be = self.last_played()
        if count > 1:
            may_be |= union(self.slots.at[PILE][-count:])
        true = may_be & true_cards(self.rules, claim)
        if true.bit_count() < count:
            return False
        return True if true == may_be else None

    def _follow(self, event: Event) -> None:
        slots = self.slots
        match event:
            case bs.Played():
                self._before_taking_from(event.seat)
                slots.move_one(event.seat, PILE, event.card)
                self._is_open = None if self._may_ask_nobody else True
            case bs.Passed():
                if self._passes_tell:
                    slots.rule_out(event.seat, self._followers())
            case bs.Challenged():
                if event.others:
                    self._before_taking_from(PILE)
                for depth, card in enumerate(reversed(event.cards), 1):
                    slots.show(PILE, -depth, card)
                self._is_open = False
            case bs.PileTaken(seat, count, cards):
                self._before_taking_from(PILE)
                slots.move(count, PILE, seat, cards)
            case bs.Dealt(seat, count, cards):
                slots.move(count, STOCK, seat, cards)
                if self._is_first_deal:  # No event names that dealer, but it gets its cards last.
                    self.dealer = seat
            case bs.Drew(seat, count, cards):
                self._before_taking_from(STOCK)
                slots.move(count, STOCK, seat, cards)
            case bs.OpeningShown(card):
                self._before_taking_from(STOCK)
                slots.move(1, STOCK, PILE, [card])
            case bs.StockRefilled(count):
                self._before_taking_from(PILE)
                slots.shuffle(count, PILE)
                slots.move(count, PILE, STOCK, None)
            case Moved():
                self._move(event)
            case bs.Eliminated(seat):
                self._before_taking_from(seat)
                slots.move(len(slots.at[seat]), seat, DISCARDS, None)
                self._eliminated.add(seat)
                if self._is_open:  # Its leaving may have closed the window.
                    self._is_open = None
            case bs.WentOut():
                self._is_open = False

    def _move(self, move: Moved) -> None:
        slots, source, target = self.slots, place_of(move.source), place_of(move.target)
        if source in self._eliminated and not slots.at[source]:
            return  # An earlier secret move is revealed, but that hand is already discarded.
        self.moves.append(move)
        if not (move.cards and all(slots.is_surely_in(source, card) for card in move.cards)):
            self._before_taking_from(source)
        moved = slots.take(source, move.count, move.cards)
        row = slots.at[target]
        if target == PILE and self._is_open is None and row:
            row[-1] = union([row[-1], *moved])  # They may be above or below the top card.
            moved = [row[-1]] * len(moved)
        if target == STOCK:
            at = 0
        elif target == PILE and self._is_open:
            at = len(row) - 1  # Under the card that is open to challenge.
        else:
            at = len(row)
        row[at:at] = moved
        if target == PILE and self._is_open is not False and plugins_with(self.rules, "open_cards"):
            self._is_pile_in_order = False

    def _see(self, seen: Seen) -> None:
        place, count = place_of(seen.place), len(seen.cards)
        self._before_taking_from(place)
        if place in (STOCK, PILE):
            self.slots.show(place, 0 if place == STOCK else -count, *seen.cards)
        else:
            shown = self.slots.take(place, count, seen.cards)
            self.slots.at[place] += shown

    def _before_taking_from(self, place: int) -> None:
        """Widen the slots of `place`, if its order is unknown or cards came there in secret."""
        if place == PILE and not self._is_pile_in_order:
            self.slots.shuffle(len(self.slots.at[PILE]) - bool(self._is_open), PILE)
            self._is_pile_in_order = True
        if place in self._secret_targets:
            mixed = {place}
            for _ in self.slots.at:
                mixed |= {source for _, source, target in self._secret_moves if target in mixed}
            if len(mixed) > 1:
                self.slots.mix(mixed)

    def _followers(self) -> int:
        """Return the cards that could be played truthfully on the card to beat."""
        claims = [card for card in self.slots.copies if self.to_beat and card.beats(self.to_beat)]
        return union(true_cards(self.rules, claim) for claim in claims)


def _passes_tell(rules: Rules) -> bool:
    """Return whether a pass proves that the hand holds no true play.

    `MustFollow` is the only variant that the tracker names, since no event or hook reveals this.
    """
    deciding = plugins_with(rules, "may_pass", "claims")
    return (
        len(deciding) == 1
        and getattr(type(deciding[0]), "may_pass", None) is MustFollow.may_pass
        and not plugins_with(rules, "claims")
        and not secretive_rules(rules)
    )
