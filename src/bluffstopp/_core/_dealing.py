"""Dealing the cards, for the first deal of a game and for each later one."""

from ._cards import Card, in_order
from ._chance import shuffle
from ._draft import Draft
from ._events import DealStarted, Dealt, OpeningShown
from ._hooks._plugin_checks import is_lasting
from ._values import AT_END, TURN


def dealing_order(players: int, dealer: int) -> list[int]:
    return [(dealer + step) % players for step in range(1, players + 1)]


def _seats_dealt_in(draft: Draft) -> list[int]:
    order = dealing_order(draft.players, draft.dealer)
    return [seat for seat in order if seat not in draft.eliminated]


def deal(draft: Draft, cards: tuple[Card, ...]) -> None:
    """Deal the cards from the top, one at a time, and leave the rest as the stock."""
    seats = _seats_dealt_in(draft)
    count = len(seats) * draft.rules.hand_size(len(seats), draft.deal_number)
    hands: list[tuple[Card, ...]] = [()] * draft.players
    for place, seat in enumerate(seats):
        hands[seat] = in_order(cards[place : count : len(seats)])
    draft.hands = tuple(hands)
    draft.stock = cards[count:]
    announce_deal(draft)


def announce_deal(draft: Draft) -> None:
    """Tell of the hands that were dealt, let the rules react, and show the opening card."""
    draft.step = AT_END
    if draft.deal_number > 1:
        draft.events += (DealStarted(draft.deal_number, draft.dealer),)
    for seat in _seats_dealt_in(draft):
        draft.events += (Dealt(seat, len(draft.hands[seat]), draft.hands[seat]),)
    draft.let_react()
    if draft.rules.has_opening_card() and draft.stock:
        opening, draft.stock = draft.stock[0], draft.stock[1:]
        draft.pile += (opening,)
        draft.to_beat = opening
        draft.emit(OpeningShown(opening))


def deal_again_if_asked(draft: Draft) -> bool:
    """Carry out a `NewDeal`, if a rule gave one and the rules can deal. Return whether it was."""
    seats = draft.players - len(draft.eliminated)
    if draft.next_dealer is None or seats < 2:
        return False
    if not draft.rules._serves(seats, draft.deal_number + 1):
        return False
    draft.deal_number += 1
    draft.turn_in_deal = 0
    draft.dealer = draft.on_turn = draft.next_dealer
    draft.phase = TURN
    draft.pile = draft.discards = ()
    draft.finished = ()
    draft.to_beat = draft.claimant = draft.challenger = None
    draft.passes = 0
    draft.laid = 1
    draft._memories = tuple(memory for memory in draft._memories if is_lasting(type(memory)))
    cards, draft._draws = shuffle(draft.rules.deck(), draft._seed, draft._draws)
    deal(draft, cards)
    return True
