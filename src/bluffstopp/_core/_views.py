"""What one seat may know of a state."""

from collections.abc import Sequence
from typing import TypeVar, final

import attrs

from ._actions import Action, Play
from ._added_fields import ADDED, has_added_fields
from ._cards import Card, height
from ._checks import check_seat
from ._legal import NO_ACTIONS, actions_of, anytime_of
from ._rules import Rules
from ._state import State, check_state, pick
from ._values import Outcome, Pause, Phase

T = TypeVar("T")


@final
@has_added_fields
@attrs.frozen(kw_only=True, repr=False)
class View:
    """All that one seat may know of the game now: what a player may be sent.

    `view_for` makes views. They are hashable and equal by value, and no reference leads from one
    to the state.

    Attributes:
        seat: Whose view this is; `None` for a spectator.
        hand: The seat's own cards, sorted.
        hand_sizes: How many cards each seat seems to hold.
        stock_size: The number of cards in the stock.
        pile_size: The number of cards in the pile.
        to_beat: The last claim, or the opening card. `None` on a free lead.
        claimant: Who claimed `to_beat`, if anybody did.
        passes: Passes in a row since the last play or free lead.
        on_turn: Whose turn it is. It stays on the claimant during a window.
        turn_number: How many turns have started.
        phase: What the game is waiting for.
        to_act: The seats that the game waits for.
        finished: The seats that have gone out, in order.
        outcome: How the game ended, or `None` while it goes on.
        rules: The rules in force.
        notes: The plugins' notes for this seat.
        claims: What this seat may claim now; nothing unless it is to play.
        legal_actions: What this seat may do now.
        eliminated: The seats that a rule has taken out of the game, in order.
        interrupted: The phase that a choice holds up, or `None`.
        memories: The memories of the rules that have `has_secrets = False`.
    """

    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_size: int
    to_beat: Card | None
    claimant: int | None
    passes: int
    on_turn: int
    turn_number: int
    phase: Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: Outcome | None
    rules: Rules
    notes: tuple[object, ...]
    claims: tuple[Card, ...]
    legal_actions: Sequence[Action]
    eliminated: tuple[int, ...] = attrs.field(default=(), metadata=ADDED)
    interrupted: Phase | None = attrs.field(default=None, metadata=ADDED)
    memories: tuple[object, ...] = attrs.field(default=(), metadata=ADDED)
    _pause: Pause | None = attrs.field(default=None, metadata=ADDED, repr=False)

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
        """The last of the `legal_actions`: those that the game does not wait for."""
        return anytime_of(self.legal_actions)

    def memory(self, cls: type[T]) -> T | None:
        """The memory of class `cls`, if it is among the `memories`."""
        return pick(self.memories, cls)

    def note(self, cls: type[T]) -> T | None:
        """The note of class `cls` that a plugin gave this seat, if any."""
        return pick(self.notes, cls)

    def true_plays(self) -> list[Play]:
        """Return a truthful play for each card of the hand that has one now, lowest card first.

        A card claims itself where it can. Otherwise, as with a joker, it gets the lowest claim
        that it makes true.
        """
        claims, is_truthful = sorted(self.claims, key=height), self.rules.is_truthful
        plays = []
        for card in sorted(dict.fromkeys(self.hand), key=height):
            own = [card] if card in claims else []
            if claim := next((claim for claim in own + claims if is_truthful(card, claim)), None):
                assert self.seat is not None  # A spectator has no hand.
                plays.append(Play(self.seat, card, claim))
        return plays


def view_for(state: State, seat: int | None) -> View:
    """All that `seat` may know of `state`. A `seat` of `None` is a spectator.

    Raises:
        InvalidInput: There is no such seat.
    """
    check_state(state)
    legal = NO_ACTIONS if seat is None else actions_of(state, check_seat(seat, state.players))
    hooks, open_types = state.rules._hooks, state.rules._open_types
    size = hooks.ask.visible_hand_size
    return View(
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple([size(state, other, seat) for other in range(state.players)]),
        stock_size=len(state.stock),
        pile_size=len(state.pile),
        to_beat=state.to_beat,
        claimant=state.claimant,
        passes=state.passes,
        on_turn=state.on_turn,
        turn_number=state.turn_number,
        phase=state.phase,
        to_act=state.to_act,
        finished=state.finished,
        outcome=state.outcome,
        rules=state.rules,
        notes=tuple([note for _, ask in hooks.note if (note := ask(state, seat)) is not None]),
        claims=legal._claims,
        legal_actions=legal,
        eliminated=state.eliminated,
        interrupted=state.interrupted,
        memories=tuple([m for m in state._memories if type(m) in open_types]) if open_types else (),
        pause=state._pause,
    )


def pause_of(view: View) -> Pause | None:
    return view._pause
