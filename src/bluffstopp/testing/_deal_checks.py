"""Checks that a later deal starts as a first deal would.

The twin of a later deal has the same cards, but no turn has been played before it.
"""

import attrs

import bluffstopp as bs
from bluffstopp import _core

from ._checked_game import Fault, Trial, cards_by_place
from ._report_text import show

_STEPS = 12  # How far a deal is followed.


def check_later_deals(trial: Trial) -> None:
    for step in range(1, len(trial.states)):
        before, after = trial.states[step - 1 : step + 1]
        if after.deal_number > before.deal_number:
            dealt = _just_dealt(before, trial.actions[step - 1])
            twin = _core.after_dealing(attrs.evolve(dealt, rules=trial.rules, turn_number=0))
            _compare(trial, step, twin)


def _just_dealt(state: bs.State, action: bs.Action) -> bs.State:
    """Return the first new deal that `action` leads to, before any rule has reacted to it."""
    found = []

    def note(state: bs.State, event: bs.Event, _chance: bs.Chance) -> None:
        if isinstance(event, bs.DealStarted):
            found.append(state)

    rules = _core.stored_rules(*state.rules.plugins)
    hooks = _core.dispatch_of(rules)
    hooks.react = (("", note), *hooks.react)
    bs.apply(attrs.evolve(state, rules=rules), action)
    return found[0]


def _compare(trial: Trial, start: int, twin: bs.State) -> None:
    for step in range(start, min(start + _STEPS, len(trial.states))):
        if step > start:
            twin = bs.apply(twin, trial.actions[step - 1])
        real, as_first = _facts(trial.states[step]), _facts(twin)
        for what in real:
            if real[what] != as_first[what]:
                raise Fault(
                    f"deal {trial.states[start].deal_number} does not start as a first deal would. "
                    f"They differ in {what}: {show(real[what])}, but {show(as_first[what])} as a "
                    "first deal. Count turns with `state.turn_in_deal`, since `state.turn_number` "
                    "keeps rising from deal to deal",
                    step,
                )


def _facts(state: bs.State) -> dict[str, object]:
    """Return what the players could notice. A memory is left out, as it may hold a turn number."""
    views = [bs.view_for(state, seat) for seat in state.still_in]
    return {
        "the number of the deal": state.deal_number,
        "the outcome": state.outcome,
        "the seats to act": state.to_act,
        "the card to beat": state.to_beat,
        "the cards": cards_by_place(state),
        "the legal claims": [view.claims for view in views],
        "the other legal actions": [_core.non_plays(view.legal_actions) for view in views],
        "the kinds of memories": [type(memory) for memory in _core.memories_of(state)],
    }
