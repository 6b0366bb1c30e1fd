"""Whether the parts of a loaded state or view fit together, so that play cannot trip on them."""

from collections.abc import Iterable, Sequence

from bluffstopp import Action, Phase, Play, State, View
from bluffstopp._core import (
    check_deck,
    check_number,
    check_players,
    check_seat,
    others_still_in,
    outcome_of,
    secrets_of,
)

from ._errors import DataError, reading

_MAX_COUNT = 2**53  # What JavaScript can count to.


def _require(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise DataError(cause, place)


def _check_seats(place: str, seats: Sequence[int | None], players: int) -> None:
    with reading(place):
        for seat in seats:
            if seat is not None:
                check_seat(seat, players, "a seat")
    _require(len(set(seats)) == len(seats), place, "a seat is listed twice")


def _check_counts(place: str, counts: Iterable[int]) -> None:
    with reading(place):
        for count in counts:
            check_number("a count", count, 0, _MAX_COUNT)


def _check_table(table: State | View, place_of_players: str) -> None:
    with reading(place_of_players):
        check_players(table.players, table.rules)
    players, phase, on_turn, finished = table.players, table.phase, table.on_turn, table.finished
    _check_seats("claimant", [table.claimant], players)
    _check_seats("on_turn", [on_turn], players)
    _check_seats("to_act", table.to_act, players)
    _check_seats("finished", finished, players)
    _check_counts("passes", [table.passes])
    _check_counts("turn_number", [table.turn_number])
    _require(table.claimant is None or table.to_beat, "to_beat", "a claimant needs a claim")
    if phase is Phase.OVER:
        _require(not table.to_act, "to_act", "nobody is to act when the game is over")
        ended = table.outcome == outcome_of(players, finished)
        _require(ended, "outcome", "it does not fit the seats that have finished")
        return
    _require(table.outcome is None, "outcome", "a game that goes on has no outcome")
    _require(len(finished) < players - 1, "finished", "a game that goes on needs two players")
    _require(on_turn not in finished, "on_turn", "this seat has gone out")
    if phase is Phase.TURN:
        _require(table.to_act == (on_turn,), "to_act", "in a turn, the seat on turn is to act")
        return
    _require(table.claimant == on_turn, "claimant", "in a window, the claimant is on turn")
    asked = tuple(s for s in others_still_in(players, on_turn, finished) if s in table.to_act)
    _require(
        asked and asked == table.to_act,
        "to_act",
        "in a window, other seats still in are to act, in order from the claimant's left",
    )


def check_state(state: State) -> None:
    _check_table(state, "hands")
    _check_seats("dealer", [state.dealer], state.players)
    *_, draws = secrets_of(state)
    _check_counts("draws", [count for _, count in draws])
    _require(len(dict(draws)) == len(draws), "draws", "a stream is listed twice")
    cards = [
        card for zone in (*state.hands, state.stock, state.pile, state.discards) for card in zone
    ]
    with reading():
        check_deck(cards, state.rules, "hands, stock, pile and discards")
    if state.phase is Phase.WINDOW:
        _require(state.pile, "pile", "in a window, the pile holds the card just played")
    if state.phase is Phase.TURN:
        _require(
            state.hands[state.on_turn], f"hands[{state.on_turn}]", "the seat on turn has no card"
        )


def check_view(view: View, actions: Sequence[Action]) -> None:
    _check_table(view, "hand_sizes")
    _check_seats("seat", [view.seat], view.players)
    _check_counts("hand_sizes", view.hand_sizes)
    _check_counts("stock_size", [view.stock_size])
    _check_counts("pile_size", [view.pile_size])
    acts = view.seat in view.to_act
    _require(view.seat is not None or not view.hand, "hand", "a spectator has no hand")
    _require(not view.claims or (acts and view.phase is Phase.TURN), "claims", "it is not to play")
    _require(bool(view.legal_actions) == acts, "actions", "a seat that is to act has an action")
    for index, action in enumerate(actions):
        _require(acts and action.seat == view.seat, f"actions[{index}]", "this seat cannot do that")
        _require(type(action) is not Play, f"actions[{index}]", "plays are given by the claims")
