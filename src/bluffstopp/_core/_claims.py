"""Which cards make a claim true, and which claims are therefore the same claim."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ._cards import DECK, Card, height

if TYPE_CHECKING:
    from ._rules import Rules


class ClaimTable:
    """The answers of one rule set's `is_truthful`, kept because they never change.

    A claim is looked up only when it is needed, since a rule may fail on one that it never allows.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._true_cards: list[int | None] = [None] * (len(DECK) + 1)

    def true_cards(self, claim: Card) -> int:
        """Return the cards of the deck that make `claim` true, with a bit for each card's index."""
        cards = self._true_cards[claim._index]
        if cards is None:
            deck = dict.fromkeys(self._rules.deck())
            cards = _bits(card for card in deck if self._rules.is_truthful(card, claim))
            self._true_cards[claim._index] = cards
        return cards

    def announced(self, claim: Card, legal: Sequence[Card]) -> Card:
        """Return the first `legal` claim that means the same and that the same cards make true."""
        meaning = self._rules.meaning(claim)
        if meaning is claim:
            return claim  # No other card can have this one as its meaning.
        for other in legal:
            means_the_same = self._rules.meaning(other) == meaning
            if means_the_same and self.true_cards(other) == self.true_cards(claim):
                return other
        return claim

    def lowest_true_claims(self, cards: Sequence[Card], legal: Sequence[Card]) -> dict[Card, Card]:
        """Return the lowest `legal` claim that each card makes true, if it has one."""
        claims: dict[Card, Card] = {}
        unclaimed = _bits(cards)
        for claim in sorted(legal, key=height):
            if found := self.true_cards(claim) & unclaimed:
                unclaimed ^= found
                claims |= {card: claim for card in cards if found >> card._index & 1}
        return claims


def _bits(cards: Iterable[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card._index
    return bits


def announced_claim(rules: Rules, claim: Card, legal: Sequence[Card]) -> Card:
    """Return the claim that the other seats hear when `claim` is named."""
    return rules._claim_table.announced(claim, legal)


def lowest_true_claims(
    rules: Rules, cards: Sequence[Card], legal: Sequence[Card]
) -> dict[Card, Card]:
    """Return the claim of a true play for each of the `cards` that has one."""
    return rules._claim_table.lowest_true_claims(cards, legal)
