"""Decks that deal the cards you name."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bluffstopp import Card, InvalidInput, Rules
from bluffstopp._core import check_dealer, check_list, check_players, check_rules, dealing_order


def stacked_deck(
    hands: Sequence[str | Iterable[Card | str]],
    opening: Card | str | None = None,
    stock: str | Iterable[Card | str] = "",
    *,
    rules: Rules = Rules(),
    dealer: int | None = None,
) -> tuple[Card, ...]:
    """A deck for `new_game(deck=...)` that deals the cards you name.

    Cards are given as text, such as `"3S QH"` or `"3S, dam i hjärter"`, or as a list. The places
    that you leave unnamed get the other cards in sorted order, hands first.

    Args:
        hands: For each seat, some or all of its cards.
        opening: The opening card.
        stock: The top of the stock, top first.
        rules: The rules that you will pass to `new_game`.
        dealer: The dealer that you will pass to `new_game`.

    Raises:
        InvalidInput: The deck lacks a named card, or a hand is too big.
    """
    if isinstance(hands, str):
        raise InvalidInput("hands must be a list with one entry for each seat")
    size = check_players(len(hands), check_rules(rules))
    order = dealing_order(len(hands), check_dealer(dealer, len(hands)))
    named = [_cards(hand) for hand in hands]
    shown, top = _cards([] if opening is None else [opening]), _cards(stock)
    if shown and not rules.has_opening_card():
        raise InvalidInput("these rules have no opening card")
    for seat, hand in enumerate(named):
        if len(hand) > size:
            raise InvalidInput(f"too many cards for seat {seat}: a hand holds {size}")
    room = len(rules.deck()) - len(hands) * size - rules.has_opening_card()
    if len(top) > room:
        raise InvalidInput(f"too many cards for the stock: it holds {room}")

    spare = Counter(rules.deck())
    spare.subtract(card for cards in (*named, shown, top) for card in cards)
    for card, count in spare.items():
        if count < 0:
            raise InvalidInput(f"{card} is named more often than the deck holds it")
    filler = spare.elements()
    for cards, length in [*((hand, size) for hand in named), (shown, rules.has_opening_card())]:
        cards += [next(filler) for _ in range(length - len(cards))]
    return (*(named[seat][place] for place in range(size) for seat in order), *shown, *top, *filler)


def _cards(cards: str | Iterable[Card | str]) -> list[Card]:
    if not isinstance(cards, str):
        return [
            card if isinstance(card, Card) else Card.parse(card)
            for card in check_list("a hand or the stock", cards)
        ]
    found = []
    for part in cards.split(","):
        try:
            found.append(Card.parse(part))
        except InvalidInput:
            found += map(Card.parse, part.split())
    return found
