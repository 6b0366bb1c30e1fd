"""The hooks of a rule plugin."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Final, Never, Protocol, TypeVar

import pluggy

from .._actions import Action
from .._cards import Card
from .._chance import Chance
from .._effects import Effect
from .._events import Event
from .._values import Offence, Penalty, Turn

if TYPE_CHECKING:
    from .._state import State

T = TypeVar("T")

PROJECT = "bluffstopp"
hookspec: Final = pluggy.HookspecMarker(PROJECT)

hookimpl: Final = pluggy.HookimplMarker(PROJECT)
"""Marks a method of a rule plugin or a frontend as a hook. It is pluggy's marker.

A question also takes `tryfirst=True`, `trylast=True` and `wrapper=True`.
"""


# The return types leave the arguments open, since a hook takes only those that it needs.
def _question(spec: Callable[..., T]) -> Callable[..., T | Generator[None, Never, T]]:
    return hookspec(spec, firstresult=True)


def _addition(spec: Callable[..., T]) -> Callable[..., T]:
    return hookspec(spec)


class RulePlugin(Protocol):
    """What `Rules` takes: an instance of a frozen attrs class with a class-level `name`.

    Its fields are its options and its `@hookimpl` methods are its rules. A class-level `types`
    lists its own actions, events, memories and notes. A class-level `reveals` lists the events
    and notes among them that show hidden cards on purpose.
    """

    @property
    def name(self) -> str:
        """The name that `load_rules` and saved games know the plugin by."""


class RuleHooks:
    """Every hook that a rule plugin can implement. A hook takes only the arguments it needs.

    A plugin need not subclass this. If it does, a type checker knows what each hook must answer.
    """

    __slots__ = ()

    @_question
    def deck(self) -> Iterable[Card] | None:
        """The cards of the game, in any order. Base: the 52."""

    @_question
    def hand_size(self, players: int) -> int | None:
        """How many cards each player is dealt. Base: 7."""

    @_question
    def has_opening_card(self) -> bool | None:
        """Whether a card is shown and laid on the pile after the deal. Base: yes."""

    @_question
    def first_turn(self, state: State) -> Turn | None:
        """The turn that follows the deal. Base: the next seat after the dealer."""

    @_question
    def claims(self, state: State) -> Iterable[Card] | None:
        """What the seat on turn may claim. A free lead must have a claim.

        Base: the deck's cards that beat `state.to_beat`, or on a free lead all but the joker.
        """

    @_question
    def may_pass(self, state: State) -> bool | None:
        """Whether the seat on turn may pass. Ignored when no claim is legal.

        Base: unless it is a free lead.
        """

    @_question
    def challengers(self, state: State) -> Iterable[int] | None:
        """Who is asked about the play just made. With nobody, the window closes at once.

        Base: everybody else. The claimant is never asked.
        """

    @_question
    def is_truthful(self, card: Card, claim: Card) -> bool | None:
        """The verdict of a challenge. Base: `card == claim`."""

    @_question
    def penalty_for(
        self, state: State, seat: int, offence: Offence, default: Penalty | None
    ) -> Penalty | None:
        """What `offence` costs `seat`.

        Base: the pile for a lost challenge; for any other offence `default`, from `Penalize`.
        """

    @_question
    def next_seat(self, state: State, seat: int) -> int | None:
        """Who comes after `seat` in the order of play. Base: the next one to the left."""

    @_question
    def next_turn(self, state: State) -> Turn | None:
        """The turn after a pass or an accepted play (`state.passes` is 0 after a play).

        Base: the next seat, with a free lead once all but the claimant have passed.
        """

    @_question
    def leader(self, state: State, challenged: int, challenger: int, bluff: bool) -> int | None:
        """Who has the free lead after a challenge. Base: whoever won it."""

    @_question
    def is_over(self, state: State) -> bool | None:
        """Whether the game ends, asked before each turn after the first.

        Base: once somebody has gone out. With one seat left the game ends whatever the answer.
        """

    @_question
    def visible_hand_size(self, state: State, seat: int, viewer: int | None) -> int | None:
        """How many cards `seat` seems to hold to `viewer` (`None`: a spectator).

        Base: as many as it holds.
        """

    @_question
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        """Words for one of the plugin's own actions, events or notes.

        `lang` is `"en"` or `"sv"`, and `names[seat]` is a player's name. An event comes as the
        reader sees it, so its hidden fields may be `None`.
        """

    @_addition
    def extra_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Further actions for a seat that is to act. They use up neither turn nor answer."""

    @_addition
    def perform(self, state: State, action: Action, chance: Chance) -> Iterable[Effect] | None:
        """The effects of an action that this plugin offered."""

    @_addition
    def react(self, state: State, event: Event, chance: Chance) -> Iterable[Effect] | None:
        """Effects in answer to an event, which comes whole, before the engine goes on."""

    @_addition
    def note(self, state: State, seat: int | None) -> object:
        """A frozen attrs value for the view of `seat` (`None`: a spectator), or `None`."""
