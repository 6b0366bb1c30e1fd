"""The running account of a game: which events get a line, and how the reader is addressed."""

import re
from collections.abc import Iterable, Sequence

import attrs

from bluffstopp import Accepted, Challenged, Dealt, Event, GameOver, Rules, TurnStarted
from bluffstopp._plugins import rule_texts

from ._describe import describe
from ._screen import BOLD, Screen
from ._wording import pick

# Stands in for the reader's name until its place in the sentence is known.
_READER = "\N{OBJECT REPLACEMENT CHARACTER}"


@attrs.frozen
class Narrator:
    """Tells events on a screen. The seat `reader`, if there is one, is "you"."""

    screen: Screen
    lang: str
    names: Sequence[str]
    rules: Rules
    reader: int | None = None

    def tell(self, event: Event, *, paced: bool = False) -> None:
        if not is_news(event):
            return
        if paced and (self.reader is None or getattr(event, "seat", None) != self.reader):
            self.screen.wait()
        if isinstance(event, GameOver):
            self.screen.gap()
        self.screen.say(self.words(event), BOLD if isinstance(event, Challenged | GameOver) else "")

    def words(self, value: object) -> str:
        names = [_READER if seat == self.reader else name for seat, name in enumerate(self.names)]
        text = describe(value, self.lang, names, rules=self.rules)
        return text if self.reader is None else re.sub(f"{_READER}('?s\\b)?", self._address, text)

    def _address(self, found: re.Match[str]) -> str:
        """The pronoun where a plugin's sentence will bear it, and else the reader's name."""
        assert self.reader is not None
        before, after = found.string[: found.start()], found.string[found.end() :]
        sentence = re.split(r"[.!?] ", before)[-1]
        name = self.names[self.reader] + (found[1] or "")
        if found[1]:  # Swedish has three words for "your", by the noun that follows.
            return pick(self.lang, "your" if sentence else "Your", name)
        if not sentence:  # English verbs in -s do not go with "you".
            return pick(self.lang, name if re.match(r" (\w+ly )?\w+s\b", after) else "You", "Du")
        # Another player is the subject, so the reader is the object.
        is_object = any(re.match(rf"{re.escape(n)} (?!and |och )", sentence) for n in self.names)
        return pick(self.lang, "you", "dig") if is_object else name

    def counts(self, sizes: Sequence[int]) -> str:
        you = pick(self.lang, "You", "Du")
        return " · ".join(
            f"{you if seat == self.reader else self.names[seat]}: {size}"
            for seat, size in enumerate(sizes)
        )

    def tell_counts(self, sizes: Sequence[int]) -> None:
        self.screen.say(self.counts(sizes), label=pick(self.lang, "  Cards  ", "  Kort  "))
        self.screen.gap()


def is_news(event: Event) -> bool:
    """What goes without saying gets no line."""
    match event:
        case Accepted() | Dealt(cards=None):
            return False
        case TurnStarted(to_beat=to_beat):
            return to_beat is None
    return True


def has_free_lead(events: Iterable[Event]) -> bool:
    return any(isinstance(event, TurnStarted) and event.to_beat is None for event in events)


def heading(players: int, rules: Rules, lang: str) -> str:
    """The number of players, and the rules as `load_rules` reads them."""
    seats = pick(lang, f"{players} players", f"{players} spelare")
    return " · ".join(["Bluffstopp", seats, *rule_texts(rules)])
