"""A game at one moment."""

import operator
from typing import Protocol, TypeVar, final

import attrs

from ._cards import Card
from ._chance import Draws
from ._checks import check_seat
from ._errors import InvalidInput, quote
from ._events import Event
from ._rules import Rules
from ._values import Outcome, Pause, Phase

T = TypeVar("T")


class Printer(Protocol):
    """What IPython and Hypothesis hand to `_repr_pretty_`."""

    def text(self, text: str, /) -> None: ...


# Without slots, because `Draft` works on a state's `__dict__`.
@final
@attrs.frozen(slots=False, repr=False, kw_only=True, eq=False)
class State:
    """The whole game at one moment, including every secret.

    Never send a state to a player: send a [`View`][bluffstopp.View].

    [`new_game`][bluffstopp.new_game] and [`apply`][bluffstopp.apply] make states. They are
    immutable, hashable and picklable, and compare by value, ignoring `events`. The `repr` shows no
    hidden card and no seed.

    Attributes:
        rules: The rules in force.
        players: The number of seats.
        dealer: The seat that dealt this deal.
        hands: Each seat's cards, sorted.
        stock: The cards to draw from, top first.
        pile: The cards played, bottom first.
        discards: The cards that are out of play, oldest first.
        to_beat: The last claim, or the opening card. `None` on a free lead.
        claimant: Who claimed `to_beat`, if anybody did.
        passes: Passes in a row since the last play or free lead.
        on_turn: Whose turn it is. It stays on the claimant during a window.
        turn_number: How many turns have started in the whole game.
        deal_number: Which deal this is, counted from 1.
        turn_in_deal: How many turns have started in this deal. It is 0 while the cards are dealt.
        phase: What the game is waiting for.
        to_act: The seats that the game waits for, in order from the left of `on_turn`.
        finished: The seats that have gone out in this deal, in order.
        outcome: How the game ended, or `None` while it goes on.
        events: The unredacted events of the deal or the action that led to this state.
        eliminated: The seats that a rule has taken out of the game, in order.
        interrupted: In `Phase.CHOICE`, the phase that the choice interrupted. Otherwise `None`.

    Examples:
        >>> from bluffstopp import new_game
        >>> state = new_game(3, seed=1)
        >>> state.phase, state.to_act, len(state.stock)
        (<Phase.TURN: 'turn'>, (0,), 30)
        >>> state.still_in, state.left_of(0), state.right_of(0)
        ((0, 1, 2), 1, 2)
    """

    rules: Rules
    players: int
    dealer: int
    # Printers such as rich list the fields themselves, and skip only those with `repr=False`.
    hands: tuple[tuple[Card, ...], ...] = attrs.field(repr=False)
    stock: tuple[Card, ...] = attrs.field(repr=False)
    pile: tuple[Card, ...] = attrs.field(default=(), repr=False)
    discards: tuple[Card, ...] = attrs.field(default=(), repr=False)
    to_beat: Card | None = None
    claimant: int | None = None
    passes: int = 0
    on_turn: int
    turn_number: int = 0
    deal_number: int = 1
    turn_in_deal: int = 0
    phase: Phase = Phase.TURN
    to_act: tuple[int, ...] = ()
    finished: tuple[int, ...] = ()
    outcome: Outcome | None = None
    events: tuple[Event, ...] = attrs.field(default=(), eq=False, repr=False)
    _memories: tuple[object, ...] = attrs.field(default=(), repr=False)
    _seed: int = attrs.field(repr=False)
    _draws: Draws = attrs.field(default=(), repr=False)
    eliminated: tuple[int, ...] = ()
    interrupted: Phase | None = None
    _pause: Pause | None = None
    # True if a seat was eliminated in this window and nobody has answered the play yet. If no seat
    # is left to answer, the engine then asks `challengers` again.
    _unanswered: bool = False
    # True for a game that was first saved in format 1. It must go on as it would have then, so
    # above all it keeps its claims as they were named.
    _from_format_1: bool = False

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that have neither gone out nor been eliminated, in rising order."""
        out = self.finished + self.eliminated
        return tuple([seat for seat in range(self.players) if seat not in out])

    def left_of(self, seat: int) -> int:
        """Return the nearest seat to the left of `seat` that is still in the game.

        Left is the next higher number, round the table, and is where play usually goes. A rule can
        change the order of play: [`Rules.next_seat`][bluffstopp.Rules.next_seat] follows that.

        Raises:
            InvalidInput: There is no such seat.
        """
        return self._neighbour(seat, 1)

    def right_of(self, seat: int) -> int:
        """Return the nearest seat to the right of `seat` that is still in the game.

        Raises:
            InvalidInput: There is no such seat.
        """
        return self._neighbour(seat, -1)

    def memory(self, cls: type[T]) -> T | None:
        """Return the memory of class `cls`, or `None` if there is none.

        A rule stores a memory with [`Remember`][bluffstopp.Remember]. The class must match exactly.
        """
        for memory in self._memories:  # Not `of_class`: rules ask this many times in each step.
            if type(memory) is cls:
                return memory
        return None

    def _snapshot(self) -> "State":
        """Return a copy that does not change, even if this state belongs to a `Draft`."""
        return state_sharing(self.__dict__.copy())

    def _neighbour(self, seat: int, step: int) -> int:
        if type(seat) is not int or not 0 <= seat < self.players:  # Saves a call at every turn.
            seat = check_seat(seat, self.players)
        other = (seat + step) % self.players
        while (other in self.finished or other in self.eliminated) and other != seat:
            other = (other + step) % self.players
        return other

    # pytest lists the fields that differ, secrets included, unless the class has its own `__eq__`.
    def __eq__(self, other: object) -> bool:
        return _compared(self) == _compared(other) if type(other) is State else NotImplemented

    def __hash__(self) -> int:
        return hash(_compared(self))

    def __deepcopy__(self, _memo: object) -> "State":
        return self  # Nothing in it can change.

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        # Without this method, a pretty printer would list the fields, secrets included.
        printer.text(repr(self))

    def __repr__(self) -> str:
        # No hand sizes: a rule may hide them.
        return (
            f"<State turn {self.turn_number}, {self.phase.value}, {self.players} players, "
            f"to_act={self.to_act}, to_beat={self.to_beat}, {self.rules!r}>"
        )


_compared = operator.attrgetter(*(f.name for f in attrs.fields(State) if f.name != "events"))
_new, _set_fields = object.__new__, vars(State)["__dict__"].__set__


def state_sharing(fields: dict[str, object]) -> State:
    """Return a state that uses `fields` as its `__dict__`, without copying it."""
    state = _new(State)
    _set_fields(state, fields)
    return state


def check_state(state: State) -> State:
    if type(state) is not State:
        raise InvalidInput(f"expected a State, from new_game or apply, not {quote(state)}")
    return state


def of_class(values: tuple[object, ...], cls: type[T]) -> T | None:
    for value in values:
        if type(value) is cls:
            return value
    return None


def with_memory(memories: tuple[object, ...], value: object) -> tuple[object, ...]:
    """Return `memories` with `value` in place of any other of its class.

    They are sorted by class, so that states compare equal whichever memory was stored first.
    """
    for place, old in enumerate(memories):
        if type(old) is type(value):
            return (*memories[:place], value, *memories[place + 1 :])
    return tuple(sorted((*memories, value), key=lambda memory: repr(type(memory))))


def private_fields(value: object) -> dict[str, object]:
    """Return the private fields of a state or a view, as keyword arguments for its constructor."""
    cls: type = type(value)
    private = [field for field in attrs.fields(cls) if field.name != field.alias]
    return {field.alias: getattr(value, field.name) for field in private}


def memories_of(state: State) -> tuple[object, ...]:
    return state._memories
