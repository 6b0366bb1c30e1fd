"""Builds complete states from what one seat knows."""

import copy
import random
from collections.abc import Sequence

import bluffstopp as bs
from bluffstopp import InvalidInput, PluginError, Rules, State, View, _core
from bluffstopp._core import imagined, plugins_with, secretive_rules

from ._card_candidates import DISCARDS, PILE, STOCK, Contradiction
from ._knowledge import Knowledge
from ._random_layouts import any_layout, even_layout

_TRIES = 200
_SHAPE_A_VIEW = ("note", "visible_hand_size", "claims", "may_pass", "open_cards", "imagine")
_MISMATCH = (
    "the events do not lead to this view: give all that the view's seat has seen, "
    "in order, from the deal to now"
)


def random_from(seed: int | None) -> random.Random:
    """Return a bot's own random generator, which is independent of the game's."""
    return random.Random(None if seed is None else _core.check_seed(seed))


def reseed(rng: random.Random, history: Sequence[bs.Event]) -> None:
    """Reseed a bot that joins late, so that it draws other numbers than at the start of a game.

    Otherwise a server that makes its bots anew for each request would get the same draws each time.
    """
    if history:
        rng.seed(f"{rng.getrandbits(128)}/{len(history)}")


def unsampleable(rules: Rules) -> list[bs.RulePlugin]:
    """Return the rules that may have secrets, and no `imagine` hook to sample them."""
    return [rule for rule in secretive_rules(rules) if rule not in plugins_with(rules, "imagine")]


def untracked(rules: Rules) -> list[bs.RulePlugin]:
    """Return the rules that may move cards without an event, and have no `track` hook."""
    return [rule for rule in secretive_rules(rules) if not _core.is_tracked(rules, rule)]


def sample(known: Knowledge, view: View[int | None], rng: random.Random) -> State:
    """Return a state that gives `view` and fits all that is `known`."""
    if refused := unsampleable(view.rules):
        raise PluginError(
            refused[0].name,
            None,
            "no state can be sampled under it, since its hooks return effects, and so "
            "may move cards or remember things in secret. If it hides nothing, give it "
            "`has_secrets: ClassVar[bool] = False`; if it does, give it an `imagine` hook",
        )
    if not known.is_for(view):
        raise InvalidInput(_MISMATCH)
    if not known.agrees_with(view):
        turns = (e.turn_number for e in reversed(known.events) if isinstance(e, bs.TurnStarted))
        if not untracked(view.rules) or next(turns, 0) != view.turn_number:
            raise InvalidInput(_MISMATCH)
        known = copy.copy(known)
        known.reconcile(view)
    # These hooks can make a view depend on hidden cards, so sample until the view matches.
    telling = plugins_with(view.rules, *_SHAPE_A_VIEW, *_core.OFFERING)
    for _ in range(_TRIES if telling else 1):
        try:
            state = _state(known, view, even_layout(known.slots, rng), rng)
        except Contradiction:
            raise InvalidInput(_MISMATCH) from None
        state = imagined(state, view.seat, known.events)
        fits_choice = view.phase is not bs.Phase.CHOICE or _core.choosers(state) == view.to_act
        if fits_choice and bs.view_for(state, view.seat) == view:
            return state
    if telling:
        problem = (
            f"none of {_TRIES} sampled states gave this view: it tells of hidden cards, or of a "
            "memory that `imagine` does not supply"
        )
        raise PluginError(" + ".join(rule.name for rule in telling), None, problem)
    raise InvalidInput(_MISMATCH)


def quick_sample(known: Knowledge, view: View[int | None], rng: random.Random) -> State:
    """Return a rough state to ask the rules about.

    Unlike `sample` it refuses no rule, so the state may lack a rule's memory.
    """
    state = _state(known, view, any_layout(known.slots, rng), rng)
    try:
        return imagined(state, view.seat, known.events)
    except PluginError:  # The bot may have been handed views but no events.
        return state


def state_at_sight(view: View[int | None]) -> State:
    """Return a rough state from the view alone. The same view always gives the same state."""
    known = Knowledge(view)
    known.reconcile(view)
    return quick_sample(known, view, random.Random(0))


def _state(
    known: Knowledge, view: View[int | None], layout: list[list[int]], rng: random.Random
) -> State:
    places = [[known.slots.deck[number] for number in row] for row in layout]
    return State(
        rules=view.rules,
        players=view.players,
        dealer=known.dealer,
        hands=tuple(map(_core.in_order, places[:STOCK])),
        stock=tuple(places[STOCK]),
        pile=tuple(places[PILE]),
        discards=tuple(places[DISCARDS]),
        to_beat=view.to_beat,
        claimant=view.claimant,
        passes=view.passes,
        on_turn=view.on_turn,
        turn_number=view.turn_number,
        deal_number=view.deal_number,
        turn_in_deal=view.turn_in_deal,
        phase=view.phase,
        to_act=view.to_act,
        finished=view.finished,
        outcome=view.outcome,
        eliminated=view.eliminated,
        interrupted=view.interrupted,
        pause=view._pause,  # noqa: SLF001
        memories=view.memories,
        seed=rng.getrandbits(128),
    )
