"""The mutable copy of a state on which the engine works out the result of one action.

A `Draft` moves cards, records events and carries out plugins' effects. `_engine` decides when.

`Draft.state` is a frozen `State` that shares its `__dict__` with the draft. So it shows each change
at once, and at the end it is the result. That makes a step about 8% faster than building a new
state for every question. But until the action is finished, `draft.state` must not be kept, hashed
or handed to a plugin. Plugins get a copy, from `_snapshot()`.
"""

import functools
from collections.abc import Callable, Sequence

from . import _values
from ._actions import Action
from ._cards import Card, in_order
from ._chance import Chance, Draws, shuffle
from ._effects import Effect, Eliminate, Emit, EndTurn, Forget, Move, NewDeal, Penalize, Remember
from ._errors import PluginError
from ._events import Drew, Eliminated, Event, Moved, PileTaken, StockRefilled
from ._hooks._answer_checks import BadAnswer, check_effects
from ._rules import Rules
from ._state import State, state_sharing, with_memory
from ._values import (
    AT_END,
    AT_TURN,
    AT_WINDOW,
    CHOICE,
    WINDOW,
    Hand,
    Pause,
    TakePile,
    TurnResult,
    Zone,
)

MAX_EVENTS = 10_000
_ENDLESS = f"it reacts without end: one action caused over {MAX_EVENTS} events"
_STILL_OPEN = (
    "a card that is open to challenge cannot move; to act on a play that stands, "
    "use the hook turn_ending and test `result.stood`"
)


