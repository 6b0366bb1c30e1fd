"""What one seat may know of a state."""

from collections.abc import Sequence
from typing import Generic, Self, final

import attrs
from typing_extensions import TypeVar

from ._actions import Action, Play
from ._cards import Card, height
from ._checks import check_seat
from ._claims import lowest_true_claims
from ._errors import InvalidInput, quote
from ._legal import NO_ACTIONS, actions_of, anytime_of
from ._rules import Rules
from ._state import State, check_state, of_class
from ._values import AT_WINDOW, WINDOW, Outcome, Pause, Phase

T = TypeVar("T")
Viewer = TypeVar("Viewer", bound=int | None, default=int, covariant=True)
SeatOrNone = TypeVar("SeatOrNone", bound=int | None)


@final
@attrs.frozen(kw_only=True, repr=False, slots=False)
class View(Generic[Viewer]):
    """Everything that one seat may know of the game now. It is safe to send to that player.

    [`view_for`][bluffstopp.view_for] makes views. They are immutable and hashable, compare by
    value, and hold no reference to the state.

    To a type checker, a plain `View` belongs to a player, so its `seat` is an `int`. A spectator's
    view is a `View[None]`, and `View[int | None]` accepts both.

    Attributes:
        seat: Whose view this is; `None` for a spectator.
        hand: The seat's own cards, sorted.
        hand_sizes: How many cards each seat seems to hold. A rule may hide the true number.
        stock_size: The number of cards in the stock.
        pile_size: The number of cards in the pile.
        to_beat: The last claim, or the opening card. `None` on a free lead.
        claimant: Who claimed `to_beat`, if anybody did.
        passes: Passes in a row since the last play or free lead.
        on_turn: Whose turn it is. It stays on the claimant during a window.
        turn_number: How many turns have started in the whole game.
        deal_number: Which deal this is, counted from 1.
        turn_in_deal: How many turns have started in this deal. It is 0 while the cards are dealt.
        phase: What the game is waiting for.
        to_act: The seats that the game waits for.
        finished: The seats that have gone out, in order.
        outcome: How the game ended, or `None` while it goes on.
        rules: The rules in force.
        notes: What the rules tell this seat through the hook [`note`][bluffstopp.RuleHooks.note].
        claims: The cards that this seat may claim now. It is empty unless the seat is to play.
        legal_actions: What this seat may do now, as from
            [`legal_actions`][bluffstopp.legal_actions].
        eliminated: The seats that a rule has taken out of the game, in order.
        interrupted: In `Phase.CHOICE`, the phase that the choice interrupted. Otherwise `None`.
        memories: The memories of the rules that have `has_secrets = False`.
        open_cards: How many cards lie under the claim, from the play until its window closes. It is
            1 at other times.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.testing import position
        >>> view = view_for(position(["3S KH", "2C"], to_beat="QH"), 0)
        >>> print(*view.claims)
        K♥ A♥
        >>> view.legal_actions
        <legal actions: 4 plays, Pass(seat=0)>
        >>> view.true_plays()
        [Play(seat=0, card=Card.parse('KH'), claim=Card.parse('KH'))]
    """

    seat: Viewer
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_size: int
    to_beat: Card | None
    claimant: int | None
    passes: int
    on_turn: int
    turn_number: int
    deal_number: int
    turn_in_deal: int
    phase: Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: Outcome | None
    rules: Rules
    notes: tuple[object, ...]
    claims: tuple[Card, ...]
    legal_actions: Sequence[Action]
    eliminated: tuple[int, ...] = ()
    interrupted: Phase | None = None
    memories: tuple[object, ...] = ()
    open_cards: int = 1
    _pause: Pause | None = attrs.field(default=None, repr=False)

    def __repr__(self) -> str:
        parts = [
            "a spectator" if self.seat is None else f"seat {self.seat}",
            f"turn {self.turn_number}",
            self.phase.value,
            f"to_act={self.to_act}",
            f"to_beat={self.to_beat}",
            f"hand={' '.join(map(str, self.hand)) or None}",
            f"hand_sizes={self.hand_sizes}",
            f"pile_size={self.pile_size}",
            *map(repr, filter(None, (self.outcome, *self.notes, *self.memories))),
        ]
        return f"<View of {', '.join(parts)}>"

    def __deepcopy__(self, _memo: object) -> Self:
        return self  # Nothing in it can change.

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.hand_sizes)

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that have neither gone out nor been eliminated, in rising order."""
        out = self.finished + self.eliminated
        return tuple([seat for seat in range(self.players) if seat not in out])

    @property
    def anytime_actions(self) -> tuple[Action, ...]:
        """The legal actions that the game does not wait for. They come last in `legal_actions`."""
        return anytime_of(self.legal_actions)

    def memory(self, cls: type[T]) -> T | None:
        """Return the memory of class `cls`, or `None` if it is not among the `memories`."""
        return of_class(self.memories, cls)

    def note(self, cls: type[T]) -> T | None:
        """Return the note of class `cls` that a rule gave this seat, or `None` if there is none."""
        return of_class(self.notes, cls)

    def true_plays(self) -> list[Play]:
        """Return the legal plays that are not bluffs: at most one for each card, lowest card first.

        Each card gets the lowest legal claim that it makes true. So where several cards make a
        claim true, the claim does not tell which of them was laid.
        """
        if self.seat is None or not self.claims:
            return []
        claims = lowest_true_claims(self.rules, self.claims)
        cards = sorted([card for card in dict.fromkeys(self.hand) if card in claims], key=height)
        return [Play(self.seat, card, claims[card]) for card in cards]


def view_for(state: State, seat: SeatOrNone) -> View[SeatOrNone]:
    """Return everything that one seat may know of a state.

    Args:
        state: The game as it stands, with every secret.
        seat: The viewer, or `None` for a spectator, who has no hand and no legal actions.

    Raises:
        InvalidInput: There is no such seat.
        PluginError: A rule plugin failed.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.testing import position
        >>> view = view_for(position(["3S KH", "2C"]), 1)
        >>> view.hand, view.hand_sizes
        ((Card.parse('2C'),), (2, 1))
    """
    check_state(state)
    viewer = None if seat is None else check_seat(seat, state.players)
    legal = NO_ACTIONS if viewer is None else actions_of(state, viewer)
    rules = state.rules
    pause = state._pause
    is_play_open = pause.step is AT_WINDOW if pause else state.phase is WINDOW
    # Setting the `__dict__` takes a third of the time of a frozen class's `__init__`.
    fields = {
        "seat": viewer,
        "hand": () if viewer is None else state.hands[viewer],
        "hand_sizes": _hand_sizes(state, viewer),
        "stock_size": len(state.stock),
        "pile_size": len(state.pile),
        "to_beat": state.to_beat,
        "claimant": state.claimant,
        "passes": state.passes,
        "on_turn": state.on_turn,
        "turn_number": state.turn_number,
        "deal_number": state.deal_number,
        "turn_in_deal": state.turn_in_deal,
        "phase": state.phase,
        "to_act": state.to_act,
        "finished": state.finished,
        "outcome": state.outcome,
        "rules": rules,
        "notes": _notes(state, viewer) if rules._hooks.note else (),
        "claims": legal._claims,
        "legal_actions": legal,
        "eliminated": state.eliminated,
        "interrupted": state.interrupted,
        "memories": _open_memories(state) if rules._public_memory_types else (),
        "open_cards": rules.open_cards(state) if is_play_open else 1,
        "_pause": pause,
    }
    view: View[SeatOrNone] = object.__new__(View)
    object.__setattr__(view, "__dict__", fields)
    return view


def _hand_sizes(state: State, viewer: int | None) -> tuple[int, ...]:
    size_of = state.rules._hooks.ask_without_copy.visible_hand_size
    return tuple([size_of(state, seat, viewer) for seat in range(state.players)])


def _notes(state: State, viewer: int | None) -> tuple[object, ...]:
    answers = [note(state, viewer) for _, note in state.rules._hooks.note]
    return tuple([answer for answer in answers if answer is not None])


def _open_memories(state: State) -> tuple[object, ...]:
    public = state.rules._public_memory_types
    return tuple([memory for memory in state._memories if type(memory) in public])


def check_view(view: View[Viewer]) -> View[Viewer]:
    if not isinstance(view, View):
        raise InvalidInput(f"expected a View, as from view_for, not {quote(view)}")
    return view
