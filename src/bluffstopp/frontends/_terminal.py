"""The frontend for a person at a terminal."""

import copy
import numbers
from collections.abc import Sequence
from typing import ClassVar, Self, TextIO, final

import bluffstopp as bs
from bluffstopp._core import check_lang, typed_form
from bluffstopp.table._offers import OffersSeen

from ._describe import LABEL_WIDTH, describe, view_rows
from ._keyboard import Keyboard, Narrator, Person
from ._menu import laying
from ._parse import Reader
from ._prompts import help_rows, hint_lines, question, typed_bluff
from ._screen import BOLD, NOTICE, Screen
from ._wording import Names, check_names, locale_lang, names_for, pick

MAX_PAUSE = 60
_HELP = {"?", "help", "h", "hjälp", "hjalp"}
_HINT = {"hint", "tip", "tips", "ledtråd", "ledtrad"}
_RULES = {"rules", "regler"}


@final
class Terminal:
    """A person at a terminal, in a seat or as a spectator.

    When the person types "quit" or the input ends, it chooses nothing more, so
    [`Table.run`][bluffstopp.table.Table.run] returns `Status.WAITING`. One terminal serves one
    seat; [`another`][bluffstopp.frontends.Terminal.another] makes one for the next person.

    Args:
        lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`. Without it, the locale decides.
        names: A name for each seat. Without it, seat 0 is "Player 0".
        pause: Seconds between the lines about other players, up to 60. There is no pause if the
            output is not a terminal.
        stdin: Where to read, if not from `sys.stdin`.
        stdout: Where to write, if not to `sys.stdout`.

    Raises:
        InvalidInput: The language is unknown, `names` is not a list of strings, `pause` is out of
            range, or a stream is not a file.

    Examples:
        Leave out `stdin` to play from the keyboard.

        >>> import io
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.frontends import Terminal
        >>> from bluffstopp.table import Table
        >>> terminal = Terminal(lang="en", stdin=io.StringIO("3s as 7d"))
        >>> Table([terminal, HonestBot(), HonestBot()], seed=1).run()
        Bluffstopp · 3 players
        ...
        Your turn: a bluff (“3c as jd”) or “pass”.
        > 3s as 7d
        You played 3♠ as 7♦.
        ...
        <Status.WAITING: 'waiting'>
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
            raise bs.InvalidInput(f"pause must be a number of seconds from 0 to {MAX_PAUSE}")
        for name, stream, method in (("stdin", stdin, "readline"), ("stdout", stdout, "write")):
            if stream is not None and not all(hasattr(stream, each) for each in (method, "isatty")):
                found = type(stream).__name__
                raise bs.InvalidInput(f"{name} must be an open text file, not {found}")
        self._lang = locale_lang() if lang is None else check_lang(lang)
        self._names = check_names(names)
        self._keyboard = Keyboard(Screen(stdin, stdout, float(pause)))
        self._sit_down()

    def _sit_down(self) -> None:
        self._person = Person()
        self._offers = OffersSeen(())
        self._events: list[bs.Event] = []  # For a hint.
        self._typed_ahead: list[bs.Action] = []  # The rest of a play of several cards.
        self._keyboard.people.append(self._person)

    def another(self) -> Self:
        """Return a terminal for another person at the same keyboard, to put in another seat.

        The screen and its scrollback are then cleared each time the keyboard changes hands.
        """
        other = copy.copy(self)
        other._sit_down()  # noqa: SLF001
        return other

    @bs.hookimpl
    def game_started(self, view: bs.View[int | None], history: Sequence[bs.Event]) -> None:
        """Greet the person, and show the last round if the game is already under way.

        Raises:
            InvalidInput: There are too few `names`, or this terminal already serves another seat.
        """
        names = names_for(view.players, self._names, self._lang)
        narrator = Narrator(self._keyboard.screen, self._lang, names, view.rules, view.seat)
        self._keyboard.greet(self._person, narrator)
        self._offers, self._events = OffersSeen(view.anytime_actions), list(history)
        self._typed_ahead = []
        turns = [place for place, event in enumerate(history) if isinstance(event, bs.TurnStarted)]
        start = turns[-view.players - 1] if len(turns) > view.players + 1 else 0
        for event in history[start:]:
            self._keyboard.hear(self._person, event, paced=False)

    @bs.hookimpl
    def observe(self, event: bs.Event) -> None:
        """Show the event, unless it is routine, such as an accepted claim."""
        self._events.append(event)
        self._offers.hear(event)
        self._keyboard.hear(self._person, event, paced=True)

    @bs.hookimpl
    def choose_action(self, view: bs.View[int | None]) -> bs.Action | None:
        """Show the table, and ask until the person types a legal action or leaves.

        Returns:
            The action, or `None` if the person has left.
        """
        self._offers.has_new(view)
        if self._typed_ahead and self._typed_ahead[0] in view.legal_actions:
            return self._typed_ahead.pop(0)
        self._typed_ahead = []
        return self._ask(view)

    @bs.hookimpl
    def interject(self, view: bs.View[int | None]) -> bs.Action | None:
        """Ask the person out of turn, if an anytime action has newly become available.

        Returns:
            The action, or `None` if nothing is new or the person declines.
        """
        return self._ask(view) if self._offers.has_new(view) else None

    def _ask(self, view: bs.View[int | None]) -> bs.Action | None:
        narrator = self._person.narrator
        if narrator is None or self._keyboard.has_quit or not self._keyboard.hand_to(self._person):
            return None
        if not _follows_window(self._person.shown, view):
            narrator.screen.gap()
            for label, text in view_rows(view, Names(self._lang, narrator.names, view.seat)):
                narrator.screen.say(text, label=f"  {label:{LABEL_WIDTH}}")
        reader = Reader(view, self._lang, narrator.names)
        narrator.screen.say(question(reader, has_enter=True), BOLD)
        self._person.shown = view
        while (line := self._keyboard.ask()) is not None:
            if not line.strip() and view.seat not in view.to_act:
                break
            if action := self._read(line.strip(), reader):
                return action
        return None

    def _read(self, line: str, reader: Reader) -> bs.Action | None:
        view, screen = reader.view, self._keyboard.screen
        assert view.seat is not None
        if not line and reader.may(bs.Accept):
            return bs.Accept(view.seat)
        if not line and reader.may(bs.Pass) and not view.claims:
            return bs.Pass(view.seat)
        if not line or line.lower() in _HELP:
            self._show_help(reader)
            return None
        try:
            action, *self._typed_ahead = reader.read(line)
            return action
        except (bs.InvalidInput, bs.IllegalAction) as error:
            slip = str(error)
        # These come after parsing, so that a rule's own action can use one of their words.
        word = line.lower().rstrip(".!?")
        if word in _HINT:
            for text in hint_lines(reader, self._events):
                screen.say(text, label="  ")
        elif word in _RULES:
            for text in describe(view.rules, self._lang).splitlines():
                screen.say(text.removeprefix("- "), label="  - " if text.startswith("- ") else "  ")
        else:
            screen.say(slip, NOTICE)
        return None

    def _show_help(self, reader: Reader) -> None:
        view, lang, rows = reader.view, self._lang, help_rows(reader)
        first = view.legal_actions[0]
        if isinstance(first, bs.Play) and view.hand[1:] and laying(view, first, view.hand[1:2])[1:]:
            typed = f"{typed_form(view.hand[0], lang)} {typed_bluff(reader, view.hand[1])}"
            rows.append((typed, pick(lang, "lay several cards", "lägg flera kort")))
        if view.seat not in view.to_act:
            rows.append(("Enter", pick(lang, "let it be", "låt bli")))
        rows.append((pick(lang, "hint", "tips"), pick(lang, "ask the expert", "fråga experten")))
        shows = pick(lang, "show the rules in force", "visa reglerna som gäller")
        rows.append((pick(lang, "rules", "regler"), shows))
        rows.append((pick(lang, "quit", "sluta"), pick(lang, "leave the game", "lämna spelet")))
        width = min(max(len(left) for left, _ in rows), 20)
        for left, right in rows:
            self._keyboard.screen.say(right, label=f"  {left:{width}}  ")


def _follows_window(shown: bs.View[int | None] | None, view: bs.View[int | None]) -> bool:
    """Return whether the same table was just `shown`, in the window before this turn."""

    def table_of(view: bs.View[int | None]) -> object:
        return view.hand, view.hand_sizes, view.to_beat, view.pile_size, view.notes, view.memories

    if shown is None or shown.phase is not bs.Phase.WINDOW:
        return False
    return shown.turn_number + 1 == view.turn_number and table_of(shown) == table_of(view)


def keyboard_of(terminal: Terminal) -> Keyboard:
    """Return the terminal's keyboard and screen, so that a command can write there too."""
    return terminal._keyboard  # noqa: SLF001
