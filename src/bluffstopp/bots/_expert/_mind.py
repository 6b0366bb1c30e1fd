"""All that the expert knows of one game, and how it decides from that."""

import math
import random
from collections import deque
from collections.abc import Sequence

from bluffstopp import Action, Challenge, CoreAction, Event, Phase, Play, View
from bluffstopp._core import awaited_of, non_plays, plugins_with

from .._baselines import choose_by_counting
from .._knowledge import Knowledge
from .._sampling import quick_sample
from .._slots import PILE, STOCK
from ._drops import DropSense
from ._ladder import ladder_of
from ._planner import Planner
from ._race import chance_of, log_odds
from ._reader import Reader
from ._stakes import Precedents, Stakes
from ._trials import Trials

# In log-odds of winning: an action this much worse than the best is 1/e as likely to be picked.
_TEMPERATURE = 0.04
_WORTH_TAKING = 0.05  # What a rule's action must add to the log-odds of winning.
_RECALL = 180  # Of a resumed game, it studies so many events. In older ones it only counts cards.
_BOREDOM = 1.5  # The log-odds that a play loses for each recent repeat from the same hand.
# Turns for each player, after which a game may be going in circles. In a duel it waits far longer
# before it gives way, or an opponent could win just by stalling.
_PATIENCE, _DUEL_PATIENCE, _DROP_PATIENCE = 60, 300, 120


Chances = dict[Action, float]


class Mind:
    def __init__(self, start: View, history: Sequence[Event], rng: random.Random) -> None:
        self._rng = rng
        at_sight = Knowledge(start)
        at_sight.reconcile(start)
        self._reader = Reader(start, ladder_of(quick_sample(at_sight, start, rng)))
        self._ladder_memories = start.memories
        self._precedents, self._drops = Precedents(), DropSense.of(start)
        self._tried: dict[Action, int] = {}  # The turn in which it last took each rule's action.
        self._fatal: set[Action] = set()  # Such as resigning.
        self._recent = deque[object](maxlen=60)
        for age, event in enumerate(history, -len(history)):
            self.observe(event, is_old=age < -_RECALL)

    def observe(self, event: Event, *, is_old: bool = False) -> None:
        if self._drops:
            self._drops.observe(event)
        self._precedents.observe(event)
        if is_old:
            self._reader.skim(event)
        else:
            self._reader.observe(event)

    def choose(self, view: View) -> Action:
        plan = self._plan(view)
        if view.phase is Phase.CHOICE:
            return self._pick(
                self._trials(plan).chances(awaited_of(view.legal_actions), None), view, 0
            )
        # Only penalties prolong a game, so in a long game avoid bluffs and challenges.
        turns = view.turn_number / view.players
        impatience = max(0, turns / (_DUEL_PATIENCE if view.players == 2 else _PATIENCE) - 1) ** 2
        if self._drops and (accusation := self._drops.accusation(plan)):
            return accusation
        options = plan.options()
        best = max(options.values())
        if self._drops and turns < _DROP_PATIENCE and (drop := self._drops.drop(plan, best)):
            return drop
        return self._rule_action(plan, best) or self._pick(options, view, impatience)

    def choose_carelessly(self, view: View) -> Action:
        self._reader.catch_up(view)
        return choose_by_counting(view, self._reader.known, self._rng)

    def interject(self, view: View) -> Action | None:
        return self._rule_action(self._plan(view), None) if self._untried(view) else None

    def evaluate(self, view: View) -> tuple[Chances, float | None]:
        """Return the chance to win after each action that it weighs, and the chance of a bluff."""
        chances: Chances = {}
        if view.legal_actions:
            plan = self._plan(view)
            if view.seat not in view.to_act:
                chances = self._try_rule_actions(plan, None)[0]
            elif view.phase is Phase.CHOICE:
                chances = self._trials(plan).chances(awaited_of(view.legal_actions), None)
            else:
                chances = plan.options()
                best = max(chances.values())
                chances |= self._try_rule_actions(plan, best)[0]
                chances |= self._drops.chances(plan, best) if self._drops else {}
        self._reader.catch_up(view)
        is_open = view.phase is Phase.WINDOW or (
            view.interrupted is Phase.WINDOW and self._reader.is_open
        )
        return chances, _calibrated(1 - self._reader.truth) if is_open else None

    def _plan(self, view: View) -> Planner:
        reader = self._reader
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
        """Return the rules' actions to try. Each is taken once a turn at most, to avoid stalls."""
        return [
            action
            for action in non_plays(view.legal_actions)
            if not isinstance(action, CoreAction)
            and not DropSense.decides(action)
            and action not in self._fatal
            and self._tried.get(action) != view.turn_number
        ]

    def _try_rule_actions(self, plan: Planner, best: float | None) -> tuple[Chances, float]:
        """Return the chance to win after each of the rules' actions, and without any."""
        view = plan.view
        self._fatal.update(filter(plan.stakes.eliminates, self._untried(view)))
        if not (actions := self._untried(view)):
            return {}, 1.0
        trials = self._trials(plan)
        without = trials.standing() if best is None else best
        without = min(0.999, max(0.001, without))  # At 0 or 1 the odds could not change.
        return trials.chances(actions, without), without

    def _rule_action(self, plan: Planner, best: float | None) -> Action | None:
        """Return the best of the rules' actions, or `None` if it is better to take none."""
        chances, without = self._try_rule_actions(plan, best)
        action = max(chances, key=chances.__getitem__, default=None)
        if action is None or log_odds(chances[action]) < log_odds(without) + _WORTH_TAKING:
            return None
        self._tried[action] = plan.view.turn_number
        return action

    def _pick(self, options: dict[Action, float], view: View, impatience: float) -> Action:
        """Pick at random among the best options, so that opponents cannot predict the choice."""
        scores = []
        for action, chance in options.items():
            delays = impatience > 0 and _may_delay(action, view)
            repeats = self._recent.count(_gist(action, view)) if isinstance(action, Play) else 0
            scores.append(log_odds(chance) - impatience * delays - _BOREDOM * repeats)
        best = max(scores)
        weights = [math.exp((score - best) / _TEMPERATURE) for score in scores]
        [action] = self._rng.choices(list(options), weights)
        self._recent.append(_gist(action, view))
        return action


def _calibrated(bluff: float) -> float:
    """Return the chance of a bluff, pulled towards the middle, since few players fit a style.

    The two numbers come from a logistic regression on claims by simple bots and by the expert.
    Decisions use the raw chance: with this one, it wins less at a table of four.
    """
    return chance_of(0.62 * log_odds(bluff) + 0.35) if 0 < bluff < 1 else bluff


def _gist(action: Action, view: View) -> object:
    """Return a key that is equal for repeated decisions, to detect a game that loops."""
    return view.hand, view.to_beat, action.card if isinstance(action, Play) else action


def _may_delay(action: Action, view: View) -> bool:
    if isinstance(action, Play):
        return not view.rules.is_truthful(action.card, action.claim)
    return isinstance(action, Challenge) and view.hand_sizes[view.on_turn] > 0
