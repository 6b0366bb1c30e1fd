"""How cards are written and spoken, in Swedish and English.

`_cards` imports this module, so ranks are plain numbers (2 to 14) here and suits are letters.
"""

import re
import unicodedata

from ._errors import InvalidInput, did_you_mean, quote

LANGUAGES = ("en", "sv")
MAX_LENGTH = 100
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LETTERS = {11: "J", 12: "Q", 13: "K", 14: "A"}

_NOUNS = {
    "en": "2 3 4 5 6 7 8 9 10 jack queen king ace club diamond heart spade",
    "sv": "tvåa trea fyra femma sexa sjua åtta nia tia knekt dam kung ess "
    "klöver ruter hjärter spader",
}

# The words are spelt as `fold` returns them: in lower case, with å, ä and ö as a, a and o.
_RANK_WORDS = {
    2: "2 two deuce tva tvaa tvaan",
    3: "3 three tre trea trean",
    4: "4 four fyra fyran",
    5: "5 five fem femma femman",
    6: "6 six sex sexa sexan",
    7: "7 seven sju sjua sjuan",
    8: "8 eight atta attan aatta",
    9: "9 nine nio nia nian",
    10: "10 t ten tio tia tian",
    11: "j jack knave kn knekt knekten",
    12: "q queen d dam damen",
    13: "k king kung kungen",
    14: "a ace e ess esset ass asset",
}
_SUIT_WORDS = {
    "C": "♣ ♧ club clubs klover kloever kl",
    "D": "♦ ♢ diamond diamonds ruter ru",
    "H": "♥ ♡ ❤ heart hearts hjarter hjaerter hj",
    "S": "♠ ♤ spade spades spader sp",
}
_RANKS = {word: rank for rank, words in _RANK_WORDS.items() for word in words.split()}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_JOKERS = {"joker", "jokern"}
_FILLERS = {"i", "of", "the", "en", "ett", "an"}

_TAG = re.compile(r"\s*(en|sv)([-_.@][\w.@-]+)?\s*", re.IGNORECASE | re.ASCII)
_CODE = re.compile(r"(10|[2-9tjqka])[ -]?([cdhs])")
_LOOKS_LIKE_CODE = re.compile(r"(\d+|kn|[a-z])[ -]?[a-z]|[a-z][ -]?\d+")
# Swedish writes "hjärterdam" as one word.
_WORD = re.compile(
    r"kloe?ver|ruter|hjae?rter|spader|(?:kl|ru|hj|sp)(?=kn|dam|kung|ess)|[a-z]+|\d+|[^\s-]"
)
_ENDING = re.compile(r"(?<=\d):an?\b|(?<=\b(?:kl|ru|hj|sp|kn))\.")  # Swedish "10:a", and "hj. dam".
_HOW = "Write a card like 'QH', '♥Q', 'queen of hearts' or 'dam i hjärter'."


def language_of(tag: str) -> str:
    """Return `"en"` or `"sv"` for a tag such as `"sv-SE"` or `"EN"`. Return any other unchanged."""
    found = _TAG.fullmatch(tag) if isinstance(tag, str) else None
    return found[1].lower() if found else tag


def check_lang(lang: str) -> str:
    """Return `"en"` or `"sv"`. Callers must go on with the result, since `lang` may be a tag."""
    if (language := language_of(lang)) not in LANGUAGES:
        raise InvalidInput(f"lang must be 'en' or 'sv', or a tag like 'sv-SE', not {quote(lang)}")
    return language


def speak(rank: int | None, suit: str | None, lang: str) -> str:
    lang = check_lang(lang)
    if rank is None or suit is None:
        return "joker"
    of_suit = f"i {noun(suit, lang)}" if lang == "sv" else f"of {noun(suit, lang)}s"
    return f"{noun(rank, lang) if rank > 10 else int(rank)} {of_suit}"


def noun(rank_or_suit: int | str, lang: str) -> str:
    return _NOUNS[lang].split()[[*range(2, 15), *SYMBOLS].index(rank_or_suit)]


def read(text: str) -> tuple[int, str] | None:
    """Return the rank and suit that `text` names, or `None` for a joker."""
    if not isinstance(text, str):
        raise InvalidInput(f"a card is read from text, not from {quote(text)}")
    if len(text) > MAX_LENGTH:
        raise _not_a_card(text, f"it is over {MAX_LENGTH} characters long.")
    folded = fold(text)
    if code := _CODE.fullmatch(folded):
        return _RANKS[code[1]], code[2].upper()
    if folded not in _RANKS and _LOOKS_LIKE_CODE.fullmatch(folded):
        # "DK" could be dam i klöver or the king of diamonds, so only one form of code is allowed.
        form = "an English rank (2-10, T, J, Q, K, A) and then an English suit (C, D, H, S)"
        raise _not_a_card(text, f"a code is {form}; any other would be ambiguous.")
    words = [word for word in _WORD.findall(folded) if word not in _FILLERS]
    is_second_word_a_card = len(words) > 1 and (words[1] in _RANKS or words[1] in _JOKERS)
    if is_second_word_a_card and words[0] == "a":
        del words[0]  # The article, not an ace.
    if len(words) == 1 and words[0] in _JOKERS:
        return None
    return _rank_and_suit(text, words)


def _rank_and_suit(text: str, words: list[str]) -> tuple[int, str]:
    for word in words:
        if word in _JOKERS:
            raise _not_a_card(text, "a joker has no rank or suit.")
        if word not in _RANKS and word not in _SUITS:
            near = did_you_mean(word, [*_RANKS, *_SUITS, *_JOKERS]) if word.isalpha() else ""
            near = near.replace("hjarter", "hjärter").replace("klover", "klöver")
            raise _not_a_card(text, f"{quote(word)} is neither a rank nor a suit.{near}")
    ranks = [_RANKS[word] for word in words if word in _RANKS]
    suits = [_SUITS[word] for word in words if word in _SUITS]
    for what, found in (("rank", ranks), ("suit", suits)):
        if len(found) != 1:
            raise _not_a_card(text, f"it names {'more than one' if found else 'no'} {what}.")
    return ranks[0], suits[0]


def fold(text: str) -> str:
    """Return the text in lower case, with å, ä and ö as a, a and o, and "10:a" as "10"."""
    # Unicode category Mn covers the marks on å, ä and ö, and the selector that makes ♥ an emoji.
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
    return " ".join(_ENDING.sub("", plain).split())


def _not_a_card(text: str, why: str) -> InvalidInput:
    return InvalidInput(f"{quote(text)} is not a card: {why} {_HOW}")
