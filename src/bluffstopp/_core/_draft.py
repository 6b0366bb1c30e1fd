"""The private, mutable copy of a state in which one transition is worked out.

It moves cards, raises events and carries out plugins' effects. `_engine` decides what happens.

`Draft.state` is a frozen `State` that changes. It has the same `__dict__` as its draft, so it shows
each change at once, and in the end it is the transition's result. That makes a step about 8%
faster than building a new state for every question. The price is one rule: until the transition
ends, `draft.state` must not be kept, hashed or handed to a plugin. Plugins get `_snapshot()`.
"""

from collections.abc import Callable, Sequence

from ._actions import Action
from ._cards import Card, in_order
from ._chance import Chance, Draws, shuffle
from ._effects import Effect, Emit, Hand, Move, Penalize, Remember, Zone
from ._errors import PluginError
from ._events import Drew, Event, PileTaken, StockRefilled
from ._rules import Rules
from ._state import State, state_over, with_memory
from ._values import WINDOW, Offence, Outcome, Penalty, Phase, TakePile

MAX_EVENTS = 10_000


class Draft:
    # The `__dict__` holds exactly the fields of `State`; the slots are the draft's own.
    __slots__ = ("__dict__", "answered", "is_open", "reactors", "state")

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
    phase: Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: Outcome | None
    events: tuple[Event, ...]
    _memories: tuple[object, ...]
    _seed: int
    _draws: Draws

    def __init__(self, state: State) -> None:
        self.__dict__ = fields = {**state.__dict__}
        self.events = ()
        self.reactors = state.rules._hooks.react
        self.answered = 0  # How many of the events the plugins have reacted to.
        self.is_open = state.phase is WINDOW  # Whether the top of the pile can be challenged.
        self.state = state_over(fields)

    def emit(self, event: Event) -> None:
        self.events += (event,)
        if self.reactors:
            self.let_react()

    def let_react(self) -> None:
        """Let the plugins react to every event that is not yet answered."""
        while self.reactors and self.answered < len(self.events):
            event = self.events[self.answered]
            self.answered += 1
            for name, react in self.reactors:
                self._consult(name, "react", react, event)

    def perform(self, name: str, action: Action) -> None:
        perform = dict(self.rules._hooks.perform).get(name)
        if perform is None:
            raise PluginError(name, "perform", "it offers an action but lacks this hook")
        self._consult(name, "perform", perform, action)
        self.let_react()

    def set_hand(self, seat: int, cards: tuple[Card, ...]) -> None:
        hands = list(self.hands)
        hands[seat] = cards
        self.hands = tuple(hands)

    def penalize(self, seat: int, offence: Offence, default: Penalty) -> None:
        """Impose the penalty. Its events wait for `let_react`."""
        penalty = self.rules.penalty_for(self.state, seat, offence, default)
        if isinstance(penalty, TakePile):
            if cards := self._lift_pile():
                self.events += (PileTaken(seat, len(cards), cards),)
        elif cards := self._draw(penalty.count):
            self.events += (Drew(seat, len(cards), cards),)
        self.set_hand(seat, in_order(self.hands[seat] + cards))

    def _lift_pile(self) -> tuple[Card, ...]:
        """Take away the pile, less a card that is open to challenge."""
        cut = len(self.pile) - self.is_open
        cards, self.pile = self.pile[:cut], self.pile[cut:]
        return cards

    def _draw(self, count: int) -> tuple[Card, ...]:
        if count > len(self.stock) and (refill := self._lift_pile()):
            refill, self._draws = shuffle(refill, self._seed, self._draws)
            self.stock += refill
            self.events += (StockRefilled(len(refill)),)
        cards, self.stock = self.stock[:count], self.stock[count:]
        return cards

    def _consult(
        self, name: str, hook: str, ask: Callable[..., Sequence[Effect] | None], cause: object
    ) -> None:
        chance = Chance(self._seed, name, self._draws)
        effects = ask(self.state._snapshot(), cause, chance)
        self._draws = chance._draws
        for effect in effects or ():
            if isinstance(effect, Remember):
                self._memories = with_memory(self._memories, effect.value)
            elif isinstance(effect, Emit):
                self.events += (effect.event,)
            elif isinstance(effect, Penalize):
                self.penalize(effect.seat, effect.offence, effect.default)
            elif problem := self._move(effect):
                raise PluginError(name, hook, problem)
            if len(self.events) > MAX_EVENTS:
                problem = f"it reacts without end: one action caused over {MAX_EVENTS} events"
                raise PluginError(name, hook, problem)

    def _move(self, move: Move) -> str | None:
        """Carry out the move, or say what is wrong with it."""
        under_challenge = self.pile[-1:] if self.is_open else ()
        self.pile = self._lift_pile()
        left = list(self._top_first(move.source))
        for card in move.cards:
            if card in left:
                left.remove(card)
            elif move.source is Zone.PILE and card in under_challenge:
                return "a card that is open to challenge cannot move"
            else:
                return f"it moved a card that is not in {move.source}"
        self._put(move.source, tuple(left))
        cards = move.cards if move.target is Zone.STOCK else move.cards[::-1]
        self._put(move.target, cards + self._top_first(move.target))
        self.pile += under_challenge
        return None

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
