"""Searches for leaks of what another seat did, and of the seed.

A fork is a copy of the real game that differs at one step, in a way that one viewer must not
notice, and then takes the same actions. The two are compared until that viewer is shown a
difference on purpose.
"""

from collections.abc import Callable

import attrs

from bluffstopp import (
    Action,
    Challenged,
    Drew,
    Eliminated,
    GameOver,
    Moved,
    Phase,
    PileTaken,
    Play,
    State,
    StockRefilled,
    WentOut,
    apply,
    events_for,
    legal_actions,
)
from bluffstopp._core import (
    CORE_TYPES,
    memories_of,
    non_plays,
    offer_of,
    private_fields,
    secretive_rules,
    types_of,
)

from ._trial import Fault, Sight, Trial, difference, sight_of, who
from ._twins import revealed

_STEPS = 6  # How far a fork is followed.
_PLAYS_FORKED = 0.3  # The share of plays that get a fork.
_ON_PURPOSE = "If it shows that on purpose, list its class in the plugin's `reveals`."


def check_forks(trial: Trial, reveals: tuple[type, ...]) -> None:
    rng = trial.rng
    for step, action in enumerate(trial.actions, 1):
        viewers = [viewer for viewer in trial.viewers if viewer != action.seat]
        if isinstance(action, Play) and rng.random() < _PLAYS_FORKED:
            _lay_another_card(trial, step, action, rng.choice(viewers), reveals)
        elif type(action) not in CORE_TYPES and type(action) not in reveals:
            _check_hidden_action(trial, step, action, reveals)
    for step in {0, rng.randrange(len(trial.states))}:
        _change_the_seed(trial, step, rng.choice(trial.viewers))


def _lay_another_card(
    trial: Trial, step: int, play: Play, viewer: int | None, reveals: tuple[type, ...]
) -> None:
    before = trial.states[step - 1]
    if not (others := [card for card in before.hands[play.seat] if card is not play.card]):
        return
    fork = apply(before, attrs.evolve(play, card=trial.rng.choice(others)))
    trial.hides |= memories_of(fork) != memories_of(trial.states[step])

    def is_shown(real: Sight, forked: Sight, _: State) -> bool:
        return _cards_shown(real, reveals) != _cards_shown(forked, reveals)

    if found := _follow(trial, step, fork, viewer, is_shown):
        raise Fault(
            f"it leaks a hidden card to {who(viewer)}. In two games that differ only in the card "
            f"that seat {play.seat} laid face down, {found[0]}. {_ON_PURPOSE}",
            found[1],
        )


def _cards_shown(sight: Sight, reveals: tuple[type, ...]) -> object:
    shown = [e.cards for e in sight.events if isinstance(e, Challenged | PileTaken | Drew)]
    return sight.view.hand, shown, revealed(sight, reveals)


def _check_hidden_action(
    trial: Trial, step: int, action: Action, reveals: tuple[type, ...]
) -> None:
    """Check that a viewer who gets no event of an action cannot tell that it was made."""
    before, after = trial.states[step - 1 : step + 1]
    name = (offer_of(before, action) or ("",))[0]
    owner = next((rule for rule in secretive_rules(trial.rules) if rule.name == name), None)
    unaware = [v for v in trial.viewers if v != action.seat and not events_for(after, v)]
    if owner is None or not unaware:
        return
    viewer, what = trial.rng.choice(unaware), f"whether seat {action.seat} made {action!r}"
    fork = attrs.evolve(before, events=())
    if before.phase is Phase.CHOICE and action.seat in before.to_act:
        # All can see that a choice is made, so only which one is a secret.
        alike = [
            a for a in non_plays(legal_actions(before, action.seat)) if type(a) is type(action)
        ]
        fork = apply(before, trial.rng.choice(alike))
        what = f"which {type(action).__name__} seat {action.seat} chose"
    else:
        trial.hides = True
    # These may reveal the action: the rule's own events, and those of a hand or stock running out.
    telling = (*types_of(owner), *reveals, WentOut, Eliminated, GameOver, Moved, StockRefilled)

    def is_told(real: Sight, forked: Sight, _: State) -> bool:
        told = [[e for e in sight.events if isinstance(e, telling)] for sight in (real, forked)]
        return told[0] != told[1] or _cards_shown(real, reveals) != _cards_shown(forked, reveals)

    if found := _follow(trial, step, fork, viewer, is_told):
        raise Fault(
            f"it betrays a hidden action: {who(viewer)} gets no event of it, yet can tell {what}. "
            f"Between the two games, {found[0]}. If the action, a note or an event shows that on "
            "purpose, list its class in the plugin's `reveals`.",
            found[1],
        )


def _change_the_seed(trial: Trial, step: int, viewer: int | None) -> None:
    real = trial.states[step]
    seed = trial.rng.getrandbits(100)
    fork = attrs.evolve(real, seed=seed)
    draws = private_fields(real)["draws"]
    if step == 0 and not draws:
        fork = trial.deal(trial.rules, trial.deck, seed)

    def has_drawn(_real: Sight, _forked: Sight, state: State) -> bool:
        return private_fields(state)["draws"] != draws

    if found := _follow(trial, step, fork, viewer, has_drawn):
        raise Fault(
            f"it leaks the seed to {who(viewer)}. In two games that differ only in the seed, and "
            f"before `chance` is used, {found[0]}.",
            found[1],
        )


def _follow(
    trial: Trial,
    start: int,
    fork: State,
    viewer: int | None,
    may_differ: Callable[[Sight, Sight, State], bool],
) -> tuple[str, int] | None:
    """Play the fork on, and return the first difference that the viewer can see, with its step."""
    trial.working_for = who(viewer)
    for step in range(start, min(start + _STEPS, len(trial.states))):
        if step > start:
            action = trial.actions[step - 1]
            if action not in legal_actions(fork, action.seat):
                return None  # The action itself reveals the seat's cards; no rule can hide that.
            fork = apply(fork, action)
        real, forked = trial.sights[step][viewer], sight_of(fork, viewer)
        if may_differ(real, forked, fork) or may_differ(real, forked, trial.states[step]):
            return None
        if found := difference(real, forked):
            return found, step
    return None
