"""Which cards make a claim true, and which claims are therefore the same claim."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ._cards import DECK, JOKER, Card, height

if TYPE_CHECKING:
    from ._rules import Rules

_CARDS = (*DECK, JOKER)
_index_of = operator.attrgetter("_index")


class ClaimTable:
    """The answers of one rule set's `is_truthful`, kept because they never change.

    A claim is looked up only when it is needed, since a rule may fail on one that it never allows.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._true_cards: list[int | None] = [None] * (len(DECK) + 1)
        # These take the claims' indexes, which hash much faster than the cards.
        self.lowest_true_claims = functools.lru_cache(maxsize=256)(self._lowest_true_claims)
        self.bluff_claims = functools.lru_cache(maxsize=256)(self._bluff_claims)

    def true_cards(self, claim: Card) -> int:
        """Return the cards of the deck that make `claim` true, with a bit for each card's index."""
        cards = self._true_cards[claim._index]
        if cards is None:
            is_truthful = self._rules._hooks.ask.is_truthful
            cards = _bits([card for card in self._rules.deck() if is_truthful(card, claim)])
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

    def _lowest_true_claims(self, legal: tuple[int, ...]) -> Mapping[Card, Card]:
        claims: dict[Card, Card] = {}
        for claim in sorted([_CARDS[index] for index in legal], key=height):
            true_cards = self.true_cards(claim)
            while true_cards:
                index = true_cards.bit_length() - 1
                claims.setdefault(_CARDS[index], claim)
                true_cards ^= 1 << index
        return claims

    def _bluff_claims(self, legal: tuple[int, ...]) -> tuple[Card, ...]:
        named = set(self.lowest_true_claims(legal).values())
        claims = tuple(_CARDS[index] for index in legal)
        return tuple(claim for claim in claims if claim in named) or claims


def _bits(cards: Iterable[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card._index
    return bits


def announced_claim(rules: Rules, claim: Card, legal: Sequence[Card]) -> Card:
    """Return the claim that the other seats hear when `claim` is named."""
    return rules._claim_table.announced(claim, legal)


def lowest_true_claims(rules: Rules, legal: tuple[Card, ...]) -> Mapping[Card, Card]:
    """Return the lowest `legal` claim that each card of the deck makes true, if it has one."""
    return rules._claim_table.lowest_true_claims(tuple(map(_index_of, legal)))


def bluff_claims(rules: Rules, legal: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the claims to bluff with: those that a true play would name, or it would stand out."""
    return rules._claim_table.bluff_claims(tuple(map(_index_of, legal)))
