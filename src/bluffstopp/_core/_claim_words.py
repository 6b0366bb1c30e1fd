"""What a claim means under the rules, and how that is said: "Q♥", "a queen" or "a heart"."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from ._card_words import LETTERS, noun
from ._cards import DECK, Card, Rank, Suit

if TYPE_CHECKING:
    from ._rules import Rules

Meaning: TypeAlias = Card | Rank | Suit

_COUNTS = {"en": "two three four five six seven eight", "sv": "två tre fyra fem sex sju åtta"}


def meanings(rules: Rules) -> dict[Card, Meaning]:
    """Return the claims that name only a rank or only a suit, each with that rank or suit.

    A claim names a rank if the same cards make it true as every claim of its rank, and no other.
    The same goes for a suit.
    """
    deck = frozenset(rules.deck())
    true = {claim: frozenset(c for c in deck if rules.is_truthful(c, claim)) for claim in DECK}
    wild = deck.intersection(*true.values())
    found: dict[Card, Meaning] = {}
    for group in (*Rank, *Suit):
        claims = {claim for claim in DECK if group in (claim.rank, claim.suit)}
        cards = true[min(claims)]
        alike = {claim for claim in DECK if true[claim] == cards}
        if claims & deck <= cards and claims <= alike and alike - claims <= wild:
            found |= dict.fromkeys(claims, group)
    # Where twos are wild, any two makes "2♥" true. That alone does not make claims go by rank.
    return {} if found.keys() <= wild else found


def meaning_of(claim: Card, rules: Rules) -> Meaning:
    """Return what of the claim counts: its rank, its suit, or else the whole card."""
    return rules._meanings.get(claim, claim)


def typed_form(meaning: Meaning, lang: str) -> str:
    """Return a short way to type a card, a rank or a suit: "qh" or "hj dam", "q", "hearts"."""
    if isinstance(meaning, Suit):
        return noun(meaning.value, lang) + "s" * (lang == "en")
    if isinstance(meaning, Rank):
        is_named = lang == "sv" and meaning > Rank.TEN
        return noun(meaning, lang) if is_named else LETTERS.get(meaning, str(meaning.value)).lower()
    if lang == "sv" and meaning.rank and meaning.suit:
        return f"{typed_form(meaning.suit, lang)[:2]} {typed_form(meaning.rank, lang)}"
    return meaning.code.lower()


def claim_words(meaning: Meaning, lang: str, count: int) -> str:
    number = dict(enumerate(_COUNTS[lang].split(), 2)).get(count, count)
    if isinstance(meaning, Card):
        return str(meaning) if count == 1 else f"{number} {meaning}"
    word = noun(meaning.value, lang)
    if lang == "en":
        article = "an" if meaning in (Rank.EIGHT, Rank.ACE) else "a"
        return f"{article} {word}" if count == 1 else f"{number} {word}s"
    if count == 1:
        return f"{'ett' if meaning is Rank.ACE else 'en'} {word}"
    if isinstance(meaning, Rank) and meaning <= Rank.TEN:
        return f"{number} {word.removesuffix('a')}or"
    plurals = {"knekt": "knektar", "dam": "damer", "kung": "kungar"}
    return f"{number} {plurals.get(word, word)}"
