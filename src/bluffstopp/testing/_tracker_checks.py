"""Checks that bots can track the cards and sample states under a rule that says they can."""

from collections import Counter

from bluffstopp import Hand, InvalidInput, State, Zone
from bluffstopp.bots import CardTracker
from bluffstopp.bots._sampling import untracked

from ._checked_game import Fault, Trial, cards_by_place, who
from ._random_play import STYLES, played_on

# The most tracker checks and samples in one game, and how far each sample is played.
_CHECKS, _SAMPLES, _STEPS_PLAYED_ON = 12, 2, 6
_ADVICE = (
    "`track` must answer each silent Move with Moved, or allow for it with SecretMoves. "
    "For cards that were only shown, it answers Seen, not Moved"
)
_SAMPLE_ADVICE = "this is not the real game, so check that `track` and `imagine` fit each other"


def check_following(trial: Trial) -> None:
    viewer, rng, steps = trial.viewers[0], trial.rng, range(len(trial.states))
    trial.working_for = who(viewer)
    checked = rng.sample(steps, min(_CHECKS, 1 + len(steps) // 4))
    tracker = CardTracker(trial.sights[0][viewer].view)
    for step in range(max(checked) + 1):
        view, events = trial.sights[step][viewer]
        for event in events:
            tracker.observe(event)
        if step in checked and not untracked(trial.rules):
            _check_tracker(tracker, trial.states[step], viewer, step)
        if step in checked[:_SAMPLES]:
            try:
                sample = tracker.sample(view, seed=rng.getrandbits(64))
            except InvalidInput:
                problem = f"no state can be sampled for {who(viewer)}, whose events miss a move"
                raise Fault(f"{problem}. {_ADVICE}", step) from None
            trial.working_for = f"a state that was sampled for {who(viewer)}; {_SAMPLE_ADVICE}"
            played_on(sample, STYLES[1], rng, _STEPS_PLAYED_ON)
            trial.working_for = who(viewer)


def _check_tracker(tracker: CardTracker, state: State, viewer: int | None, step: int) -> None:
    if not tracker.reliable:
        raise Fault(f"the events of {who(viewer)} contradict each other. {_ADVICE}", step)
    places: list[Hand | Zone] = [*map(Hand, range(state.players)), *Zone]
    for place, cards in zip(places, cards_by_place(state), strict=True):
        if wrong := Counter(tracker.known(place)) - Counter(cards):
            problem = f"the tracker of {who(viewer)} is sure that {min(wrong)} is in {place}"
            raise Fault(f"{problem}, but it is not. {_ADVICE}", step)
