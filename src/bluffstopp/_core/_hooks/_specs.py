"""The hooks of a rule plugin."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Final, Never, Protocol, TypeAlias, TypeVar

import pluggy

from .._actions import Action
from .._cards import Card
from .._chance import Chance
from .._effects import Effect, SecretMoves, Seen
from .._events import CoreEvent, Event, Moved
from .._values import Offence, Outcome, Penalty, Phrase, Turn, TurnResult

if TYPE_CHECKING:
    from .._rules import Rules
    from .._state import State

T = TypeVar("T")

PROJECT = "bluffstopp"
hookspec: Final = pluggy.HookspecMarker(PROJECT)

hookimpl: Final = pluggy.HookimplMarker(PROJECT)
"""The decorator that marks a method of a rule plugin or a frontend as a hook.

It is pluggy's marker. [`RulePlugin`][bluffstopp.RulePlugin] has an example. With
`optionalhook=True`, a release that lacks the hook ignores the method. On a hook that is a
[question][bluffstopp.RuleHooks], it also takes these options:

- `tryfirst=True` or `trylast=True` asks this plugin before or after the other plugins.
- `wrapper=True` makes the hook yield once, receive the answer of the rest, and return its own.
"""


# Both return `Callable[..., T]`, so that type checkers let an override take fewer arguments.
def _question(spec: Callable[..., T]) -> Callable[..., T | Generator[None, Never, T]]:
    spec.is_question = True  # type: ignore[attr-defined]
    return hookspec(spec, firstresult=True)


def plain_hook(spec: Callable[..., T]) -> Callable[..., T]:
    return hookspec(spec)


class _NamedByClassVar(Protocol):
    name: ClassVar[str]


class _NamedByAttribute(Protocol):
    @property
    def name(self) -> str: ...


# pyright lets a `ClassVar` match only a `ClassVar`, and a bare `name = "x"` only the property.
RulePlugin: TypeAlias = _NamedByClassVar | _NamedByAttribute
"""The type of what [`Rules`][bluffstopp.Rules] takes: a rule, with its options set.

A rule plugin is an instance of a frozen attrs class. It need not subclass anything. Its fields
are its options, and its [`@hookimpl`][bluffstopp.hookimpl] methods implement some of the
[`RuleHooks`][bluffstopp.RuleHooks]. The class sets `name`, and may set these:

- `types` lists the classes of its own actions, events, memories, notes and meanings.
- `conflicts` lists the names of the rules that it cannot be combined with.
- `reveals` lists those of its actions, events and notes that show secrets on purpose.
- `swedish` is a dict of Swedish words for a lobby: `"summary"` for the docstring's first
  paragraph, and each option's name for its help.
- `has_secrets = False` promises that the rule hides nothing. Its memories are then in every
  view, and bots can track cards and sample states under it.

Examples:
    >>> from typing import ClassVar
    >>> import attrs
    >>> from bluffstopp import Rules, hookimpl, new_game
    >>> @attrs.frozen
    ... class SmallHands:
    ...     name: ClassVar[str] = "small-hands"
    ...     cards: int = 3
    ...     @hookimpl
    ...     def hand_size(self):
    ...         return self.cards
    >>> len(new_game(2, rules=Rules(SmallHands(cards=4))).hands[0])
    4
