import math
from collections.abc import Sequence
from typing import ClassVar

from bluffstopp import Action, Challenge, Event, Play, View, hookimpl

from .._sampling import random_from, stand_in
from .._slots import PILE, STOCK
from ._drops import DropSense
from ._planner import Planner
from ._reader import Reader
from ._stakes import Precedents, Stakes

# In log-odds of winning: an action this much worse than the best is 1/e as likely to be picked.
_TEMPERATURE = 0.04
_PATIENCE = 60  # Turns for each player. A game that lasts longer may be going in circles.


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
        self._rng = random_from(seed)
        self._reader: Reader | None = None
        self._drops: DropSense | None = None
        self._precedents = Precedents()

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        self._reader = Reader(view)
        self._precedents = Precedents()
        laps = self._reader.known.laps
        self._drops = DropSense(laps, view.players) if laps.rule else None
        for event in history:
            self.observe(event)

    @hookimpl
    def observe(self, event: Event) -> None:
        if self._drops:
            self._drops.observe(event)
        self._precedents.observe(event)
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
        state = stand_in(self._reader.known, view, self._rng)
        stakes = Stakes(state, to_draw.quality, self._precedents)
        plan = Planner(view, self._reader, stakes)
        # Only penalties make a game last, so in time it shuns whatever may lead to one.
        impatience = max(0, view.turn_number / (_PATIENCE * view.players) - 1) ** 2
        drops = self._drops if impatience < 1 else None
        if drops and (accusation := drops.accusation(plan)):
            return accusation
        options = plan.options()
        if drops and (drop := drops.drop(plan, max(options.values()))):
            return drop
        return self._pick(options, view, impatience)

    def _pick(self, options: dict[Action, float], view: View, impatience: float) -> Action:
        """At random among the best, so that the choice is hard to read."""
        scores = []
        for action, chance in options.items():
            delays = impatience > 0 and _may_delay(action, view)
            scores.append(math.log((chance + 1e-6) / (1 - chance + 1e-6)) - impatience * delays)
        best = max(scores)
        weights = [math.exp((score - best) / _TEMPERATURE) for score in scores]
        return self._rng.choices(list(options), weights)[0]


def _may_delay(action: Action, view: View) -> bool:
    if isinstance(action, Play):
        return not view.rules.is_truthful(action.card, action.claim)
    return isinstance(action, Challenge) and view.hand_sizes[view.on_turn] > 0