class Draft:
    # The `__dict__` holds exactly the fields of `State`; the slots are the draft's own.
    __slots__ = (
        "__dict__",
        "bluff",
        "challenger",
        "hooks",
        "laid",
        "next_dealer",
        "reacted",
        "reactors",
        "state",
        "step",
    )

    rules: Rules
    players: int
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    pile: tuple[Card, ...]
    discards: tuple[Card, ...]
    to_beat: Card | None
    claimant: int | None
    passes: int
    on_turn: int
    turn_number: int
    deal_number: int
    turn_in_deal: int
    phase: _values.Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: _values.Outcome | None
    events: tuple[Event, ...]
    _memories: tuple[object, ...]
    _seed: int
    _draws: Draws
    eliminated: tuple[int, ...]
    interrupted: _values.Phase | None
    _pause: Pause | None
    _unanswered: bool
    _from_format_1: bool

    bluff: bool  # Set only once `challenger` is.
    next_dealer: int | None  # Set only before the hooks that may return a `NewDeal`.

    def __init__(self, state: State) -> None:
        self.__dict__ = fields = {**state.__dict__}  # Faster to use than a dict from copy().
        self.events = ()
        self.hooks = hooks = state.rules._hooks
        self.reactors = hooks.react
        self.reacted = 0  # How many of the events the plugins have reacted to.
        self.step = AT_WINDOW if state.phase is WINDOW else AT_TURN
        self.challenger: int | None = None
        self.laid = 1  # How many cards lay under the claim when its window closed.
        self.state = state_sharing(fields)

    def pause(self, choosers: tuple[int, ...]) -> None:
        """Enter `Phase.CHOICE`, so that the game waits until the `choosers` have acted."""
        bluff = self.challenger is not None and self.bluff
        self._pause = Pause(self.step, self.to_act, self.challenger, bluff, self.laid)
        self.interrupted, self.phase, self.to_act = self.phase, CHOICE, choosers

    def resume(self) -> None:
        """Return to the interrupted phase, if the game is paused for a choice."""
        if pause := self._pause:
            assert self.interrupted is not None
            self.phase = self.interrupted
            self.to_act, self.step = pause.to_act, pause.step
            self.challenger, self.bluff = pause.challenger, pause.bluff
            self.laid = pause.laid
            self.interrupted = self._pause = None

    def close_window(self) -> None:
        """Stop waiting for answers, and count the open cards before any rule can move them."""
        if self.hooks.taking_result:
            self.laid = self.rules.open_cards(self.state)
        self.to_act, self.step = (), AT_END

    def turn_result(self) -> TurnResult:
        if self.phase is not WINDOW:
            return TurnResult(self.on_turn, None, 0, None, None)
        loser = None
        if self.challenger is not None:
            loser = self.on_turn if self.bluff else self.challenger
        return TurnResult(self.on_turn, self.to_beat, self.laid, self.challenger, loser)

    def emit(self, event: Event) -> None:
        self.events += (event,)
        if self.reactors:
            self.let_react()

    def let_react(self) -> None:
        """Call each plugin's `react` for every event that it has not been called for yet."""
        while self.reactors and self.reacted < len(self.events):
            event = self.events[self.reacted]
            self.reacted += 1
            for name, react in self.reactors:
                self.consult(name, "react", react, event)

    def perform(self, name: str, action: Action) -> None:
        perform = dict(self.hooks.perform).get(name)
        if perform is None:
            raise PluginError(name, "perform", "it offers an action but lacks this hook")
        self.consult(name, "perform", perform, action)
        self.let_react()

    def set_hand(self, seat: int, cards: tuple[Card, ...]) -> None:
        hands = list(self.hands)
        hands[seat] = cards
        self.hands = tuple(hands)

    def penalize(self, seat: int, offence: _values.Offence, default: _values.Penalty) -> None:
        """Impose the penalty. Plugins do not react to its events until `let_react` is called."""
        if seat in self.eliminated:
            return
        # Not `rules.penalty_for`, whose check of the seat slows every challenge.
        penalty = self.hooks.ask.penalty_for(self.state, seat, offence, default) or default
        if isinstance(penalty, TakePile):
            if cards := self._lift_pile():
                self.events += (PileTaken(seat, len(cards), cards),)
        elif cards := self._draw(penalty.count):
            self.events += (Drew(seat, len(cards), cards),)
        if cards:
            self.set_hand(seat, in_order(self.hands[seat] + cards))

    def _count_under_open_cards(self, state: State) -> int:
        """Return how many cards of the pile can move. `state` says how many are open."""
        if self.step is AT_WINDOW:
            return len(self.pile) - self.rules.open_cards(state)
        return len(self.pile)

    def _lift_pile(self) -> tuple[Card, ...]:
        """Remove and return the pile, except the cards that are open to challenge."""
        cut = self._count_under_open_cards(self.state)
        cards, self.pile = self.pile[:cut], self.pile[cut:]
        return cards

    def _draw(self, count: int) -> tuple[Card, ...]:
        if count > len(self.stock) and (refill := self._lift_pile()):
            refill, self._draws = shuffle(refill, self._seed, self._draws)
            self.stock += refill
            self.events += (StockRefilled(len(refill)),)
        cards, self.stock = self.stock[:count], self.stock[count:]
        return cards

    def consult(
        self, name: str, hook: str, ask: Callable[..., Sequence[Effect] | None], *about: object
    ) -> None:
        """Ask one plugin's hook, and carry out the effects that it answers with."""
        chance = Chance(self._seed, name, self._draws)
        before = self.state._snapshot()
        effects = ask(before, *about, chance)
        self._draws = chance._draws
        if not effects:
            return
        try:
            check_effects(self.rules, name, effects, is_guess=hook == "imagine")
            trace = self.hooks.trace_effect
            for effect in effects:
                if hook == "game_ending" and isinstance(effect, Eliminate):
                    # The deal is over, so a rule may also eliminate a seat that went out in it.
                    self.finished = tuple(seat for seat in self.finished if seat != effect.seat)
                if trace:
                    trace(effect, self.state, functools.partial(self._carry_out, effect, before))
                else:
                    self._carry_out(effect, before)
                if len(self.events) > MAX_EVENTS:
                    raise BadAnswer(_ENDLESS)
        except BadAnswer as error:
            raise PluginError(name, hook, str(error)) from None

    def _carry_out(self, effect: Effect, before: State) -> None:
        if isinstance(effect, Remember):
            self._memories = with_memory(self._memories, effect.value)
        elif isinstance(effect, Emit):
            self.events += (effect.event,)
        elif isinstance(effect, Penalize):
            self.penalize(effect.seat, effect.offence, effect.default)
        elif isinstance(effect, Move):
            self._move(effect, before)
        elif isinstance(effect, Forget):
            self._memories = tuple(m for m in self._memories if type(m) is not effect.cls)
        elif isinstance(effect, Eliminate):
            self._eliminate(effect.seat)
        elif isinstance(effect, EndTurn) and self.step is AT_TURN:
            self.step, self.to_act = AT_END, ()
            self.passes += 1
        elif isinstance(effect, NewDeal) and self.next_dealer is None:
            self.next_dealer = effect.dealer

    def _eliminate(self, seat: int) -> None:
        if self.outcome or seat not in self.state.still_in:
            return
        if self.step is AT_WINDOW and self.to_act:
            self._unanswered |= self.to_act == self.rules.challengers(self.state)
        if seat in self._passers():
            self.passes -= 1
        self.eliminated += (seat,)
        self.events += (Eliminated(seat, len(self.hands[seat])),)
        self.discards += self.hands[seat]
        self.set_hand(seat, ())
        self.to_act = tuple(other for other in self.to_act if other != seat)
        ends_turn = seat == self.on_turn or len(self.state.still_in) < 2
        if ends_turn and self.step is AT_WINDOW:
            self.close_window()
        elif ends_turn and self.step is AT_TURN:
            self.step, self.to_act = AT_END, ()

    def _passers(self) -> list[int]:
        """Return the seats whose passes `passes` counts.

        A state does not record them, so they are inferred from the order of play.
        """
        if not self.passes:
            return []
        order, seat = [], self.rules.next_seat(self.state, self.on_turn)
        while seat not in order:
            order.append(seat)
            seat = self.rules.next_seat(self.state, seat)
        if self.step is AT_TURN and self.on_turn in order:
            order.remove(self.on_turn)
        return order[-self.passes :]

    def _move(self, move: Move, before: State) -> None:
        # Cards that join the pile go under the open cards, counted as they were `before` the hook's
        # effects. So a rule that adds to the open play can `Move` and `Remember` in either order.
        joins_pile = move.target is Zone.PILE and move.source is not Zone.PILE
        state = before if joins_pile else self.state
        cut = self._count_under_open_cards(state)
        self.pile, open_cards = self.pile[:cut], self.pile[cut:]
        left = list(self._top_first(move.source))
        for card in move.cards:
            if card in left:
                left.remove(card)
            elif move.source is Zone.PILE and card in open_cards:
                raise BadAnswer(_STILL_OPEN)
            else:
                raise BadAnswer(f"it moved a card that is not in {move.source}")
        self._put(move.source, tuple(left))
        cards = move.cards if move.target is Zone.STOCK else move.cards[::-1]
        self._put(move.target, cards + self._top_first(move.target))
        self.pile += open_cards
        if move.face and move.cards:
            self.events += (Moved(move.source, move.target, len(cards), move.face, move.cards),)

    def _top_first(self, place: Hand | Zone) -> tuple[Card, ...]:
        if isinstance(place, Hand):
            return self.hands[place.seat]
        if place is Zone.STOCK:
            return self.stock
        return (self.pile if place is Zone.PILE else self.discards)[::-1]

    def _put(self, place: Hand | Zone, top_first: tuple[Card, ...]) -> None:
        if isinstance(place, Hand):
            self.set_hand(place.seat, in_order(top_first))
        elif place is Zone.STOCK:
            self.stock = top_first
        elif place is Zone.PILE:
            self.pile = top_first[::-1]
        else:
            self.discards = top_first[::-1]
