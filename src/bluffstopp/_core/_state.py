"""A game at one moment."""

from typing import Protocol, TypeVar, final

import attrs

from ._added_fields import ADDED, has_added_fields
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
@has_added_fields
@attrs.frozen(slots=False, repr=False, kw_only=True)
class State:
    """The whole game, every secret included. Send players a `View`, never this.

    `new_game` and `apply` make states. They are hashable, picklable and equal by value, `events`
    aside. The `repr` shows no hidden card and no seed.

    Attributes:
        rules: The rules in force.
        players: The number of seats.
        dealer: The seat that dealt.
        hands: Each seat's cards, sorted.
        stock: The cards to draw from, top first.
        pile: The cards played, bottom first.
        discards: The cards that are out of play, oldest first.
        to_beat: The last claim, or the opening card. `None` on a free lead.
        claimant: Who claimed `to_beat`, if anybody did.
        passes: Passes in a row since the last play or free lead.
        on_turn: Whose turn it is. It stays on the claimant during a window.
        turn_number: How many turns have started.
        phase: What the game is waiting for.
        to_act: The seats that the game waits for, in order from the left of `on_turn`.
        finished: The seats that have gone out, in order.
        outcome: How the game ended, or `None` while it goes on.
        events: The events of the transition that made this state, unredacted.
        eliminated: The seats that a rule has taken out of the game, in order.
        interrupted: The phase that a choice holds up, or `None`.
    """

    rules: Rules
    players: int
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    pile: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    to_beat: Card | None = None
    claimant: int | None = None
    passes: int = 0
    on_turn: int
    turn_number: int = 0
    phase: Phase = Phase.TURN
    to_act: tuple[int, ...] = ()
    finished: tuple[int, ...] = ()
    outcome: Outcome | None = None
    events: tuple[Event, ...] = attrs.field(default=(), eq=False)
    _memories: tuple[object, ...] = ()
    _seed: int
    _draws: Draws = ()
    eliminated: tuple[int, ...] = attrs.field(default=(), metadata=ADDED)
    interrupted: Phase | None = attrs.field(default=None, metadata=ADDED)
    _pause: Pause | None = attrs.field(default=None, metadata=ADDED)
    # Whether a seat was eliminated in this window while nobody had answered, and nobody has since.
    _unanswered: bool = attrs.field(default=False, metadata=ADDED)

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that have neither gone out nor been eliminated, in rising order."""
        out = self.finished + self.eliminated
        return tuple([seat for seat in range(self.players) if seat not in out])

    def left_of(self, seat: int) -> int:
        """The next seat still in the game, to the left, where play usually goes."""
        return self._neighbour(seat, 1)

    def right_of(self, seat: int) -> int:
        """The next seat still in the game, to the right."""
        return self._neighbour(seat, -1)

    def memory(self, cls: type[T]) -> T | None:
        """The value of class `cls` that a plugin last stored with `Remember`, if any."""
        for value in self._memories:
            if type(value) is cls:
                return value
        return None

    def _snapshot(self) -> "State":
        """A copy that stays as it is, even if this is the state of a draft."""
        return state_over(self.__dict__.copy())

    def _neighbour(self, seat: int, step: int) -> int:
        other = (check_seat(seat, self.players) + step) % self.players
        while (other in self.finished or other in self.eliminated) and other != seat:
            other = (other + step) % self.players
        return other

    def __deepcopy__(self, _memo: object) -> "State":
        return self  # Nothing in it can change.

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(repr(self))  # Or a pretty printer would list the fields, secrets included.

    def __repr__(self) -> str:
        # No hand sizes: a rule may hide them.
        return (
            f"<State turn {self.turn_number}, {self.phase.value}, {self.players} players, "
            f"to_act={self.to_act}, to_beat={self.to_beat}, {self.rules!r}>"
        )


_new, _set_fields = object.__new__, vars(State)["__dict__"].__set__


def state_over(fields: dict[str, object]) -> State:
    """A state whose fields are this very dict."""
    state = _new(State)
    _set_fields(state, fields)
    return state


def check_state(state: State) -> State:
    if type(state) is not State:
        raise InvalidInput(f"expected a State, from new_game or apply, not {quote(state)}")
    return state


def with_memory(memories: tuple[object, ...], value: object) -> tuple[object, ...]:
    """`value` in place of the last of its class. The order depends on the classes alone."""
    for place, old in enumerate(memories):
        if type(old) is type(value):
            return (*memories[:place], value, *memories[place + 1 :])
    return tuple(sorted((*memories, value), key=lambda memory: repr(type(memory))))


def private_fields(value: object) -> dict[str, object]:
    """The fields of a state or a view that have no public name, as its constructor takes them."""
    cls: type = type(value)
    private = [field for field in attrs.fields(cls) if field.name != field.alias]
    return {field.alias: getattr(value, field.name) for field in private}


def memories_of(state: State) -> tuple[object, ...]:
    return state._memories
