import io
from typing import ClassVar

import attrs
import pytest

from bluffstopp import Action, Card, Emit, Event, Rules, hookimpl


@attrs.frozen
class ShowCard(Action):
    card: Card
    other: int


@attrs.frozen
class CardShown(Event):
    seat: int
    other: int
    card: Card | None

    def seen_by(self, seat):
        return self if seat in (self.seat, self.other) else attrs.evolve(self, card=None)


@attrs.frozen
class Mood:
    level: int


@attrs.frozen
class Show:
    """A stranger's rule. It has no words of its own unless `action` or `event` gives a pattern."""

    name: ClassVar[str] = "show"
    types: ClassVar[tuple[type, ...]] = (ShowCard, CardShown, Mood)

    action: str = ""
    event: str = ""

    @hookimpl
    def extra_actions(self, state, seat):
        others = [other for other in range(state.players) if other != seat]
        return [ShowCard(seat, card, other) for card in state.hands[seat][:2] for other in others]

    @hookimpl
    def perform(self, action):
        return [Emit(CardShown(action.seat, action.other, action.card))]

    @hookimpl
    def note(self):
        return Mood(3)

    @hookimpl
    def describe(self, value, lang, names):
        pattern = {ShowCard: self.action, CardShown: self.event}.get(type(value))
        if not pattern:
            return None
        spoken = value.card and value.card.spoken(lang)
        return pattern.format(
            who=names[value.seat], whom=names[value.other], card=value.card, spoken=spoken
        )


@pytest.fixture
def show():
    return lambda **patterns: Rules(Show(**patterns))


class Tty(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def tty(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("NO_COLOR", "1")
    return Tty()
