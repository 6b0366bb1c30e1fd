"""All that the expert knows of one game, and how it decides from that."""

import math
import random
from collections import deque
from collections.abc import Sequence

from bluffstopp import (
    Accept,
    Action,
    Card,
    Challenge,
    CoreAction,
    DealStarted,
    Event,
    Phase,
    Play,
    View,
)
from bluffstopp._core import awaited_of, non_plays

from .._baselines import cards_named, choose_by_counting
from .._sampling import quick_sample, state_at_sight
from ._claim_forecast import Outlook
from ._drops import DropAction, DropSense
from ._inference import Reader
from ._penalty_costs import Precedents, Stakes
from ._planner import BOREDOM, Chances, Planner, Repeats
from ._public_proof import PublicProof
from ._rule_actions import Trials
from ._win_chance import chance_of, log_odds, shifted

# In log-odds of winning: an action this much worse than the best is 1/e as likely to be picked.
_TEMPERATURE = 0.04
_WORTH_TAKING = 0.05  # What a rule's action must add to the log-odds of winning.
_RECALL = 180  # Of a resumed game, it studies so many events. In older ones it only counts cards.
_PATIENCE = 100  # The turns of a deal before it starts to let plays pass.
_IMPATIENCE = 0.02  # In log-odds: what each further turn takes from the value of a challenge.
_SAMPLES, _CHOICE_SAMPLES = 8, 3  # For trials. A rule may ask for several choices in every turn.


