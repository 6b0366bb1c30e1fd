"""The running commentary on a game, as the screen shows it."""

from collections.abc import Sequence

import attrs

from bluffstopp import Challenged, Event, GameOver, Rules, State, TurnStarted, events_for, view_for
from bluffstopp._plugins import rule_texts

from ._describe import counts, narrate
from ._screen import BOLD, Screen
from ._wording import Names, pick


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
        if any(isinstance(e, TurnStarted) and e.to_beat is None for e in events_for(state, seat)):
            sizes = [*map(len, state.hands)] if is_omniscient else view_for(state, seat).hand_sizes
            text = counts(sizes, Names(self.lang, self.names, self.reader), state.eliminated)
            self.screen.say(text, label=pick(self.lang, "  Cards  ", "  Kort  "))
            self.screen.gap()
