import math
from collections.abc import Sequence
from typing import ClassVar

from bluffstopp import Action, Event, View, hookimpl

from .._luck import luck_from
from .._sampling import stand_in
from .._slots import PILE, STOCK
from ._drops import DropSense
from ._planner import Planner
from ._reader import Reader
from ._stakes import Stakes

# In log-odds of winning: an action this much worse than the best is 1/e as likely to be picked.
_TEMPERATURE = 0.04
_PATIENCE = 200  # Turns. A game that lasts longer may be going in circles.


class ExpertBot:
    """The strongest built-in player.

    It counts cards, learns during a game how each opponent bluffs and challenges, asks the rules
    what a lost challenge would cost, and picks among the actions that give it the best chance to
    go out first. Under the drop rule it drops and accuses. It uses no other plugin's actions.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "expert"

    def __init__(self, *, seed: int | None = None) -> None:
        self._luck = luck_from(seed)
        self._reader: Reader | None = None
        self._drops: DropSense | None = None

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        self._reader = Reader(view)
        laps = self._reader.known.laps
        self._drops = DropSense(laps, view.players) if laps.rule else None
        for event in history:
            self.observe(event)

    @hookimpl
    def observe(self, event: Event) -> None:
        if self._drops:
            self._drops.observe(event)
        if self._reader:
            self._reader.observe(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if self._reader is None or not self._reader.known.is_for(view):
            self.game_started(view, ())
        assert self._reader is not None
        self._reader.catch_up(view)
        to_draw = self._reader.cards_in(STOCK if view.stock_size else PILE)
        stakes = Stakes(stand_in(self._reader.known, view, self._luck), to_draw.quality)
        plan = Planner(view, self._reader, stakes)
        if self._drops and (accusation := self._drops.accusation(plan)):
            return accusation
        options = plan.options()
        if self._drops and (drop := self._drops.drop(plan, max(options.values()))):
            return drop
        return self._pick(options, view.turn_number)

    def _pick(self, options: dict[Action, float], turn_number: int) -> Action:
        """At random among the best, so that the choice is hard to read."""
        temperature = _TEMPERATURE * min(max(1, turn_number / _PATIENCE) ** 2, 5)
        scores = [math.log((chance + 1e-6) / (1 - chance + 1e-6)) for chance in options.values()]
        best = max(scores)
        weights = [math.exp((score - best) / temperature) for score in scores]
        return self._luck.choices(list(options), weights)[0]
