"""One screen and keyboard, and the people who take turns at it."""

import sys

import attrs

from bluffstopp import Event, GameOver, InvalidInput, View

from ._narrator import Narrator, heading
from ._screen import BOLD, Screen
from ._wording import pick

_QUIT = {"quit", "exit", "sluta", "avsluta"}


@attrs.define(eq=False)
class Person:
    """One seat's side of the game.

    Attributes:
        narrator: Words events for this seat; `None` until the game starts.
        unread: What the seat has seen since it was last asked to choose.
        public: The part of it that is fit for all, since the screen last changed hands.
        shown: The last view that is on the screen.
        is_done: Whether the seat has heard that the game is over.
    """

    narrator: Narrator | None = None
    unread: list[Event] = attrs.Factory(list)
    public: list[Event] = attrs.Factory(list)
    shown: View | None = None
    is_done: bool = False


class Keyboard:
    """With several people, the screen shows either one seat's secrets or nobody's."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.people: list[Person] = []
        self.is_left = False
        self._holder: Person | None = None
        self._first: Person | None = None

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    def greet(self, person: Person, narrator: Narrator) -> None:
        if person.narrator and person.narrator.reader != narrator.reader and not person.is_done:
            person.narrator = None  # It must not go on to tell both seats' secrets.
            raise InvalidInput("a Terminal serves one seat; Terminal.another() makes one more")
        self._first = self._first or person
        self.hide()
        self.is_left = False
        person.narrator, person.shown, person.is_done = narrator, None, False
        person.unread, person.public = [], []
        if person is not self._first:
            return
        self.screen.say(heading(len(narrator.names), narrator.rules, narrator.lang), BOLD)
        if narrator.reader is not None:
            en = "Beat the last card in its suit, or pretend to. First out wins. Type ? for help."
            sv = "Lägg högre i samma färg, eller låtsas. Först ut vinner. Skriv ? för hjälp."
            if narrator.rules.plugins:  # Any of that may be otherwise.
                en = "Lay a card face down and say what it is, true or not. Type ? for help."
                sv = "Lägg ett kort dolt och säg vad det är, sant eller ej. Skriv ? för hjälp."
            self.screen.say(pick(narrator.lang, en, sv))
        if self.is_shared and sys.platform == "win32":
            en = "Windows remembers typed lines. Press Alt+F7 before you hand over the keyboard."
            sv = "Windows minns skrivna rader. Tryck Alt+F7 innan du lämnar över tangentbordet."
            self.screen.say(pick(narrator.lang, en, sv))
        self.screen.gap()

    def hear(self, person: Person, event: Event, *, paced: bool) -> None:
        if person.narrator is None:
            return
        person.is_done |= isinstance(event, GameOver)
        if not self.is_shared:
            person.narrator.tell(event, paced=paced)
            return
        if person is self._holder:
            person.narrator.tell(event, paced=paced)
        # The holder's too: the screen may be cleared before they have read it.
        person.unread.append(event)
        if (public := event.seen_by(None)) is not None:
            person.public.append(public)
        if all(other.is_done for other in self._seated()):
            self._show_all(person.narrator)

    def hand_to(self, person: Person) -> bool:
        """Let `person` have the screen. Returns whether they came."""
        narrator = person.narrator
        assert narrator is not None and narrator.reader is not None
        if not self.is_shared or person is self._holder:
            person.unread.clear()
            return True
        self._show_all(narrator)
        self.screen.forget_typing()
        name = narrator.names[narrator.reader]
        en = f"Over to {name}. Press Enter when nobody else is looking."
        sv = f"Över till {name}. Tryck Enter när ingen annan tittar."
        self.screen.gap()
        self.screen.say(pick(narrator.lang, en, sv), BOLD)
        if self.ask() is None:
            return False
        self.screen.clear()
        self._holder, person.shown = person, None
        self.screen.say(name, BOLD)
        while person.unread:
            narrator.tell(person.unread.pop(0))
        return True

    def ask(self) -> str | None:
        """A line, or `None` if the people have left."""
        try:
            line = self.screen.ask(may_remember=not self.is_shared)
        except KeyboardInterrupt:
            self.hide()
            raise
        if line is None or line.strip(" .!").lower() in _QUIT:
            self.is_left = True
            self.hide()
            return None
        return line

    def hide(self) -> None:
        if self._holder:
            self._holder = None
            self.screen.clear()

    def _seated(self) -> list[Person]:
        return [person for person in self.people if person.narrator]

    def _show_all(self, narrator: Narrator) -> None:
        """Clear the screen, and tell what everybody at the keyboard knows."""
        self.hide()
        first, *others = self._seated()
        for event in first.public:
            # A plugin may hand one seat an event that, asked again, calls itself public.
            if all(event in other.public for other in others):
                attrs.evolve(narrator, reader=None).tell(event)
        for person in self.people:
            person.public.clear()
