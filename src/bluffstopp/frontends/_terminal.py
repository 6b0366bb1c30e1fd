"""The frontend for a person at a terminal."""

import copy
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

from ._keyboard import Keyboard, Person
from ._narrator import Narrator
from ._panel import show_help, show_question
from ._parse import parse_action
from ._screen import NOTICE, Screen
from ._wording import check_lang, check_names, locale_lang, names_for

MAX_PAUSE = 60
_HELP = {"?", "help", "h", "hjälp", "hjalp"}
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
        if not isinstance(pause, int | float) or not 0 <= pause <= MAX_PAUSE:
            raise InvalidInput(f"pause must be a number of seconds from 0 to {MAX_PAUSE}")
        self._lang = locale_lang() if lang is None else check_lang(lang)
        self._names = check_names(names)
        self._keyboard = Keyboard(Screen(stdin, stdout, pause))
        self._sit_down()

    def _sit_down(self) -> None:
        self._person = Person()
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
        turns = [place for place, event in enumerate(history) if isinstance(event, TurnStarted)]
        start = turns[-view.players - 1] if len(turns) > view.players + 1 else 0
        for event in history[start:]:
            self._keyboard.hear(self._person, event, paced=False)

    @hookimpl
    def observe(self, event: Event) -> None:
        """Tell what happened."""
        self._keyboard.hear(self._person, event, paced=True)

    @hookimpl
    def choose_action(self, view: View) -> Action | None:
        """Show the table, and ask until the person types a legal action or leaves."""
        narrator = self._person.narrator
        if narrator is None or self._keyboard.is_left or not self._keyboard.hand_to(self._person):
            return None
        show_question(view, narrator, self._person.shown)
        self._person.shown = view
        while (line := self._keyboard.ask()) is not None:
            if action := self._read(line.strip(), view, narrator):
                return action
        return None

    def _read(self, line: str, view: View, narrator: Narrator) -> Action | None:
        assert view.seat is not None
        is_window = view.phase is Phase.WINDOW
        if not line and is_window:
            return Accept(view.seat)
        if not line and not view.claims:
            return Pass(view.seat)
        if not line or line.lower() in _HELP:
            show_help(view, narrator)
            return None
        try:
            return parse_action(line, view, lang=self._lang, names=narrator.names)
        except (InvalidInput, IllegalAction) as error:
            # Last, so that a rule's own action may go by one of these words.
            if is_window and (answer := _BELIEVE_IT.get(line.lower().rstrip(".!"))):
                return answer(view.seat)
            narrator.screen.say(str(error), NOTICE)
            return None


def keyboard_of(terminal: Terminal) -> Keyboard:
    """The keyboard and screen, for a command that has lines of its own to show there."""
    return terminal._keyboard  # noqa: SLF001
