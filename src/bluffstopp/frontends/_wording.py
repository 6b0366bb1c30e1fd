"""Helpers for all the Swedish and English text."""

import locale
import os
import re
import sys
from collections.abc import Iterable, Sequence

import attrs

from bluffstopp import Card, InvalidInput

_JOINER = "\u200d"  # Not printable by itself, but part of many an emoji.


@attrs.frozen
class Names:
    """What a sentence calls each seat: its name, or "you" if it is the reader."""

    lang: str
    names: Sequence[str]
    reader: int | None = None

    def name(self, seat: int) -> str:
        if not 0 <= seat < len(self.names):
            raise InvalidInput(f"names has no name for seat {seat}")
        return self.names[seat]

    def subject(self, seat: int, *, first: bool = True) -> str:
        """Return the seat as the subject of a sentence. `first` capitalises "you"."""
        you = pick(self.lang, "you", "du")
        return self.name(seat) if seat != self.reader else you.title() if first else you

    def object(self, seat: int) -> str:
        return self.name(seat) if seat != self.reader else pick(self.lang, "you", "dig")


def check_names(names: Sequence[str] | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or not all(isinstance(name, str) for name in names):
        raise InvalidInput("names must be a list with one text for each seat")
    return tuple(map(plain, names))


def locale_lang() -> str:
    """Return the user's language, `"sv"` or `"en"`, by the variables that gettext reads."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), "")
    if not setting and sys.platform == "win32":
        setting = locale.setlocale(locale.LC_CTYPE)  # Such as "Swedish_Sweden.1252".
    if setting in ("C", "POSIX"):
        return "en"
    for wanted in (*os.environ.get("LANGUAGE", "").split(":"), setting):
        language = re.split(r"[-_.@]", wanted.lower())[0]
        if language in ("sv", "swedish"):
            return "sv"
        if language == "en":
            break
    return "en"


def pick(lang: str, en: str, sv: str) -> str:
    return sv if lang == "sv" else en


def default_name(seat: int, lang: str) -> str:
    return pick(lang, f"Player {seat}", f"Spelare {seat}")


def names_for(players: int, names: Sequence[str] | None, lang: str) -> tuple[str, ...]:
    """Return a name for every seat: the given ones, or the defaults."""
    given = check_names(names)
    if given is None:
        return tuple(default_name(seat, lang) for seat in range(players))
    if len(given) < players:
        raise InvalidInput(f"the game has {players} seats, but names has only {len(given)}")
    return given[:players]


def plain(text: str) -> str:
    """Return untrusted text as one line, with its control characters escaped."""
    if text.isprintable():
        return text
    spaced = "".join(" " if char.isspace() else char for char in text)
    return "".join(c if c.isprintable() or c == _JOINER else ascii(c)[1:-1] for c in spaced)


def quoted(text: str, lang: str) -> str:
    return pick(lang, f"“{plain(text)}”", f"”{plain(text)}”")


def card_count(count: int, lang: str) -> str:
    return pick(lang, f"{count} card{'' if count == 1 else 's'}", f"{count} kort")


def row(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def either(options: Sequence[str], lang: str) -> str:
    """Join the options as `a, b or c`."""
    return _joined(options, pick(lang, "or", "eller"))


def all_of(items: Sequence[str], lang: str) -> str:
    """Join the items as `a, b and c`."""
    return _joined(items, pick(lang, "and", "och"))


def _joined(items: Sequence[str], word: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last
