"""The frontend for a person at a terminal."""

import copy
import numbers
from collections.abc import Sequence
from typing import ClassVar, Self, TextIO, final

from bluffstopp import (
    Accept,
    Action,
    Challenge,
    Event,
    IllegalAction,
    InvalidInput,
    Pass,
    Phase,
    TurnStarted,
    View,
    hookimpl,
)

from ._describe import LABEL_WIDTH, describe, view_rows
from ._hint import hint_lines
from ._keyboard import Keyboard, Person
from ._names import Names
from ._narrator import Narrator
from ._offers_seen import OffersSeen
from ._options import may_pass, must_answer
from ._parse import parse_action
from ._prompts import help_rows, question
from ._screen import BOLD, NOTICE, Screen
from ._wording import check_lang, check_names, locale_lang, names_for, pick

MAX_PAUSE = 60
_HELP = {"?", "help", "h", "hjälp", "hjalp"}
_HINT = {"hint", "tip", "tips", "ledtråd", "ledtrad"}
_RULES = {"rules", "regler"}
# Not for `parse_action`: another frontend may put the question the other way round.
_BELIEVE_IT: dict[str, type[Action]] = {
    **dict.fromkeys(("yes", "y", "ja", "j"), Accept),
    **dict.fromkeys(("no", "n", "nej", "bluff"), Challenge),
}


@final
class Terminal:
    """A person at a terminal, in a seat or as a spectator.

    When the person types "quit" or the input ends, it chooses nothing more, so `Table.run`
    returns `Status.WAITING`.

    Args:
        lang: `"en"` or `"sv"`. Without it, the locale decides.
        names: A name for each seat.
        pause: Seconds between the lines that tell of other players, up to 60. Output that is
            not a terminal has none.
        stdin: Where to read, if not from `sys.stdin`.
        stdout: Where to write, if not to `sys.stdout`.
    """

    name: ClassVar[str] = "terminal"

    def __init__(
        self,
        *,
        lang: str | None = None,
        names: Sequence[str] | None = None,
        pause: float = 0.7,
        stdin: TextIO | None = None,
        stdout: TextIO | None = None,
    ) -> None:
        if not isinstance(pause, int | float | numbers.Real) or not 0 <= float(pause) <= MAX_PAUSE:
            raise InvalidInput(f"pause must be a number of seconds from 0 to {MAX_PAUSE}")
        for name, stream, method in (("stdin", stdin, "readline"), ("stdout", stdout, "write")):
            if stream is not None and not all(hasattr(stream, each) for each in (method, "isatty")):
                raise InvalidInput(f"{name} must be an open text file, not {type(stream).__name__}")
        self._lang = locale_lang() if lang is None else check_lang(lang)
        self._names = check_names(names)
        self._keyboard = Keyboard(Screen(stdin, stdout, float(pause)))
        self._sit_down()

    def _sit_down(self) -> None:
        self._person = Person()
        self._offers: OffersSeen | None = None
        self._events: list[Event] = []  # For a hint.
        self._keyboard.people.append(self._person)

    def another(self) -> Self:
        """A terminal for another person at the same keyboard, to put in another seat.

        The screen and its scrollback are then cleared each time the keyboard changes hands.
        """
        other = copy.copy(self)
        other._sit_down()  # noqa: SLF001
        return other

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        """Greet the person, and recall the last round of a game that is under way."""
        names = names_for(view.players, self._names, self._lang)
        narrator = Narrator(self._keyboard.screen, self._lang, names, view.rules, view.seat)
        self._keyboard.greet(self._person, narrator)
        self._offers, self._events = OffersSeen(view), list(history)
        turns = [place for place, event in enumerate(history) if isinstance(event, TurnStarted)]
        start = turns[-view.players - 1] if len(turns) > view.players + 1 else 0
        for event in history[start:]:
            self._keyboard.hear(self._person, event, paced=False)

    @hookimpl
    def observe(self, event: Event) -> None:
        """Tell what happened."""
        self._events.append(event)
        if self._offers:
            self._offers.hear(event)
        self._keyboard.hear(self._person, event, paced=True)

    @hookimpl
    def choose_action(self, view: View) -> Action | None:
        """Show the table, and ask until the person types a legal action or leaves."""
        if self._offers:
            self._offers.has_new(view)
        return self._ask(view)

    @hookimpl
    def interject(self, view: View) -> Action | None:
        """Ask the person out of turn, if something new is on offer."""
        return self._ask(view) if self._offers and self._offers.has_new(view) else None

    def _ask(self, view: View) -> Action | None:
        narrator = self._person.narrator
        if narrator is None or self._keyboard.is_left or not self._keyboard.hand_to(self._person):
            return None
        if not _follows_window(self._person.shown, view):
            narrator.screen.gap()
            for label, text in view_rows(view, Names(self._lang, narrator.names, view.seat)):
                narrator.screen.say(text, label=f"  {label:{LABEL_WIDTH}}")
        narrator.screen.say(question(view, self._lang, narrator.names, has_enter=True), BOLD)
        self._person.shown = view
        while (line := self._keyboard.ask()) is not None:
            if not line.strip() and view.seat not in view.to_act:
                break
            if action := self._read(line.strip(), view, narrator):
                return action
        return None

    def _read(self, line: str, view: View, narrator: Narrator) -> Action | None:
        assert view.seat is not None
        if not line and must_answer(view):
            return Accept(view.seat)
        if not line and not view.claims and may_pass(view):
            return Pass(view.seat)
        if not line or line.lower() in _HELP:
            self._show_help(view, narrator)
            return None
        try:
            return parse_action(line, view, lang=self._lang, names=narrator.names)
        except (InvalidInput, IllegalAction) as error:
            # Last, so that a rule's own action may go by one of these words.
            word = line.lower().rstrip(".!?")
            if must_answer(view) and (answer := _BELIEVE_IT.get(word)):
                return answer(view.seat)
            if word in _HINT:
                lines = hint_lines(view, self._events, self._lang, narrator.names)
            elif word in _RULES:
                lines = describe(view.rules, self._lang).splitlines()
            else:
                narrator.screen.say(str(error), NOTICE)
                return None
            for text in lines:
                narrator.screen.say(text, label="  ")
            return None

    def _show_help(self, view: View, narrator: Narrator) -> None:
        lang = self._lang
        rows = help_rows(view, lang, narrator.names)
        rows.append((pick(lang, "hint", "tips"), pick(lang, "ask the expert", "fråga experten")))
        rows.append(
            (
                pick(lang, "rules", "regler"),
                pick(lang, "show the rules in force", "visa reglerna som gäller"),
            )
        )
        rows.append((pick(lang, "quit", "sluta"), pick(lang, "leave the game", "lämna spelet")))
        width = min(max(len(left) for left, _ in rows), 20)
        for left, right in rows:
            narrator.screen.say(right, label=f"  {left:{width}}  ")


def _follows_window(shown: View | None, view: View) -> bool:
    """Whether the table was `shown` just now, for the play that the seat is to beat."""

    def table_of(view: View) -> object:
        return view.hand, view.hand_sizes, view.to_beat, view.pile_size, view.notes, view.memories

    if shown is None or shown.phase is not Phase.WINDOW:
        return False
    return shown.turn_number + 1 == view.turn_number and table_of(shown) == table_of(view)


def keyboard_of(terminal: Terminal) -> Keyboard:
    """The keyboard and screen, for a command that has lines of its own to show there."""
    return terminal._keyboard  # noqa: SLF001
