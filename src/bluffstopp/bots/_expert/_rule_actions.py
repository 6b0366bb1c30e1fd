"""Rates a rule's own actions by trying them on sampled states. No variant is named here."""

from collections.abc import Sequence
from statistics import fmean

from bluffstopp import Action, BluffstoppError, State, apply, events_for, legal_actions
from bluffstopp._core import anytime_of

from .._baselines import cards_named
from ._planner import Planner
from ._win_chance import log_odds, shifted

_FINALISTS = 3  # Actions of each class to try on all samples. One sample picks them from dozens.
# How likely the others are to use an anytime action that hurts this seat: when all can see that it
# would pay, and when they would have to guess.
_IF_OPEN, _IF_SECRET = 0.8, 0.1


class Trials:
    """The trials of one decision. `best` is the value of the best base action, if there is one.

    Attributes:
        without: The chance to win if the seat takes no rule's action.
    """

    def __init__(self, plan: Planner, samples: Sequence[State], best: float | None) -> None:
        self._plan, self._samples = plan, samples
        self._before = [(plan.worth(state), self._threat(state)) for state in samples]
        best = fmean(worth for worth, _ in self._before) if best is None else best
        self.without = min(0.999, max(0.001, best))  # At 0 or 1 the odds could not change.

    def finalists(self, actions: Sequence[Action]) -> list[Action]:
        """Return the more promising of `actions`."""
        finalists = []
        for cls in dict.fromkeys(map(type, actions)):
            alike = [action for action in actions if type(action) is cls]
            if len(alike) > _FINALISTS + 1:
                alike = sorted(alike, key=lambda action: -self._try(action, 0)[1])[:_FINALISTS]
            finalists += alike
        return finalists

    def chance(self, action: Action) -> float:
        """Return the chance to win after `action`.

        If it leaves the turn as it was, that is `without`, shifted by the change in the samples.
        """
        trials = [self._try(action, sample) for sample in range(len(self._samples))]
        before, after, keeps_turn = map(fmean, zip(*trials, strict=True))
        return shifted(self.without, log_odds(after) - log_odds(before)) if keeps_turn else after

    def _try(self, action: Action, sample: int) -> tuple[float, float, bool]:
        """Return a sample's value before and after `action`, and whether the turn is as it was."""
        state, (worth, threat) = self._samples[sample], self._before[sample]
        try:
            value = self._plan.worth(after := apply(state, action))
        except BluffstoppError:  # The sample may lack the rule's memory.
            return worth, 0.0, False
        risk = _IF_OPEN if events_for(after, None) else _IF_SECRET
        keeps_turn = (after.turn_number, after.to_act) == (state.turn_number, state.to_act)
        is_in = action.seat not in after.eliminated
        return worth - risk * threat, value - risk * self._threat(after), keeps_turn and is_in

    def _threat(self, state: State) -> float:
        """Return the most that another seat's anytime action could lower this seat's chance."""
        plan, worths = self._plan, []
        try:
            for seat in state.still_in:
                for action in () if seat == plan.me else anytime_of(legal_actions(state, seat)):
                    if not cards_named(action):  # Those are many, and concern that seat's own hand.
                        worths.append(plan.worth(apply(state, action)))
            return max(0, plan.worth(state) - min(worths)) if worths else 0
        except BluffstoppError:
            return 0
