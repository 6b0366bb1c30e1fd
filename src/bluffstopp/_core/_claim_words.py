"""How a claim is said and typed: "Q♥", "a queen", "a heart", or in a rule's own words."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from ._card_words import LETTERS, noun
from ._cards import Card, Rank, Suit

if TYPE_CHECKING:
    from ._rules import Rules

_NUMBERS = {"en": "two three four five six seven eight", "sv": "två tre fyra fem sex sju åtta"}
_SWEDISH_PLURALS = {"knekt": "knektar", "dam": "damer", "kung": "kungar"}


def typed_form(meaning: Card | Rank | Suit, lang: str) -> str:
    """Return a short way to type a card, a rank or a suit: "qh" or "hj dam", "q", "hearts"."""
    if isinstance(meaning, Suit):
        word = noun(meaning.value, lang)
        return f"{word}s" if lang == "en" else word
    if isinstance(meaning, Rank):
        if lang == "sv" and meaning > Rank.TEN:
            return noun(meaning, lang)
        return LETTERS.get(meaning, str(meaning.value)).lower()
    if lang == "sv" and meaning.rank and meaning.suit:
        return f"{typed_form(meaning.suit, lang)[:2]} {typed_form(meaning.rank, lang)}"
    return meaning.code.lower()


def claim_words(rules: Rules, meaning: object, lang: str, count: int) -> str:
    """Return the words for `count` cards that are claimed with this meaning."""
    if isinstance(meaning, Card):
        return str(meaning) if count == 1 else f"{_number(count, lang)} {meaning}"
    if isinstance(meaning, Rank | Suit):
        return _swedish(meaning, count) if lang == "sv" else _english(meaning, count)
    return _rules_own_words(rules, meaning, lang, count)


def _number(count: int, lang: str) -> str:
    words = dict(enumerate(_NUMBERS[lang].split(), start=2))
    return words.get(count, str(count))


def _english(meaning: Rank | Suit, count: int) -> str:
    word = noun(meaning.value, "en")
    if count > 1:
        return f"{_number(count, 'en')} {word}s"
    return f"an {word}" if meaning in (Rank.EIGHT, Rank.ACE) else f"a {word}"


def _swedish(meaning: Rank | Suit, count: int) -> str:
    word = noun(meaning.value, "sv")
    if count == 1:
        return f"ett {word}" if meaning is Rank.ACE else f"en {word}"
    if isinstance(meaning, Rank) and meaning <= Rank.TEN:
        return f"{_number(count, 'sv')} {word.removesuffix('a')}or"
    return f"{_number(count, 'sv')} {_SWEDISH_PLURALS.get(word, word)}"


def _rules_own_words(rules: Rules, meaning: object, lang: str, count: int) -> str:
    def described(count: int) -> str | None:
        return rules._hooks.ask.describe(meaning, lang, (), None, rules, count)

    one = described(1) or _class_and_fields(meaning)
    if count == 1:
        return one
    several = described(count)
    has_plural = several and several != one
    return str(several) if has_plural else f"{count} \N{MULTIPLICATION SIGN} {one}"


def _class_and_fields(meaning: object) -> str:
    cls: type = type(meaning)
    values = [str(getattr(meaning, field.name)) for field in attrs.fields(cls)]
    return " ".join([cls.__name__.lower(), *values])
