"""One game of the environment: whom to ask, what each seat remembers, and the rewards."""

from collections.abc import Mapping, Sequence

from bluffstopp import Action, Event, Rules, State, legal_actions, view_for
from bluffstopp._core import plugins_with
from bluffstopp.codec import Record
from bluffstopp.table._game_log import GameLog
from bluffstopp.table._offers import OffersSeen, asking_order

from ._memory import Memory


class Episode:
    """A game in progress. It asks the seats in the order that a `Table` does.

    Attributes:
        asked: The seat that is asked now, or `None` if the game is over.
    """

    def __init__(self, players: int, rules: Rules, seed: int) -> None:
        start = Record(players, rules, seed)
        self.log = GameLog(start)
        self.seed = start.seed
        self._open_steps = 0
        self._memories = [Memory(seat, players) for seat in range(players)]
        self._remembered = [0] * players  # How many of its events each seat's memory has had.
        self._offers: list[OffersSeen] = []
        self._may_interject: list[int] = []
        if plugins_with(rules, "anytime_actions"):
            views = [view_for(self.log.state, seat) for seat in range(players)]
            self._offers = [OffersSeen(view.anytime_actions) for view in views]
            self._hear(0, self.log.seen)
        self.asked = self._next_to_ask()

    @property
    def is_asked_out_of_turn(self) -> bool:
        return self.asked not in self.log.state.to_act

    def step(self, action: Action) -> None:
        news = self.log.commit(action.seat, action, self.log.state.turn_number)
        self._open_steps += bool(news[None])
        if self._offers:
            self._hear(action.seat, news)
        self.asked = self._next_to_ask()

    def decline(self) -> None:
        self.asked = self._next_to_ask()

    def has_reached(self, max_steps: int) -> bool:
        secret_steps = len(self.log.actions) - self._open_steps
        return self._open_steps >= max_steps or secret_steps > max_steps

    def memory(self, seat: int) -> Memory:
        memory, seen = self._memories[seat], self.log.seen[seat]
        for event in seen[self._remembered[seat] :]:
            memory.observe(event)
        self._remembered[seat] = len(seen)
        return memory

    def _hear(self, actor: int, news: Mapping[int | None, Sequence[Event]]) -> None:
        for seat, offers in enumerate(self._offers):
            for event in news[seat]:
                offers.hear(event)
        self._may_interject = asking_order(self._may_interject, actor, len(self._offers), news)

    def _next_to_ask(self) -> int | None:
        state = self.log.state
        if not state.to_act:
            return None
        while self._may_interject and self.log.seat_in_mid_move() is None:
            seat = self._may_interject.pop(0)
            has_offer = seat not in state.to_act and bool(legal_actions(state, seat))
            if has_offer and self._offers[seat].has_new(view_for(state, seat)):
                return seat
        seat = state.to_act[0]
        if self._offers:
            self._offers[seat].has_new(view_for(state, seat))  # Its mask shows them.
        return seat


def reward(state: State, seat: int) -> float | None:
    """Return the seat's reward if the game stops here, or `None` if its place is still open."""
    outcome = state.outcome
    if outcome and not outcome.winners:
        return 0.0
    winners, places = (outcome.winners, outcome.places) if outcome else ((), _final_places(state))
    if outcome is None and seat not in (*places, *state.eliminated):
        return None
    best_first = [winners, *((placed,) for placed in places)]
    best_first.append(tuple(s for s in range(state.players) if s not in state.eliminated))
    best_first += [(eliminated,) for eliminated in reversed(state.eliminated)]
    ahead: set[int] = set()
    for equals in best_first:
        if seat in equals:
            break
        ahead.update(equals)
    place = (len(ahead) + len(ahead.union(equals)) - 1) / 2
    return 1 - 2 * place / (state.players - 1)


def _final_places(state: State) -> tuple[int, ...]:
    """Return the seats that have gone out, unless another deal may bring them back."""
    may_deal_again = state.deal_number > 1 or plugins_with(state.rules, "game_ending")
    return () if may_deal_again else state.finished