class Mind:
    def __init__(
        self, start: View[int | None], history: Sequence[Event], rng: random.Random
    ) -> None:
        self._rng = rng
        self._reader = Reader(start, Outlook(state_at_sight(start)))
        self._public = PublicProof(start)
        self._precedents = Precedents()
        self._drops = DropSense.of(start)
        self._tried: dict[Action, float] = {}  # The last turn on which each is barred.
        self._recent = deque[tuple[object, Card | Action]](maxlen=60)
        # The events of a new deal wait for a view, since only that tells what may be claimed in it.
        self._unread: list[Event] = []
        for age, event in enumerate(history, -len(history)):
            self.observe(event, is_old=age < -_RECALL)

    def observe(self, event: Event, *, is_old: bool = False) -> None:
        if self._drops:
            self._drops.observe(event)
        self._precedents.observe(event)
        self._public.observe(event)
        is_new_deal = type(event) is DealStarted
        if is_new_deal or len(self._unread) > _RECALL:
            self._read_unread(is_old=is_new_deal)
        if is_old:
            self._reader.known.observe(event)
        elif is_new_deal or self._unread:
            self._unread.append(event)
        else:
            self._reader.observe(event)

    def _read_unread(self, *, is_old: bool) -> None:
        observe = self._reader.known.observe if is_old else self._reader.observe
        for event in self._unread:
            observe(event)
        self._unread = []

    def _catch_up(self, view: View[int | None]) -> None:
        if self._unread:
            self._reader.outlook.restart(state_at_sight(view))
            self._read_unread(is_old=False)
        self._reader.catch_up(view)

    def choose(self, view: View) -> Action:
        if view.phase is Phase.CHOICE:
            chances = self.evaluate(view, None)
            return max(chances, key=chances.__getitem__)
        plan = self._plan(view)
        place = view.hand, view.to_beat
        repeats = Repeats(what for then, what in self._recent if then == place)
        if self._drops and (accusation := self._drops.accusation(plan, repeats)):
            self._recent.append((place, accusation))
            return accusation
        options = plan.options()
        if plan.never_challenges and Accept(plan.me) in options:
            del options[Challenge(plan.me)]
        if Challenge(plan.me) in options:
            options[Challenge(plan.me)] = shifted(options[Challenge(plan.me)], -_impatience(plan))
        options = self._public.without_exposed_bluffs(view, options)
        action = (
            (self._drops and self._drops.drop(plan, options, repeats))
            or self._rule_action(plan, max(options.values()))
            or self._pick(options, repeats)
        )
        self._recent.extend((place, card) for card in cards_named(action)[:1])
        return action

    def choose_carelessly(self, view: View) -> Action:
        self._catch_up(view)
        return choose_by_counting(view, self._reader.known, self._rng)

    def interject(self, view: View) -> Action | None:
        return self._rule_action(self._plan(view), None) if self._untried(view) else None

    def evaluate(self, view: View, actions: Sequence[Action] | None) -> Chances:
        """Return the chance to win after each of `actions`, or else after those that it weighs."""
        plan, drops = self._plan(view), self._drops
        options = plan.options()
        trials = self._trials(plan, max(options.values(), default=None))
        if actions is None and view.interrupted and view.seat in view.to_act:
            actions = trials.finalists(awaited_of(view.legal_actions))
        elif actions is None:
            sly = [drops.worst_drop(plan), drops.accusation(plan, Repeats())] if drops else []
            actions = [*options, *trials.finalists(self._untried(view, plan)), *filter(None, sly)]
        chances: Chances = {}
        for action in actions:
            if isinstance(action, Play):
                card = plan.number(action.card)
                chances[action] = plan.play(plan.race, plan.hand, card, action.claim)
            elif drops and isinstance(action, DropAction):
                chances[action] = drops.rate(plan, action, options)
            else:
                chances[action] = options[action] if action in options else trials.chance(action)
        return chances

    def bluff(self, view: View[int | None]) -> float | None:
        """Return the chance that the open play is a bluff, or `None` if no play is open.

        It is pulled towards the middle, by a logistic regression on bots' claims, since few players
        fit a style. Decisions use the raw chance: with this one, it wins less at a table of four.
        """
        self._catch_up(view)
        is_paused = view.interrupted is Phase.WINDOW and self._reader.is_open
        if view.phase is not Phase.WINDOW and not is_paused:
            return None
        bluff = 1 - self._reader.truth
        return chance_of(0.62 * log_odds(bluff) + 0.35) if 0 < bluff < 1 else bluff

    def _plan(self, view: View) -> Planner:
        self._catch_up(view)
        state = quick_sample(self._reader.known, view, self._rng)
        stakes = Stakes(state, self._precedents, plain=self._drops and self._drops.rule)
        return Planner(view, self._reader, stakes)

    def _trials(self, plan: Planner, best: float | None) -> Trials:
        count = _CHOICE_SAMPLES if plan.view.interrupted else _SAMPLES
        samples = [quick_sample(self._reader.known, plan.view, self._rng) for _ in range(count)]
        return Trials(plan, samples, best)

    def _untried(self, view: View, plan: Planner | None = None) -> list[Action]:
        """Return the rules' actions to try. Each is taken once a turn at most, to avoid stalls."""
        actions = [
            action
            for action in non_plays(view.legal_actions)
            if not isinstance(action, CoreAction | DropAction)
            and self._tried.get(action, -1) < view.turn_number
        ]
        for action in actions:
            if plan and action.seat in plan.stakes.after(action).eliminated:  # Such as resigning.
                self._tried[action] = math.inf
        return [action for action in actions if self._tried.get(action) != math.inf]

    def _rule_action(self, plan: Planner, best: float | None) -> Action | None:
        """Return the best of the rules' actions, or `None` if it is better to take none."""
        if not (actions := self._untried(plan.view, plan)):
            return None
        trials = self._trials(plan, best)
        chances = {action: trials.chance(action) for action in trials.finalists(actions)}
        action = max(chances, key=chances.__getitem__)
        if log_odds(chances[action]) < log_odds(trials.without) + _WORTH_TAKING:
            return None
        self._tried[action] = plan.view.turn_number
        return action

    def _pick(self, options: Chances, repeats: Repeats) -> Action:
        """Pick at random among the best options, so that opponents cannot predict the choice."""
        scores = [
            log_odds(chance) - (BOREDOM * repeats[action.card] if isinstance(action, Play) else 0)
            for action, chance in options.items()
        ]
        best = max(scores)
        weights = [math.exp((score - best) / _TEMPERATURE) for score in scores]
        return self._rng.choices(list(options), weights)[0]


def _impatience(plan: Planner) -> float:
    """Return how much less a challenge is worth because the deal has gone on for so long.

    Among good players each challenge can be right and yet hand the cards back for ever, and nobody
    wins an unfinished game. Most duels are different: there a rival could stall to be let off.
    But where both know every card, two experts would otherwise block each other for ever.
    """
    view = plan.view
    is_last_card = view.hand_sizes[view.on_turn] == 0
    if is_last_card or (len(plan.rivals) < 2 and not plan.foresees):
        return 0.0
    return min(_IMPATIENCE * max(0, view.turn_in_deal - _PATIENCE), 20.0)
