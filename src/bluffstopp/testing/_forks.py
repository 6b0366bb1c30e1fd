"""Searches for leaks of what another seat did, and of the seed.

A fork is a copy of the real game that differs at one step, in a way that one viewer must not
notice, and then takes the same actions. The two are compared until that viewer is shown a
difference on purpose.
"""

from collections.abc import Callable

import attrs

import bluffstopp as bs
from bluffstopp import _core

from ._trial import Fault, Sight, Trial, difference, sight_of, who
from ._twins import revealed

_STEPS = 6  # How far a fork is followed.
_PLAYS_FORKED = 0.3  # The share of plays that get a fork.
# Besides the rule's own events, these may reveal a hidden action, as a hand or the stock runs out.
_TELLING = (bs.WentOut, bs.Eliminated, bs.GameOver, bs.Moved, bs.StockRefilled)
_ON_PURPOSE = " If an action, a note or an event is meant to show that, list it in `reveals`."


def check_forks(trial: Trial) -> None:
    rng = trial.rng
    for step, action in enumerate(trial.actions, 1):
        viewers = [viewer for viewer in trial.viewers if viewer != action.seat]
        if isinstance(action, bs.Play) and rng.random() < _PLAYS_FORKED:
            _lay_another_card(trial, step, action, rng.choice(viewers))
        elif type(action) not in _core.CORE_TYPES and type(action) not in trial.reveals:
            _check_hidden_action(trial, step, action)
    for step in {0, rng.randrange(len(trial.states))}:
        _change_the_seed(trial, step, rng.choice(trial.viewers))


def _lay_another_card(trial: Trial, step: int, play: bs.Play, viewer: int | None) -> None:
    before = trial.states[step - 1]
    if not (others := [card for card in before.hands[play.seat] if card is not play.card]):
        return
    fork = bs.apply(before, attrs.evolve(play, card=trial.rng.choice(others)))
    trial.hides |= _core.memories_of(fork) != _core.memories_of(trial.states[step])

    def is_shown(real: Sight, forked: Sight, _: bs.State) -> bool:
        return _cards_shown(real, trial) != _cards_shown(forked, trial)

    problem = (
        f"it leaks a hidden card to {who(viewer)}. In two games that differ only in the card that "
        f"seat {play.seat} laid face down"
    )
    _follow(trial, step, fork, viewer, is_shown, problem, _ON_PURPOSE)


def _cards_shown(sight: Sight, trial: Trial) -> object:
    shown = [e.cards for e in sight.events if isinstance(e, bs.Challenged | bs.PileTaken | bs.Drew)]
    return sight.view.hand, shown, revealed(sight, trial)


def _check_hidden_action(trial: Trial, step: int, action: bs.Action) -> None:
    """Check that a viewer who gets no event of an action cannot tell that it was made."""
    before, after = trial.states[step - 1 : step + 1]
    name = (_core.offer_of(before, action) or ("",))[0]
    owner = next((rule for rule in _core.secretive_rules(trial.rules) if rule.name == name), None)
    unaware = [v for v in trial.viewers if v != action.seat and not bs.events_for(after, v)]
    if owner is None or not unaware:
        return
    viewer, what = trial.rng.choice(unaware), f"whether seat {action.seat} made {action!r}"
    fork = attrs.evolve(before, events=())
    if before.phase is bs.Phase.CHOICE and action.seat in before.to_act:
        # All can see that a choice is made, so only which one is a secret.
        alike = [a for a in bs.legal_actions(before, action.seat) if type(a) is type(action)]
        fork = bs.apply(before, trial.rng.choice(alike))
        what = f"which {type(action).__name__} seat {action.seat} chose"
    else:
        trial.hides = True
    telling = (*_core.types_of(owner), *trial.reveals, *_TELLING)

    def is_told(real: Sight, forked: Sight, _: bs.State) -> bool:
        told = [[e for e in sight.events if isinstance(e, telling)] for sight in (real, forked)]
        return told[0] != told[1] or _cards_shown(real, trial) != _cards_shown(forked, trial)

    problem = f"it betrays a hidden action: {who(viewer)} gets no event of it, yet can tell {what}"
    _follow(trial, step, fork, viewer, is_told, f"{problem}. Between the two games", _ON_PURPOSE)


def _change_the_seed(trial: Trial, step: int, viewer: int | None) -> None:
    real = trial.states[step]
    seed = trial.rng.getrandbits(100)
    fork = attrs.evolve(real, seed=seed)
    draws = _core.private_fields(real)["draws"]
    if step == 0 and not draws:
        fork = trial.deal(trial.rules, trial.deck, seed)

    def has_drawn(_real: Sight, _forked: Sight, state: bs.State) -> bool:
        return _core.private_fields(state)["draws"] != draws

    problem = f"it leaks the seed to {who(viewer)}. In two games that differ only in the seed"
    _follow(trial, step, fork, viewer, has_drawn, f"{problem}, and before `chance` is used")


def _follow(
    trial: Trial,
    start: int,
    fork: bs.State,
    viewer: int | None,
    may_differ: Callable[[Sight, Sight, bs.State], bool],
    problem: str,
    advice: str = "",
) -> None:
    """Play the fork on, and raise `Fault` at the first difference that the viewer can see."""
    trial.working_for = who(viewer)
    for step in range(start, min(start + _STEPS, len(trial.states))):
        if step > start:
            action = trial.actions[step - 1]
            if action not in bs.legal_actions(fork, action.seat):
                return  # The action itself reveals the seat's cards; no rule can hide that.
            fork = bs.apply(fork, action)
        real, forked = trial.sights[step][viewer], sight_of(fork, viewer)
        if may_differ(real, forked, fork) or may_differ(real, forked, trial.states[step]):
            return
        if found := difference(real, forked):
            raise Fault(f"{problem}, {found}.{advice}", step)
