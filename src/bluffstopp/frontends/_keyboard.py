"""One screen and keyboard: what it tells, and the people who take turns at it."""

import sys
from collections.abc import Sequence

import attrs

import bluffstopp as bs
from bluffstopp import Challenged, Event, GameOver, InvalidInput, Rules, State, TurnStarted, View
from bluffstopp._core import is_lasting
from bluffstopp._plugins import rule_texts

from ._describe import counts, narrate, note_words
from ._screen import BOLD, NOTICE, Screen
from ._wording import Names, pick

_QUIT = {"quit", "exit", "sluta", "avsluta"}


@attrs.frozen
class Narrator:
    """Shows events on a screen. The seat `reader`, if there is one, is called "you"."""

    screen: Screen
    lang: str
    names: Sequence[str]
    rules: Rules
    reader: int | None = None

    def heading(self) -> str:
        """Return a title with the number of players, and the rules as `load_rules` reads them."""
        seats = f"{len(self.names)} {pick(self.lang, 'players', 'spelare')}"
        return " · ".join(["Bluffstopp", seats, *rule_texts(self.rules)])

    def tell(self, event: Event, *, paced: bool = False) -> None:
        for line in narrate([event], self.lang, self.names, rules=self.rules, reader=self.reader):
            if paced and (self.reader is None or getattr(event, "seat", None) != self.reader):
                self.screen.wait()
            if isinstance(event, GameOver):
                self.screen.gap()
            self.screen.say(line, BOLD if isinstance(event, Challenged | GameOver) else "")

    def tell_counts(self, state: State, seat: int | None, *, is_omniscient: bool = False) -> None:
        """If a free lead has just started, show the sizes of the hands as `seat` sees them."""
        if any(isinstance(e, TurnStarted) and not e.to_beat for e in bs.events_for(state, seat)):
            true = [len(hand) for hand in state.hands]
            sizes = true if is_omniscient else bs.view_for(state, seat).hand_sizes
            text = counts(sizes, Names(self.lang, self.names, self.reader), state.eliminated)
            self.screen.say(text, label=pick(self.lang, "  Cards  ", "  Kort  "))
            self.screen.gap()

    def tell_notes_of_new_deal(self, state: State) -> None:
        """If a deal has just started, show a spectator what lasts between deals, such as scores."""
        if state.turn_in_deal == 1 and any(isinstance(e, TurnStarted) for e in state.events):
            self._tell_lasting_memories(state)

    def tell_final_scores(self, state: State) -> None:
        """At the end, show the scores, unless a rule has just told of them in its own event."""
        if state.outcome and all(isinstance(event, bs.CoreEvent) for event in state.events):
            self._tell_lasting_memories(state)

    def _tell_lasting_memories(self, state: State) -> None:
        view = bs.view_for(state, None)
        lasting = tuple(memory for memory in view.memories if is_lasting(type(memory)))
        names = Names(self.lang, self.names, self.reader)
        for text in note_words(attrs.evolve(view, notes=(), memories=lasting), names):
            self.screen.say(text)


@attrs.define(eq=False)
class Person:
    """What the keyboard keeps for one seat.

    Attributes:
        narrator: Describes events for this seat; `None` until the game starts.
        unread: The events that the seat has seen since it was last asked to choose.
        public: The public form of its events, since the screen last changed hands.
        shown: The last view that is on the screen.
        is_done: Whether the seat has seen the game end.
    """

    narrator: Narrator | None = None
    unread: list[Event] = attrs.Factory(list)
    public: list[Event] = attrs.Factory(list)
    shown: View[int | None] | None = None
    is_done: bool = False


class Keyboard:
    """A screen and keyboard. If several people share it, it shows at most one seat's secrets."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.people: list[Person] = []
        self.has_quit = False
        self._holder: Person | None = None
        self._first: Person | None = None

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    def greet(self, person: Person, narrator: Narrator) -> None:
        if person.narrator and person.narrator.reader != narrator.reader and not person.is_done:
            person.narrator = None  # Silence it, or it would show both seats' secrets.
            raise InvalidInput("a Terminal serves one seat; Terminal.another() makes one more")
        self._first = self._first or person
        self.hide()
        self.has_quit = False
        person.narrator, person.shown, person.is_done = narrator, None, False
        person.unread, person.public = [], []
        if person is not self._first:
            return
        self.screen.say(narrator.heading(), BOLD)
        if narrator.reader is not None:
            en = "Beat the last card in its suit, or pretend to. First out wins. Type ? for help."
            sv = "Lägg högre i samma färg, eller låtsas. Först ut vinner. Skriv ? för hjälp."
            if narrator.rules.plugins:  # A variant may change any of those rules.
                en = "Lay a card face down and say what it is, true or not. Type ? for help."
                sv = "Lägg ett kort dolt och säg vad det är, sant eller ej. Skriv ? för hjälp."
            self.screen.say(pick(narrator.lang, en, sv))
        if self.is_shared and self.screen.only_scrolls:
            en = "This screen cannot be wiped, so anybody who scrolls back can see your cards."
            sv = "Skärmen går inte att rensa, så den som rullar tillbaka kan se dina kort."
            self.screen.say(pick(narrator.lang, en, sv), NOTICE)
        if self.is_shared and sys.platform == "win32":
            en = "Windows remembers typed lines. Press Alt+F7 before you hand over the keyboard."
            sv = "Windows minns skrivna rader. Tryck Alt+F7 innan du lämnar över tangentbordet."
            self.screen.say(pick(narrator.lang, en, sv))
        self.screen.gap()

    def hear(self, person: Person, event: Event, *, paced: bool) -> None:
        if person.narrator is None:
            return
        person.is_done |= isinstance(event, GameOver)
        if not self.is_shared or person is self._holder:
            person.narrator.tell(event, paced=paced)
        if not self.is_shared:
            return
        # Keep it even if it was just shown: the screen may be cleared before it is read.
        person.unread.append(event)
        if (public := event.seen_by(None)) is not None:
            person.public.append(public)
        if all(other.is_done for other in self._seated()):
            self._show_all(person.narrator)

    def hand_to(self, person: Person) -> bool:
        """Hand the screen over to `person`. Return `False` if they quit instead."""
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
        """Return the next typed line, or `None` if somebody quit or the input ended."""
        try:
            line = self.screen.ask(may_remember=not self.is_shared)
        except KeyboardInterrupt:
            self.hide()
            raise
        if line is None or line.strip(" .!").lower() in _QUIT:
            self.has_quit = True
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
        """Clear the screen, and show the events that everybody at the keyboard has seen."""
        self.hide()
        first, *others = self._seated()
        for event in first.public:
            # A plugin's event may reach only one seat and still pass `seen_by(None)`.
            if all(event in other.public for other in others):
                attrs.evolve(narrator, reader=None).tell(event)
        for person in self.people:
            person.public.clear()
