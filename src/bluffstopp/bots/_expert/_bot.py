import math
from collections.abc import Sequence
from typing import ClassVar

from bluffstopp import Action, Challenge, CoreAction, Event, Phase, Play, View, hookimpl
from bluffstopp._core import non_plays, plugins_with

from .._baselines import required_actions
from .._knowledge import Knowledge
from .._sampling import quick_sample, random_from
from .._slots import PILE, STOCK
from ._drops import DropSense
from ._ladder import ladder_of
from ._planner import Planner
from ._reader import Reader
from ._stakes import Precedents, Stakes
from ._trials import Trials

# In log-odds of winning: an action this much worse than the best is 1/e as likely to be picked.
_TEMPERATURE = 0.04
_WORTH_TAKING = 0.05  # What a rule's action must add to the log-odds of winning.
_PATIENCE = 60  # Turns for each player. A game that lasts longer may be going in circles.


class ExpertBot:
    """The strongest built-in player.

    It counts cards, learns during a game how each opponent bluffs and challenges, asks the rules
    what a lost challenge would cost, and picks among the actions that give it the best chance to
    win. It tries a rule's own actions on sampled states, and takes those that leave it better off.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "expert"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)
        self._reader: Reader | None = None
        self._drops: DropSense | None = None
        self._precedents = Precedents()
        self._ladder_memories: tuple[object, ...] = ()
        self._tried: dict[Action, int] = {}  # The turn in which it last took each rule's action.
        self._fatal: set[Action] = set()  # Such as resigning.

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        at_sight = Knowledge(view)
        at_sight.reconcile(view)
        self._reader = Reader(view, ladder_of(quick_sample(at_sight, view, self._rng)))
        self._ladder_memories = view.memories
        self._precedents, self._drops = Precedents(), DropSense.of(view)
        self._tried, self._fatal = {}, set()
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
        plan = self._plan(view)
        if view.phase is Phase.CHOICE:
            chances = self._trials(plan).chances(required_actions(view), None)
            return self._pick(chances, view, 0)
        # Only penalties make a game last, so in time it shuns whatever may lead to one.
        impatience = max(0, view.turn_number / (_PATIENCE * view.players) - 1) ** 2
        drops = self._drops if impatience < 1 else None
        if drops and (accusation := drops.accusation(plan)):
            return accusation
        options = plan.options()
        best = max(options.values())
        if drops and (drop := drops.drop(plan, best)):
            return drop
        return self._rule_action(plan, best) or self._pick(options, view, impatience)

    @hookimpl
    def interject(self, view: View) -> Action | None:
        return self._rule_action(self._plan(view), None) if self._untried(view) else None

    def _plan(self, view: View) -> Planner:
        if self._reader is None or not self._reader.known.is_for(view):
            self.game_started(view, ())
        reader = self._reader
        assert reader is not None
        reader.catch_up(view)
        state = quick_sample(reader.known, view, self._rng)
        if plugins_with(view.rules, "claims") and (
            view.memories != self._ladder_memories
            or (view.claims and {*view.claims} != {*reader.ladder.above[view.to_beat]})
        ):
            reader.ladder, self._ladder_memories = ladder_of(state), view.memories
        to_draw = reader.cards_in(STOCK if view.stock_size else PILE)
        stakes = Stakes(state, to_draw.quality, self._precedents)
        return Planner(view, reader, stakes, stakes.hidden_cards(view))

    def _trials(self, plan: Planner) -> Trials:
        return Trials(plan, lambda: quick_sample(plan.reader.known, plan.view, self._rng))

    def _untried(self, view: View) -> list[Action]:
        """The rules' actions that are worth a trial. Once a turn each, so that no game stalls."""
        return [
            action
            for action in non_plays(view.legal_actions)
            if not isinstance(action, CoreAction)
            and not DropSense.decides(action)
            and action not in self._fatal
            and self._tried.get(action) != view.turn_number
        ]

    def _rule_action(self, plan: Planner, best: float | None) -> Action | None:
        """The action of a rule that leaves this seat best off, if any beats doing without."""
        view = plan.view
        self._fatal.update(filter(plan.stakes.eliminates, self._untried(view)))
        if not (actions := self._untried(view)):
            return None
        trials = self._trials(plan)
        chances = trials.chances(actions, best)
        action = max(chances, key=chances.__getitem__)
        without = trials.standing() if best is None else best
        if _log_odds(chances[action]) < _log_odds(without) + _WORTH_TAKING:
            return None
        self._tried[action] = view.turn_number
        return action

    def _pick(self, options: dict[Action, float], view: View, impatience: float) -> Action:
        """At random among the best, so that the choice is hard to read."""
        scores = []
        for action, chance in options.items():
            delays = impatience > 0 and _may_delay(action, view)
            scores.append(_log_odds(chance) - impatience * delays)
        best = max(scores)
        weights = [math.exp((score - best) / _TEMPERATURE) for score in scores]
        return self._rng.choices(list(options), weights)[0]


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))


def _may_delay(action: Action, view: View) -> bool:
    if isinstance(action, Play):
        return not view.rules.is_truthful(action.card, action.claim)
    return isinstance(action, Challenge) and view.hand_sizes[view.on_turn] > 0
