"""Matches what a person typed to the plugins' actions.

No plugin's words are hard-coded here. An action can be typed as `describe` gives it in either
language, or as its class and fields.
"""

import functools
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import attrs

from bluffstopp import Accept, Action, Card, Challenge, CoreAction, InvalidInput, Pass, View
from bluffstopp._core import LANGUAGES, types_of

from ._bare import bare_action, title_of
from ._describe import describe
from ._wording import Names, default_name

Token: TypeAlias = str | Card
Phrase: TypeAlias = tuple[Token, ...]

# Spelt as `words_of` returns them: in lower case, and with å, ä and ö as a, a and o.
_SAID: dict[type[Action], str] = {
    Pass: "pass, p, passa, passar, sta over, star over",
    Accept: "accept, ok, okay, okej, godta, godtar, acceptera, accepterar, syna inte, synar inte",
    Challenge: "bluffstopp, b, bluffstop, bluff stopp, stopp, challenge, call, syna, synar",
}
BASE_WORDS = {words: cls for cls, said in _SAID.items() for words in said.split(", ")}
_SUITS = [
    ("♣", "clubs", "klover"),
    ("♦", "diamonds", "ruter"),
    ("♥", "hearts", "hjarter"),
    ("♠", "spades", "spader"),
]
_LONGEST_CARD = 4  # "en dam i hjärter"
_WORD = re.compile(r"""[^\s,;:!?()"“”]+""")


def words_of(text: str) -> list[str]:
    """Split `text` into words, without case, punctuation, or the marks on å, ä and ö."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    folded = "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
    folded = re.sub(r"(?<=\d):an?\b", "", folded)  # Swedish "10:a" is a ten, not a ten and an ace.
    return [word for found in _WORD.findall(folded) if (word := found.strip(".'\u2018\u2019"))]


@functools.lru_cache(maxsize=4096)
def card_of(text: str) -> Card | None:
    try:
        return Card.parse(text)
    except InvalidInput:
        return None


@functools.lru_cache(maxsize=4096)
def _is_part_of_card(word: str) -> bool:
    return any(card_of(f"{rest} {word}") for rest in ("♥", "q", "q ♥"))


def phrase_of(text: str) -> Phrase:
    """Split `text` into tokens: words, and one `Card` for each card however it is spelt."""
    words, tokens = [word for word in words_of(text) if word != "the"], list[Token]()
    while words:
        # A failed parse is slow, and a plugin may offer thousands of actions.
        parts = list(itertools.takewhile(_is_part_of_card, words[:_LONGEST_CARD]))
        spans = range(len(parts) or 1, 0, -1)
        cards = ((n, card) for n in spans if (card := card_of(" ".join(words[:n]))))
        length, token = next(cards, (1, words[0]))
        tokens.append(token)
        del words[:length]
    return tuple(tokens)


@attrs.frozen
class Offer:
    """A plugin's action, and the phrases that name it."""

    action: Action
    phrases: frozenset[Phrase]


class Offers:
    """The plugins' actions in one view."""

    def __init__(self, view: View, lang: str, names: Sequence[str]) -> None:
        self._view, self._lang, self._names = view, lang, names
        # With numbers for names, a seat is one token.
        self._numbers = [str(seat) for seat in range(view.players)]
        plays = len(set(view.hand)) * len(view.claims)  # Skipped: there may be thousands.
        actions = [a for a in view.legal_actions[plays:] if not isinstance(a, CoreAction)]
        self._offers = [
            Offer(action, frozenset(map(phrase_of, self._texts(action, number))))
            for number, action in enumerate(actions, 1)
        ]

    def _texts(self, action: Action, number: int) -> list[str]:
        described = [self._describe(action, lang, self._numbers) for lang in LANGUAGES]
        return [*described, self._bare(action, self._numbers), f"#{number}"]

    def _describe(self, action: Action, lang: str, names: Sequence[str]) -> str:
        return describe(action, lang, names, rules=self._view.rules)

    def _bare(self, action: Action, names: Sequence[str]) -> str:
        return bare_action(action, Names(self._lang, names))

    def without_verb(self, typed: Phrase) -> list[Action]:
        """Return the required actions that `typed` names without a verb: "4" for "penalty 4"."""
        return [
            offer.action
            for offer in self._offers
            if offer.action not in self._view.anytime_actions
            and any(self._fits(typed, phrase[1:], whole=True) for phrase in offer.phrases)
        ]

    def matching(self, typed: Phrase, *, whole: bool) -> list[Action]:
        """Return the actions that `typed` names. Unless `whole`, only the verb is required."""
        return [
            offer.action
            for offer in self._offers
            if any(self._fits(typed, phrase, whole) for phrase in offer.phrases)
        ]

    def is_verb(self, word: str) -> bool:
        """Return whether `word` seems to name a rule's action, on offer or not.

        Only the names of the classes can tell. Swedish often adds an ending: "droppa".
        """
        classes = [cls for plugin in self._view.rules.all_plugins for cls in types_of(plugin)]
        verbs = [title_of(cls).partition(" ")[0] for cls in classes if issubclass(cls, Action)]
        return any(verb and word.startswith(verb) and len(word) <= len(verb) + 2 for verb in verbs)

    def _fits(self, typed: Phrase, phrase: Phrase, whole: bool) -> bool:
        read = {0}  # The lengths of the starts of `typed` that match the phrase so far.
        for place, token in enumerate(phrase):
            further = {
                start + len(spelling)
                for start in read
                for spelling in self._spellings.get(token, [(token,)])
                if typed[start : start + len(spelling)] == spelling
            }
            read = further if whole or place == 0 else read | further
        return bool(typed) and len(typed) in read

    @functools.cached_property
    def _spellings(self) -> dict[Token, list[Phrase]]:
        """The ways to type a suit, and a seat's number, such as by the player's name."""
        spellings: dict[Token, list[Phrase]] = {
            word: [(other,) for other in suit] for suit in _SUITS for word in suit
        }
        for seat, name in enumerate(self._names):
            texts = [str(seat), name, name.rstrip("0123456789"), f"seat {seat}", f"plats {seat}"]
            texts += [default_name(seat, lang) for lang in LANGUAGES]
            spellings[str(seat)] = [phrase for text in texts if (phrase := phrase_of(text))]
        return spellings

    def labels(self) -> dict[Action, str]:
        """Return what to type for each action: words that name no other, nor a base action."""
        uses = Counter(phrase for offer in self._offers for phrase in offer.phrases)
        uses.update(map(phrase_of, BASE_WORDS))
        labels = {}
        for number, offer in enumerate(self._offers, 1):
            action = offer.action
            described = self._describe(action, self._lang, self._names)
            if uses[phrase_of(self._describe(action, self._lang, self._numbers))] == 1:
                labels[action] = described
            elif uses[phrase_of(self._bare(action, self._numbers))] == 1:
                labels[action] = self._bare(action, self._names)
            else:
                labels[action] = f"#{number}"
        return labels
