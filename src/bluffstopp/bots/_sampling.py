"""Builds whole states from what one seat knows."""

import random

from bluffstopp import Card, InvalidInput, Phase, PluginError, State, View, view_for
from bluffstopp._core import check_seed, in_order
from bluffstopp.variants._internal import Laps

from ._knowledge import Knowledge, third_party
from ._layouts import any_layout, even_layout
from ._slots import DISCARDS, PILE, STOCK, Contradiction

_TRIES = 200
_MISMATCH = (
    "the events do not lead to this view: give all that the view's seat has seen, "
    "in order, from the deal to now"
)


def random_from(seed: int | None) -> random.Random:
    """A bot's own randomness, which has nothing to do with the game's."""
    return random.Random(None if seed is None else check_seed(seed))


def sample(known: Knowledge, view: View, rng: random.Random) -> State:
    """A state that gives `view` and fits all that is `known`."""
    if names := third_party(view.rules, "react", "perform"):
        raise PluginError(
            names[0],
            None,
            "no state can be sampled under it: with a `react` or `perform` hook it may have moved "
            "cards or remembered things that no event tells of",
        )
    if not known.is_for(view) or not known.agrees_with(view):
        raise InvalidInput(_MISMATCH)
    # These hooks can make a view depend on hidden cards, and only trying shows how.
    names = third_party(
        view.rules, "note", "visible_hand_size", "claims", "may_pass", "extra_actions"
    )
    for _ in range(_TRIES if names else 1):
        try:
            state = _state(known, view, even_layout(known.slots, rng), rng)
        except Contradiction:
            break
        if view_for(state, view.seat) == view:
            return state
    if names:
        problem = f"none of {_TRIES} sampled states gave this view: it tells of hidden cards"
        raise PluginError(" + ".join(names), None, problem)
    raise InvalidInput(_MISMATCH)


def stand_in(known: Knowledge, view: View, rng: random.Random) -> State:
    """A quick sample to ask the rules about. It lacks any third-party rule's memory."""
    return _state(known, view, any_layout(known.slots, rng), rng)


def _state(known: Knowledge, view: View, layout: list[list[int]], rng: random.Random) -> State:
    places = [[known.slots.deck[number] for number in row] for row in layout]
    memories = (_laps(known, view, places, rng),) if known.laps.rule else ()
    return State(
        rules=view.rules,
        players=view.players,
        dealer=known.dealer,
        hands=tuple(map(in_order, places[:STOCK])),
        stock=tuple(places[STOCK]),
        pile=tuple(places[PILE]),
        discards=tuple(places[DISCARDS]),
        to_beat=view.to_beat,
        claimant=view.claimant,
        passes=view.passes,
        on_turn=view.on_turn,
        turn_number=view.turn_number,
        phase=view.phase,
        to_act=view.to_act,
        finished=view.finished,
        outcome=view.outcome,
        memories=memories,
        seed=rng.getrandbits(128),
    )


def _laps(known: Knowledge, view: View, places: list[list[Card]], rng: random.Random) -> Laps:
    """Decide who hides a drop, at even odds before glimpses, and move those cards."""
    dropped: list[Card | None] = [None] * view.players
    for seat, hand in enumerate(places[:STOCK]):
        among = min(known.droppable(seat), len(hand))
        # A hand that is really empty would have gone out, unless its play is still open.
        can_spare = len(hand) > 1 or (view.phase is Phase.WINDOW and seat == view.on_turn)
        if seat == view.seat:
            dropped[seat] = known.laps.own
        elif among and can_spare and rng.random() < known.laps.chance(seat, 0.5):
            dropped[seat] = card = hand.pop(rng.randrange(among))
            places[DISCARDS].append(card)
    return Laps(tuple(dropped), tuple(seat in known.laps.suspects for seat in range(view.players)))
