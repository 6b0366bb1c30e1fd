"""What a seat can type, from its menu. The prompt, the help and the error messages share it."""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from bluffstopp import DECK, Card, Pass, Phase, Rank, Suit, View
from bluffstopp._core import Meaning, Menu, meaning_of, typed_form

from ._menu import menu
from ._phrases import Offers
from ._wording import either, pick, quoted, row


def may_pass(view: View) -> bool:
    return view.seat is not None and Pass(view.seat) in view.legal_actions


def must_answer(view: View) -> bool:
    return view.phase is Phase.WINDOW and view.seat in view.to_act


def verbs(labels: Iterable[str], lang: str) -> list[str]:
    """Return the labels in quotes, with those of one verb cut to the words that they share."""
    by_verb: dict[str, list[list[str]]] = {}
    for label in labels:
        by_verb.setdefault(label.partition(" ")[0], []).append(label.split(" "))
    found = []
    for alike in by_verb.values():
        shared = takewhile(lambda words: len(set(words)) == 1, zip(*alike, strict=False))
        start = " ".join(words[0] for words in shared)
        found.append(quoted(f"{start} …" if alike[1:] else start, lang))
    return found


class Options:
    """One view's legal actions, as a person types them in one language."""

    def __init__(self, view: View, lang: str, names: Sequence[str]) -> None:
        self.view, self.lang, self.names = view, lang, names
        self.offers = Offers(view, lang, names)
        self.true_cards = sorted(play.card for play in view.true_plays())

    @functools.cached_property
    def menu(self) -> Menu:
        return menu(self.view, self.lang, self.names)

    def meaning(self, claim: Card) -> Meaning:
        return meaning_of(claim, self.view.rules)

    def typed(self, meaning: Meaning) -> str:
        return typed_form(meaning, self.lang)

    def things_to_type(self) -> str:
        """Return one line with all that the seat can type."""
        view, lang, ways = self.view, self.lang, []
        if self.true_cards:
            example = quoted(self.typed(self.true_cards[0]), lang)
            ways.append(pick(lang, f"a card ({example})", f"ett kort ({example})"))
        if view.claims:
            example = quoted(self.bluff(), lang)
            ways.append(pick(lang, f"a bluff ({example})", f"en bluff ({example})"))
        if may_pass(view):
            ways.append(quoted("pass", lang))
        if must_answer(view):
            ways += [quoted("ok", lang), quoted("bluffstopp", lang)]
        return either(ways + verbs(self.offers.labels().values(), lang), lang)

    def bluff(self, card: Card | None = None, claim: Card | None = None) -> str:
        """Return a play that is legal now, as it is typed. If it can be, it is a bluff."""
        hand, claims = self.view.hand, self.view.claims
        card = card or next((held for held in hand if held not in self.true_cards), hand[0])
        false = [other for other in claims if not self.view.rules.is_truthful(card, other)]
        unheld = [other for other in false if other not in hand] or false or claims
        said = self.typed(self.meaning(claim or unheld[len(unheld) // 2]))
        return f"{self.typed(card)} {pick(self.lang, 'as', 'som')} {said}"

    def claim_range(self) -> str:
        """Return all that may be claimed, such as "8♥ to A♥" or "a king or an ace"."""
        lang, options = self.lang, self.menu.claims
        uses = Counter(self.meaning(option.claim) for option in options)
        # Where several options have one meaning, it takes the whole card to tell them apart.
        words = {m: o.label for o in options if uses[m := self.meaning(o.claim)] == 1}
        ranks = sorted(meaning for meaning in words if isinstance(meaning, Rank))
        suits = [meaning for meaning in words if isinstance(meaning, Suit)]
        cards = [claim for claim in self.view.claims if self.meaning(claim) not in ranks + suits]
        if len(ranks) == len(Rank):
            return pick(lang, "any rank", "valfri valör")
        if tuple(cards) == DECK:
            return pick(lang, "one of the 52 cards", "något av de 52 korten")
        ways = [words[rank] for rank in ranks]
        if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
            ways = [_span(ways[0], ways[-1], lang)]
        for suit in dict.fromkeys(card.suit for card in cards):
            ways.append(_run([card for card in cards if card.suit is suit], lang))
        return either(ways + [words[suit] for suit in suits], lang)


def _run(claims: Sequence[Card], lang: str) -> str:
    first, last = claims[0], claims[-1]
    is_run = last.beats(first) and len(claims) == DECK.index(last) - DECK.index(first) + 1
    return _span(first, last, lang) if is_run and len(claims) > 2 else row(claims)


def _span(first: object, last: object, lang: str) -> str:
    return pick(lang, f"{first} to {last}", f"{first} till {last}")
