"""The hooks of a rule plugin."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Final, Never, Protocol, TypeVar

import pluggy

from .._actions import Action
from .._cards import Card
from .._chance import Chance
from .._effects import Effect, SecretMoves
from .._events import Event, Moved
from .._values import Offence, Outcome, Penalty, Turn

if TYPE_CHECKING:
    from .._state import State

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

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


def added_later(spec: F) -> F:
    """Marks a hook that 0.1.0 lacked. A plugin may use its name for a field or a plain method."""
    spec.is_added = True  # type: ignore[attr-defined]
    return spec


class RulePlugin(Protocol):
    """What `Rules` takes: an instance of a frozen attrs class with a class-level `name`.

    Its fields are its options and its `@hookimpl` methods are its rules. A class-level `types`
    lists its own actions, events, memories and notes. A class-level `reveals` lists the events
    and notes among them that show hidden cards on purpose.

    A class-level `has_secrets = False` promises that the rule hides nothing. Its memories are
    then in every view, and bots can track cards and sample states under it.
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
        """Whether one card makes a claim true. Base: `card == claim`."""

    @added_later
    @_question
    def open_cards(self, state: State) -> int | None:
        """How many cards on top of the pile belong to the open play. Base: 1.

        None of them can move, and a challenge shows them all.
        """

    @added_later
    @_question
    def is_bluff(self, state: State) -> bool | None:
        """The verdict on the open play. Base: some open card is not truthful."""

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

    @added_later
    @_question
    def outcome(self, state: State) -> Outcome | None:
        """Who won, asked once, when the game ends.

        Base: the first seat to go out, or else the last one left.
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

    @added_later
    @_addition
    def required_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Actions of which `seat` must take one before the game goes on.

        It is asked for every seat still in: after the deal, before the game waits for a play or
        an answer, between a challenge and its penalty, and before a turn ends. `state` is always
        in the phase that the choice holds up. All can see who must choose.
        """

    @added_later
    @_addition
    def anytime_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Actions for a seat that is still in, whether or not it is to act. Nobody waits."""

    @_addition
    def perform(self, state: State, action: Action, chance: Chance) -> Iterable[Effect] | None:
        """The effects of an action that this plugin offered."""

    @_addition
    def react(self, state: State, event: Event, chance: Chance) -> Iterable[Effect] | None:
        """Effects in answer to an event, which comes unredacted, before the engine goes on."""

    @_addition
    def note(self, state: State, seat: int | None) -> object:
        """A frozen attrs value for the view of `seat` (`None`: a spectator), or `None`."""

    @added_later
    @_addition
    def imagine(
        self, state: State, seat: int | None, events: Sequence[Event], chance: Chance
    ) -> Iterable[Effect] | None:
        """Effects that supply what this rule hides from `seat`, so that bots can search.

        `state` is a sample with the seat's own hand and the counts that it sees, and `events`
        are all that it has seen. Answer with the rule's memory (`Remember`), and with the moves
        that the counts do not show yet (`Move`).
        """

    @added_later
    @_addition
    def track(self, event: Event, seat: int | None) -> Iterable[Moved | SecretMoves] | None:
        """What `event`, as `seat` sees it, tells of the cards that this rule moves in silence.

        Answer with a `Moved` for each move that the seat learns of now, and with `SecretMoves`
        where cards may move without its knowing. `CardTracker` is then reliable under the rule.
        """

    @added_later
    @_addition
    def offences(self, lang: str) -> Iterable[tuple[str, Offence, Penalty]] | None:
        """The rule's own offences, so that a frontend can tell what each costs.

        Each is its words in `lang`, such as "A pass", and the two values that `Penalize` gets.
        """
