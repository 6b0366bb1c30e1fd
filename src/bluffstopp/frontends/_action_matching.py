"""Matches what a person typed to the plugins' actions.

No plugin's words are hard-coded here. An action can be typed as `describe` gives it in either
language, or as its class and fields.
"""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias

from bluffstopp import Accept, Action, Card, Challenge, CoreAction, InvalidInput, Pass, View
from bluffstopp._core import LANGUAGES, fold, non_plays, types_of

from ._describe import words_for
from ._fallback_words import bare_action, title_of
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
_LONGEST_NAME = 100  # A longer one may not fit in a typed line.
_LONGEST_CARD = 4  # "en dam i hjärter"
_AROUND_WORDS = ".'\u2018\u2019*_`|/"  # Quotes, a chat's markup, and the slash of its commands.
_WORD = re.compile(r"""[^\s,;:!?()"“”]+""")


def words_of(text: str) -> list[str]:
    """Split `text` into words, without case, punctuation, or the marks on å, ä and ö."""
    found = _WORD.findall(fold(text))
    return [word for each in found if (word := each.strip(_AROUND_WORDS))]


@functools.lru_cache(maxsize=4096)
def card_of(text: str) -> Card | None:
    try:
        return Card.parse(text)
    except InvalidInput:
        return None


@functools.lru_cache(maxsize=4096)
def _is_part_of_card(word: str) -> bool:
    return any(card_of(f"{rest} {word}") for rest in ("♥", "q", "q ♥"))


@functools.lru_cache(maxsize=4096)
def phrase_of(text: str) -> Phrase:
    """Split `text` into tokens: words, and a `Card` or a suit's sign, however those are spelt."""
    words, tokens = [word for word in words_of(text) if word != "the"], list[Token]()
    while words:
        # A failed parse is slow, and a plugin may offer thousands of actions.
        parts = list(itertools.takewhile(_is_part_of_card, words[:_LONGEST_CARD]))
        spans = range(len(parts) or 1, 0, -1)
        cards = ((n, card) for n in spans if (card := card_of(" ".join(words[:n]))))
        suit = card_of(f"queen {words[0]}") if parts else None
        length, token = next(cards, (1, str(suit)[-1] if suit else words[0]))
        tokens.append(token)
        del words[:length]
    return tuple(tokens)


class Offers:
    """The plugins' actions in one view, each with the phrases that name it.

    In a phrase, a player is one token: "@2" for seat 2. That can be typed too.
    """

    def __init__(self, view: View[int | None], names: Names) -> None:
        self._view, self._names = view, names.names
        self._seats = [f"@{seat}" for seat in range(view.players)]
        # What to call each seat in a text that is meant to be typed.
        self._called = [
            name if self._names.count(name) == 1 and 0 < len(name.strip()) <= _LONGEST_NAME else at
            for name, at in zip(self._names, self._seats, strict=True)
        ]
        actions = [a for a in non_plays(view.legal_actions) if not isinstance(a, CoreAction)]
        self._numbers = {action: f"#{number}" for number, action in enumerate(actions, 1)}
        self._phrases = {
            action: {phrase_of(number)}.union(
                *(map(phrase_of, self._texts(action, lang, self._seats)) for lang in LANGUAGES)
            )
            for action, number in self._numbers.items()
        }
        self.labels = self._labels(names.lang)

    def _texts(self, action: Action, lang: str, names: Sequence[str]) -> list[str]:
        """Return the ways to write an action, the best first. The last is its own for certain."""
        words = words_for(action, Names(lang, names), self._view.rules)
        numbered = f"{words} ({self._numbers[action]})"
        return [words, bare_action(action, Names(lang, names)), numbered]

    def _labels(self, lang: str) -> dict[Action, str]:
        """Return what to show or type for each action: words that name no other action."""
        uses = Counter(phrase for phrases in self._phrases.values() for phrase in phrases)
        uses.update(map(phrase_of, BASE_WORDS))
        labels = {}
        for action in self._phrases:
            words, bare, _ = map(phrase_of, self._texts(action, lang, self._seats))
            best = 0 if uses[words] == 1 else 1 if uses[bare] == 1 else 2
            labels[action] = self._texts(action, lang, self._called)[best]
        return labels

    def matching(self, text: str, *, whole: bool, has_verb: bool = True) -> list[Action]:
        """Return the actions that `text` names.

        Unless `whole`, words after the verb may be left out. Without a verb, as in "4" for
        "penalty 4", it can name no anytime action.
        """
        skipped = () if has_verb else set(self._view.anytime_actions)
        # Whole names are read first, so that "Player 1" or "Åsa" never passes for somebody else.
        readings = (self._with_seats(text, str), self._with_seats(text, str.casefold), text)
        for typed in dict.fromkeys(map(phrase_of, readings)):
            if found := [
                action
                for action, phrases in self._phrases.items()
                if action not in skipped
                and any(self._fits(typed, phrase[not has_verb :], whole) for phrase in phrases)
            ]:
                return found
        return []

    def _with_seats(self, text: str, spell: Callable[[str], str]) -> str:
        """Return the text with each whole name as its seat's token. An "s" may follow a name."""
        names = [spell(name.strip()) for name in self._called]
        seats = {n: seat for n, seat in zip(names, self._seats, strict=True) if names.count(n) == 1}
        pattern = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
        whole_name = re.compile(rf"(?<![\w@#])(?:{pattern})(?=s?(?!\w))")
        return whole_name.sub(lambda found: seats.get(found[0], ""), spell(text))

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
        """The ways to type a player: by name, by its start or by the seat's number."""
        spellings: dict[Token, list[Phrase]] = {}
        wholes = {name: phrase_of(name) for name in self._names}
        for seat, name in enumerate(self._names):
            texts = [name, name.rstrip("0123456789"), f"seat {seat}", f"plats {seat}", str(seat)]
            texts += [default_name(seat, lang) for lang in LANGUAGES]
            taken = {(), *(whole for other, whole in wholes.items() if other != name)}
            ways = [phrase for phrase in map(phrase_of, texts) if phrase not in taken]
            spellings[self._seats[seat]] = [(self._seats[seat],), *ways]
            # A plain number in an action may be a seat, but is never another number.
            spellings[str(seat)] = [(str(seat),), *(w for w in ways if not str(w[0]).isdigit())]
        return spellings
