"""What one seat can tell about unsettled drops."""

from bluffstopp import Card, Event, Passed, Played, Rules, TurnStarted, WentOut
from bluffstopp.variants import Accused, Dropped, DropRule, Glimpsed


class LapWatch:
    """Follows the drop rule from one seat. Without that rule, nobody is ever a suspect."""

    def __init__(self, rules: Rules, seat: int | None) -> None:
        self.rule = next((rule for rule in rules.plugins if isinstance(rule, DropRule)), None)
        self.seat = seat
        self.is_watching = seat is not None  # Only a player who is still in can glimpse.
        self.own: Card | None = None
        self.suspects: set[int] = set()
        self.glimpsed: set[int] = set()
        self.on_turn: int | None = None  # Who has yet to play or pass, and so may still drop.

    def observe(self, event: Event) -> None:
        if self.rule is None:
            return
        match event:
            case TurnStarted(seat):
                self._clear(seat)
                self.suspects.add(seat)
                self.on_turn = seat
            case Played() | Passed():
                self.on_turn = None
            case WentOut(seat):
                self._clear(seat)
                self.is_watching &= seat != self.seat
            case Accused(suspect=suspect):
                self._clear(suspect)
            case Dropped(card=card):
                self.own = card
            case Glimpsed(suspect=suspect):
                self.glimpsed.add(suspect)

    def chance(self, seat: int, habit: float) -> float:
        """The chance that another seat hides a drop, if it drops in `habit` of its turns."""
        if self.rule is None or seat == self.seat or seat not in self.suspects:
            return 0.0
        if seat in self.glimpsed:
            return 1.0
        unnoticed = habit * (1 - self.rule.notice * self.is_watching)
        return unnoticed / (unnoticed + 1 - habit)

    def _clear(self, seat: int) -> None:
        self.suspects.discard(seat)
        self.glimpsed.discard(seat)
        if seat == self.seat:
            self.own = None