"""


# Give this docstring no `Attributes` or `Args` section: `installed_rules` would take its entries
# for help on the options of every subclass.
class RuleHooks:
    """Every hook that a rule plugin can implement.

    A hook is a method marked with [`@hookimpl`][bluffstopp.hookimpl]. It takes only the arguments
    that it needs, and returns `None` to give no answer. There are two kinds:

    - The hooks from `deck` to `reword` are *questions*. The first answer counts: later plugins
      are asked before earlier ones, and the base game last.
    - The hooks from `includes` on are *additions*. The answers of all plugins count, in the
      order of their names.

    A plugin need not subclass this. If it does, a type checker knows what each hook must return.

    Examples:
        >>> import attrs
        >>> from bluffstopp import RuleHooks, Rules, State, hookimpl, new_game
        >>> @attrs.frozen
        ... class PlayToTheRight(RuleHooks):
        ...     name = "play-to-the-right"
        ...     @hookimpl
        ...     def next_seat(self, state: State, seat: int) -> int:
        ...         return state.right_of(seat)
        >>> new_game(4, rules=Rules(PlayToTheRight()), dealer=0).on_turn
        3
    """

    __slots__ = ()

    name: ClassVar[str]
    """What `load_rules`, `--rule` and saved games call the rule. A subclass must set it."""

    @_question
    def deck(self) -> Iterable[Card] | None:
        """Return the cards of the game, in any order.

        Asked once for each [`Rules`][bluffstopp.Rules], when the deck is first needed.

        Base game: the 52 cards of [`DECK`][bluffstopp.DECK].
        """

    @_question
    def hand_size(
        self, players: int, rules: Rules | None = None, deal_number: int = 1
    ) -> int | None:
        """Return how many cards each player is dealt. Less than 1 means that so many cannot play.

        Asked for each deal, and to find out how many can play. `players` counts the seats that are
        dealt in. `rules` is always given, so that the hook can ask about the deck. `deal_number`
        counts from 1.

        Base game: 7.
        """

    @_question
    def has_opening_card(self) -> bool | None:
        """Return whether a card is shown and laid on the pile after the deal.

        Asked for the deal, and to find out how many can play.

        Base game: `True`.
        """

    @_question
    def first_turn(self, state: State) -> Turn | None:
        """Return the first turn of a deal.

        Asked after each deal and its opening card.

        Base game: the next seat after the dealer, with a free lead if there is no opening card.
        """

    @_question
    def claims(self, state: State) -> Iterable[Card] | None:
        """Return the cards that the seat on turn may claim. A free lead must have at least one.

        Asked on a turn, to list the legal actions or to check one.

        Base game: the deck's cards that beat `state.to_beat`, or on a free lead all but the joker.
        """

    @_question
    def may_pass(self, state: State) -> bool | None:
        """Return whether the seat on turn may pass. When no claim is legal, it may pass anyway.

        Asked on a turn, to list the legal actions or to check a pass.

        Base game: `True`, except on a free lead.
        """

    @_question
    def challengers(self, state: State) -> Iterable[int] | None:
        """Return the seats that must accept or challenge the play just made.

        Asked after each play, and again if eliminations leave the play with no answer. The claimant
        is always left out. With no seats, the window closes at once.

        Base game: every other seat that is still in.
        """

    @_question
    def may_accept(self, state: State, seat: int) -> bool | None:
        """Return whether `seat` may accept the open play. If not, it must challenge.

        Asked in a window, to list a seat's legal actions or to check an accept.

        Base game: `True`.
        """

    @_question
    def meaning(self, card: Card) -> object:
        """Return what a claim of `card` says, if that is less than the whole card.

        Answer with `card.rank`, `card.suit`, or an instance of one of the rule's `types`, such as a
        colour, which its `describe` puts into words. Players then hear only that much of a claim.
        Asked once for each card, and never for the joker.

        Base game: the card itself.
        """

    @_question
    def is_truthful(self, card: Card, claim: Card) -> bool | None:
        """Return whether playing `card` makes `claim` true.

        Use it for exceptions, such as wild cards. Asked for the verdict of a challenge, and by bots
        and frontends that look for true plays.

        Base game: `True` if the two have the same [`meaning`][bluffstopp.RuleHooks.meaning].
        """

    @_question
    def open_cards(self, state: State) -> int | None:
        """Return how many cards on top of the pile belong to the open play, from 1 up.

        Asked at a challenge, which shows them all, and when cards move during a window, since none
        of them may move.

        Base game: 1.
        """

    @_question
    def is_bluff(self, state: State) -> bool | None:
        """Return whether the open play is a bluff.

        Asked at a challenge, for the verdict.

        Base game: `True` if [`is_truthful`][bluffstopp.RuleHooks.is_truthful] is false for any of
        the open cards.
        """

    @_question
    def penalty_for(
        self, state: State, seat: int, offence: Offence, default: Penalty | None
    ) -> Penalty | None:
        """Return what `offence` costs `seat`.

        Asked for the loser of a challenge, and for each [`Penalize`][bluffstopp.Penalize] effect,
        which supplies `default`.

        Base game: [`TakePile()`][bluffstopp.TakePile] for a lost challenge, and `default` for any
        other offence.
        """

    @_question
    def next_seat(self, state: State, seat: int) -> int | None:
        """Return the seat that follows `seat` in the order of play.

        Asked whenever the order matters, as when a turn ends. If the answer is a seat that is out,
        the hook is asked again about that seat.

        Base game: the next seat to the left.
        """

    @_question
    def next_turn(self, state: State, result: TurnResult | None = None) -> Turn | None:
        """Return the turn that follows a pass or an accepted play.

        Asked when a turn ends without a challenge. `result` is always given, and says who had the
        turn and what they played. To skip a seat, name the one after it. If the turn comes round to
        the claimant because of a skip, it is a free lead.

        Base game: the next seat, with a free lead once all but the claimant have passed.
        """

    @_question
    def leader(self, state: State, challenged: int, challenger: int, bluff: bool) -> int | None:
        """Return the seat that has the free lead after a challenge.

        Asked after the penalty. `challenged` is the seat that made the play, and `bluff` is the
        verdict.

        Base game: the winner of the challenge.
        """

    @_question
    def is_over(self, state: State) -> bool | None:
        """Return whether the game ends now. With one seat left, it ends anyway.

        Asked before each turn after the first of a deal.

        Base game: `True` once a seat has gone out.
        """

    @_question
    def outcome(self, state: State) -> Outcome | None:
        """Return who won, and the places.

        Asked when the game is about to end, and again after
        [`game_ending`][bluffstopp.RuleHooks.game_ending] if it does end.

        Base game: the first seat to go out wins, or else the last one left.
        """

    @_question
    def visible_hand_size(self, state: State, seat: int, viewer: int | None) -> int | None:
        """Return how many cards `seat` seems to hold to `viewer`, which is `None` for a spectator.

        Asked about every seat when a view is made, for its `hand_sizes`.

        Base game: the true number.
        """

    @_question
    def describe(
        self,
        value: object,
        lang: str,
        names: Sequence[str],
        reader: int | None = None,
        rules: Rules | None = None,
        count: int = 1,
    ) -> str | None:
        """Return words for one of the rule's own actions, events, notes, memories or meanings.

        Asked by frontends. `lang` is `"en"` or `"sv"`, and `names[seat]` is a player's name. An
        event comes as the reader sees it, so its hidden fields may be `None`. `reader` is the seat
        that may be called "you", if there is one, and `rules` is always given. Return `""` to keep
        a memory off the screen, or an event out of the log.

        For a [`meaning`][bluffstopp.RuleHooks.meaning], `count` is how many cards are claimed, and
        `names` is empty. Answer with words such as "a red card" or "2 red cards".

        Base game: `None`, so that the frontend uses the value's class name and fields.
        """

    @_question
    def reword(
        self,
        value: CoreEvent | Offence | Phrase,
        lang: str,
        names: Sequence[str],
        reader: int | None = None,
        rules: Rules | None = None,
    ) -> str | None:
        """Return words that replace the library's own, where those are wrong for this game.

        Asked by frontends, with the same arguments as [`describe`][bluffstopp.RuleHooks.describe].
        For one of the core's events, return its sentence, or `""` to keep it out of the log. For an
        [`Offence`][bluffstopp.Offence], return what it costs, such as "draw a card". For a
        [`Phrase`][bluffstopp.Phrase], return that text. Only an event comes with `names`.

        Base game: `None`, so that the library's words are used.
        """

    @plain_hook
    def includes(self) -> Iterable[RulePlugin] | None:
        """Return the rules that this one is made of: its *parts*.

        Asked when a [`Rules`][bluffstopp.Rules] is made. The rule's options may set those of its
        parts, but never which classes they are. A rule is asked each question before its parts. A
        rule that is listed replaces a part of the same name.

        Base game: none.
        """

    @plain_hook
    def extra_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Return further actions for a seat that is to act. They use up neither turn nor answer.

        Asked on a turn and in a window, to list the legal actions or to check one.

        Base game: none.
        """

    @plain_hook
    def required_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Return actions of which `seat` must take one before the game goes on.

        Asked for every seat still in: after the deal, before the game waits for a play or an
        answer, between a challenge and its penalty, and before a turn ends. While any seat has
        some, the game is in [`Phase.CHOICE`][bluffstopp.Phase.CHOICE], and all can see who must
        choose. `state` is always in the phase that the choice interrupts.

        Base game: none.
        """

    @plain_hook
    def anytime_actions(self, state: State, seat: int) -> Iterable[Action] | None:
        """Return actions that `seat` may take even out of turn. The game never waits for them.

        Asked for a seat that is still in, to list its legal actions or to check one.

        Base game: none.
        """

    @plain_hook
    def perform(self, state: State, action: Action, chance: Chance) -> Iterable[Effect] | None:
        """Return the effects of one of this rule's own actions.

        Asked when the action is applied, and only of the rule that offered it. A rule that offers
        actions must have this hook. The other seats learn of the action only through its effects.

        Base game: there are no such actions.
        """

    @plain_hook
    def react(self, state: State, event: Event, chance: Chance) -> Iterable[Effect] | None:
        """Return the effects with which this rule responds to an event.

        Asked after every event, before the engine goes on. The event is unredacted.

        Base game: no effects.
        """

    @plain_hook
    def turn_ending(
        self, state: State, result: TurnResult, chance: Chance
    ) -> Iterable[Effect] | None:
        """Return effects for the end of the turn that `state.on_turn` has had, however it ended.

        Asked after the window and any penalty, and before anybody goes out. `result` says what was
        played, and whether it stood. If the seat has been eliminated, only the hooks that take
        `result` are asked. A choice that the effects call for comes once the next turn has started.

        Base game: no effects.
        """

    @plain_hook
    def game_ending(
        self, state: State, outcome: Outcome, chance: Chance
    ) -> Iterable[Effect] | None:
        """Return effects for the moment when the game is about to end with `outcome`.

        With a [`NewDeal`][bluffstopp.NewDeal] among them, the game goes on. Otherwise the question
        [`outcome`][bluffstopp.RuleHooks.outcome] is asked again, and the game ends.

        Base game: no effects.
        """

    @plain_hook
    def note(self, state: State, seat: int | None) -> object:
        """Return a frozen attrs value to show to `seat`, which is `None` for a spectator.

        Asked when a view is made. [`View.note`][bluffstopp.View.note] reads the value.

        Base game: no note.
        """

    @plain_hook
    def imagine(
        self, state: State, seat: int | None, events: Sequence[Event], chance: Chance
    ) -> Iterable[Effect] | None:
        """Return effects that fill in a guess at what this rule hides from `seat`.

        Asked by [`sample_state`][bluffstopp.bots.sample_state], so that bots can search. `state` is
        a sample that has the seat's own hand and the card counts that it sees. `events` are all
        that the seat has seen in this deal, or in the whole game if the rule has a lasting memory.
        Return a [`Remember`][bluffstopp.Remember] with the rule's memory,
        and a [`Move`][bluffstopp.Move] for each move that the counts do not show yet. The only
        other effect allowed is [`Forget`][bluffstopp.Forget].

        Base game: no effects.
        """

    @plain_hook
    def track(self, event: Event, seat: int | None) -> Iterable[Moved | SecretMoves | Seen] | None:
        """Return what `event`, as `seat` sees it, tells of where cards lie or have moved.

        Asked by a [`CardTracker`][bluffstopp.bots.CardTracker] for each event. Return a
        [`Moved`][bluffstopp.Moved] for each move that the seat learns of now,
        [`SecretMoves`][bluffstopp.SecretMoves] where cards may move without its knowing, and
        [`Seen`][bluffstopp.Seen] for cards that it was only shown. The tracker is then reliable
        under the rule.

        Base game: no moves.
        """

    @plain_hook
    def offences(self, lang: str) -> Iterable[tuple[str, Offence, Penalty]] | None:
        """Return the offences that this rule adds to the game.

        Asked by frontends, to tell the players what each costs. Each item holds a description in
        `lang`, such as "A pass", and then the offence and the default penalty that the rule gives
        to [`Penalize`][bluffstopp.Penalize].

        Base game: none.
        """
