"""A rule set, with a typed method for each question that the engine asks it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast, final, overload

import attrs

from ._card_words import check_lang, language_of
from ._cards import DECK, JOKER, Card, Rank, Suit
from ._checks import check_number, check_seat, plain_int
from ._claim_words import claim_words
from ._claims import ClaimTable
from ._errors import InvalidInput, PluginError, quote
from ._events import CoreEvent
from ._hooks._base_rules import BaseRules, others_still_in
from ._hooks._conflicts import check_no_conflict
from ._hooks._dispatch import Dispatch
from ._hooks._impls import Impl
from ._hooks._parts import with_parts
from ._hooks._plugin_checks import defined_again, hides_nothing, types_of
from ._hooks._specs import RulePlugin
from ._values import Offence, Outcome, Penalty, Phase, Phrase, Turn, TurnResult

if TYPE_CHECKING:
    from ._state import State


@final
@attrs.frozen(init=False, repr=False, slots=False)
class Rules:
    """The rules of a game: the base game, changed by an ordered set of rule plugins.

    `Rules()` is the base game, and [`load_rules`][bluffstopp.load_rules] makes rules from text.
    Rules are immutable, hashable and picklable.

    Each question of [`RuleHooks`][bluffstopp.RuleHooks] is a method here, which returns the answer
    that the engine acts on. A later plugin is asked before an earlier one. A method raises
    [`PluginError`][bluffstopp.PluginError] if a plugin fails to answer properly.

    Attributes:
        plugins: The plugin instances, in the order given. Saved games hold these.
        all_plugins: Those and their [parts][bluffstopp.RuleHooks.includes], each part just before
            the first rule that includes it. These are the rules in force.

    Raises:
        PluginError: A plugin is malformed, two have the same name, two include different versions
            of a part, or one lists another in its `conflicts`.

    Examples:
        >>> import attrs
        >>> from bluffstopp import Rules, hookimpl, new_game
        >>> @attrs.frozen
        ... class TenCards:
        ...     name = "ten-cards"
        ...     @hookimpl
        ...     def hand_size(self):
        ...         return 10
        >>> rules = Rules(TenCards())
        >>> len(rules.deck()), rules.player_counts()
        (52, (2, 3, 4, 5))
        >>> len(new_game(2, rules=rules).hands[0])
        10
    """

    plugins: tuple[RulePlugin, ...]
    all_plugins: tuple[RulePlugin, ...] = attrs.field(eq=False, repr=False)
    _hooks: Dispatch = attrs.field(eq=False, repr=False)

    def __init__(self, *plugins: RulePlugin) -> None:
        self._set_up(plugins)
        check_combinable(self)

    def _set_up(self, plugins: tuple[RulePlugin, ...]) -> None:
        all_plugins, impls, parts = with_parts(plugins)
        hooks = Dispatch(impls, parts, BaseRules(self.deck, self.meaning, self._meanings))
        object.__setattr__(self, "plugins", plugins)
        object.__setattr__(self, "all_plugins", all_plugins)
        object.__setattr__(self, "_hooks", hooks)

    def __repr__(self) -> str:
        return f"Rules({', '.join(map(repr, self.plugins))})"

    def __deepcopy__(self, _memo: object) -> Rules:
        return self  # Nothing in it can change.

    def __reduce__(self) -> tuple[object, ...]:
        return stored_rules, self.plugins

    @functools.cached_property
    def _deck(self) -> tuple[Card, ...]:
        return self._hooks.ask.deck()

    @functools.cached_property
    def _meanings(self) -> list[object]:
        """The meaning of each card that has been asked about, by its index. The joker is last."""
        return [*[None] * len(DECK), JOKER]

    @functools.cached_property
    def _claim_table(self) -> ClaimTable:
        return ClaimTable(self)

    @functools.cached_property
    def _has_equal_cards(self) -> bool:
        return len(set(self._deck)) < len(self._deck)

    @functools.cached_property
    def _rules_without_secrets(self) -> dict[str, RulePlugin]:
        """The plugins for which `has_secrets = False` holds, by name."""
        impls = self._hooks.impls
        return {
            plugin.name: plugin
            for plugin in self.all_plugins
            if hides_nothing(plugin, [impl.method for impl in impls if impl.plugin == plugin.name])
        }

    @functools.cached_property
    def _types(self) -> frozenset[type]:
        return frozenset(cls for plugin in self.all_plugins for cls in types_of(plugin))

    @functools.cached_property
    def _public_memory_types(self) -> frozenset[type]:
        """The classes of the memories that views show: only rules without secrets list them."""
        others = [rule for rule in self.all_plugins if rule.name not in self._rules_without_secrets]
        return self._types.difference(*map(types_of, others))

    def deck(self) -> tuple[Card, ...]:
        """Return the cards of the game, sorted."""
        return self._deck

    def hand_size(self, players: int, deal_number: int = 1) -> int:
        """Return how many cards each of so many `players` gets in that deal.

        Raises:
            PluginError: A rule deals no cards at a table of that size.
        """
        if (size := self._hand_size(plain_int(players), deal_number)) < 1:
            raise self._hooks.blame(("hand_size",), f"it deals no cards to {players} players")
        return size

    def _hand_size(self, players: int, deal_number: int) -> int:
        try:
            return self._hooks.ask.hand_size(players, self, deal_number)
        except PluginError as error:
            if isinstance(error.__cause__, RecursionError):
                raise  # It comes through here once for each level.
            # Nobody may have asked for this table size, so say which it is.
            problem = f"{error.problem}, for {players} players"
            raise PluginError(error.plugin, error.hook, problem) from error.__cause__

    def player_counts(self) -> tuple[int, ...]:
        """Return the numbers of players that the rules can deal for, in rising order."""
        return tuple(count for count in range(2, len(self._deck) + 1) if self._serves(count))

    def _serves(self, players: int, deal_number: int = 1) -> bool:
        spare = len(self._deck) - self.has_opening_card()
        return players <= spare and 0 < players * self._hand_size(players, deal_number) <= spare

    def has_opening_card(self) -> bool:
        """Return whether a card is shown and laid on the pile after the deal."""
        return self._hooks.ask.has_opening_card()

    def first_turn(self, state: State) -> Turn:
        """Return the turn that follows a deal."""
        return _turn_of_one_still_in(state, self._hooks.ask.first_turn(state))

    def claims(self, state: State) -> tuple[Card, ...]:
        """Return the cards that the seat on turn may claim, sorted.

        Raises:
            PluginError: The plugins allow no claim on a free lead.
        """
        claims = self._hooks.ask.claims(state)
        if not claims and state.to_beat is None:
            raise self._hooks.blame(("claims", "deck"), "no claim is legal on a free lead")
        return claims

    def may_pass(self, state: State) -> bool:
        """Return whether the seat on turn may pass. It always may when no claim is legal."""
        return self._hooks.ask.may_pass(state) or not self.claims(state)

    def challengers(self, state: State) -> tuple[int, ...]:
        """Return the seats that must answer a play by the seat on turn, in order from its left."""
        asked = self._hooks.ask.challengers(state)
        if "challengers" not in self._hooks.plugins_by_hook:
            return tuple(asked)  # The base rule's answer needs no tidying.
        others = others_still_in(state.players, state.on_turn, state.finished + state.eliminated)
        still_in = {seat_or_next(state, seat) for seat in asked}
        return tuple(seat for seat in others if seat in still_in)

    def may_accept(self, state: State, seat: int) -> bool:
        """Return whether `seat` may accept the open play. If not, it must challenge.

        Raises:
            InvalidInput: There is no such seat.
        """
        return self._hooks.ask.may_accept(state, check_seat(seat, state.players))

    def meaning(self, card: Card) -> object:
        """Return what a claim of `card` says: the card, its rank, its suit, or a rule's own value.

        The joker always means [`JOKER`][bluffstopp.JOKER], and no hook is asked about it.

        Raises:
            InvalidInput: `card` is not a card.

        Examples:
            >>> from bluffstopp import Card, Rules
            >>> Rules().meaning(Card.parse("QH"))
            Card.parse('QH')
        """
        if type(card) is not Card:
            raise InvalidInput(f"meaning takes a Card, not {quote(card)}; Card.parse reads text")
        meaning = self._meanings[card._index]
        if meaning is None:
            meaning = self._meanings[card._index] = self._ask_meaning(card)
        return meaning

    def _ask_meaning(self, card: Card) -> object:
        meaning = self._hooks.ask.meaning(card)
        if isinstance(meaning, Card | Rank | Suit) or type(meaning) in self._types:
            return meaning
        problem = f"{type(meaning).__name__} must be listed in its `types`"
        raise self._hooks.blame(("meaning",), defined_again(type(meaning), self._types) or problem)

    def is_truthful(self, card: Card, claim: Card) -> bool:
        """Return whether playing `card` makes `claim` true.

        Raises:
            InvalidInput: `card` or `claim` is not a card.
        """
        if type(card) is not Card or type(claim) is not Card:
            raise InvalidInput("is_truthful takes two Cards; Card.parse reads text")
        return self._hooks.ask.is_truthful(card, claim)

    def open_cards(self, state: State) -> int:
        """Return how many cards on top of the pile belong to the open play: at most all of them."""
        return min(self._hooks.ask.open_cards(state), len(state.pile))

    def is_bluff(self, state: State) -> bool:
        """Return whether a challenge would find the open play to be a bluff.

        Raises:
            InvalidInput: Nobody has made a claim.
        """
        if state.claimant is None or not state.pile:
            raise InvalidInput("is_bluff needs a state in which a play is open")
        return self._hooks.ask.is_bluff(state)

    @overload
    def penalty_for(self, state: State, seat: int, offence: Offence) -> Penalty | None: ...
    @overload
    def penalty_for(
        self, state: State, seat: int, offence: Offence, default: Penalty
    ) -> Penalty: ...
    def penalty_for(
        self, state: State, seat: int, offence: Offence, default: Penalty | None = None
    ) -> Penalty | None:
        """Return what `offence` costs `seat`, or `default` if no rule names a penalty.

        Raises:
            InvalidInput: There is no such seat.
        """
        seat = check_seat(seat, state.players)
        return self._hooks.ask.penalty_for(state, seat, offence, default) or default

    def next_seat(self, state: State, seat: int) -> int:
        """Return the seat that follows `seat` in the order of play, skipping seats that are out.

        Raises:
            InvalidInput: There is no such seat.
        """
        if "next_seat" not in self._hooks.plugins_by_hook:
            return self._hooks.ask.next_seat(state, seat)  # The base rule makes the checks below.
        following = check_seat(seat, state.players)
        for _ in range(state.players):
            following = self._hooks.ask.next_seat(state, following)
            if following not in state.finished and following not in state.eliminated:
                return following
        return state.left_of(following)  # The plugins named only seats that are out.

    def next_turn(self, state: State, result: TurnResult | None = None) -> Turn:
        """Return the turn that follows a pass or an accepted play.

        If a rule skips seats, so that the turn comes round to the claimant, it is a free lead.

        Args:
            state: The game at the end of the turn.
            result: How the turn ended. By default, the play is accepted if `state` is in a window,
                and otherwise the turn is passed.
        """
        if result is None and self._hooks.taking_result:
            result = _result_without_challenge(state)
        turn = _turn_of_one_still_in(state, self._hooks.ask.next_turn(state, result))
        if turn.seat == state.claimant and not turn.free_lead and _has_come_round(state):
            return Turn(turn.seat, free_lead=True)
        return turn

    def leader(self, state: State, challenged: int, challenger: int, bluff: bool) -> int:
        """Return the seat that has the free lead after a challenge.

        Args:
            state: The game after the penalty.
            challenged: The seat that made the play.
            challenger: The seat that challenged it.
            bluff: Whether the play was found to be a bluff.

        Raises:
            InvalidInput: One of the seats does not exist.
        """
        challenged = check_seat(challenged, state.players)
        challenger = check_seat(challenger, state.players)
        return seat_or_next(state, self._hooks.ask.leader(state, challenged, challenger, bluff))

    def is_over(self, state: State) -> bool:
        """Return whether the game ends before another turn. It always does with one seat left."""
        left = state.players - len(state.finished) - len(state.eliminated)
        return left < 2 or self._hooks.ask.is_over(state)

    def outcome(self, state: State) -> Outcome:
        """Return the outcome that the game has if it ends in this state."""
        return self._hooks.ask.outcome(state)

    def visible_hand_size(self, state: State, seat: int, viewer: int | None) -> int:
        """Return how many cards `seat` seems to hold to `viewer`, which is `None` for a spectator.

        Raises:
            InvalidInput: One of the seats does not exist.
        """
        seat = check_seat(seat, state.players)
        if viewer is not None:
            viewer = check_seat(viewer, state.players)
        return self._hooks.ask.visible_hand_size(state, seat, viewer)

    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None = None
    ) -> str | None:
        """Return a plugin's words for one of its own values, or `None` if no plugin has any.

        Args:
            value: An action, event, note or memory.
            lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
            names: The players' names, by seat.
            reader: The seat that the words may call "you".
        """
        return self._hooks.ask.describe(value, language_of(lang), names, reader, self, 1)

    def reword(
        self,
        value: CoreEvent | Offence | Phrase,
        lang: str,
        names: Sequence[str] = (),
        reader: int | None = None,
    ) -> str | None:
        """Return a rule's replacement for the library's own words, or `None` if there is none.

        Args:
            value: One of the core's events, an offence whose cost is to be told, or a phrase.
            lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
            names: The players' names, by seat. Only an event needs them.
            reader: The seat that the words may call "you".
        """
        return self._hooks.ask.reword(value, language_of(lang), names, reader, self)

    def describe_claim(self, claim: Card, lang: str = "en", count: int = 1) -> str:
        """Return the [meaning][bluffstopp.Rules.meaning] of a claim in words.

        The words are like "Q♥", "a queen" or "a heart", or come from the `describe` hook of the
        rule whose own value the meaning is.

        Args:
            claim: The card that was claimed.
            lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
            count: How many cards lie under the claim.

        Raises:
            InvalidInput: `claim` is not a card, the language is unknown, or `count` is below 1.

        Examples:
            >>> from bluffstopp import Card, Rules
            >>> Rules().describe_claim(Card.parse("QH"), "sv", count=2)
            'två Q♥'
        """
        if not isinstance(claim, Card):
            raise InvalidInput(f"claim must be a Card, not {quote(claim)}; Card.parse reads text")
        count = check_number("count", count, 1)
        return claim_words(self, self.meaning(claim), check_lang(lang), count)

    def offences(self, lang: str) -> list[tuple[str, Offence, Penalty]]:
        """Return the offences that the plugins add to the game.

        Args:
            lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.

        Returns:
            For each offence, its description in `lang`, the offence and its default penalty. The
                last two are what the plugin gives to [`Penalize`][bluffstopp.Penalize].
        """
        lang = language_of(lang)
        return [offence for _, ask in self._hooks.offences for offence in ask(lang) or ()]


def stored_rules(*plugins: RulePlugin) -> Rules:
    """Return the rules of a game that exists, even if they now declare that they conflict."""
    rules = object.__new__(Rules)
    rules._set_up(plugins)
    return rules


def check_combinable(rules: Rules) -> Rules:
    """Return the rules for a new game, or raise `PluginError` if two of them conflict."""
    check_no_conflict(rules.plugins, rules.all_plugins, rules._hooks.parts)
    return rules


def plugins_with(rules: Rules, *hooks: str) -> list[RulePlugin]:
    """Return the plugins that implement any of the `hooks`, in the order of `all_plugins`."""
    by_hook = rules._hooks.plugins_by_hook
    if by_hook.keys().isdisjoint(hooks):
        return []
    return [p for p in rules.all_plugins if any(p.name in by_hook.get(hook, ()) for hook in hooks)]


def open_memory_types(rules: Rules) -> frozenset[type]:
    """Return the classes whose instances a view shows among its `memories`."""
    return rules._public_memory_types


def fixed_penalty(rules: Rules, offence: Offence, default: Penalty) -> tuple[Penalty, list[str]]:
    """Return what `offence` costs, by asking with no state, and the rules that could not be asked.

    Those need the state, or answer by seat. The cost is the one that holds without them.
    """
    hooks = rules._hooks
    seats = range(max(rules.player_counts(), default=2))

    def fixed_answer(impls: Sequence[Impl]) -> Penalty | None:
        """Return the answer of these hooks, if it needs no state and is the same for all seats."""
        ask = Dispatch(impls, hooks.parts, hooks.base).ask_without_copy.penalty_for
        no_state = cast("State", None)
        try:
            answers = {ask(no_state, seat, offence, default) or default for seat in seats}
        except PluginError:
            return None
        return answers.pop() if len(answers) == 1 else None

    impls = [impl for impl in hooks.impls if impl.spec.name == "penalty_for"]
    if penalty := fixed_answer(impls):
        return penalty, []
    varying = [impl for impl in impls if not fixed_answer([impl])]
    if not varying:  # The answer varies only when they are asked together.
        varying = impls
    others = [impl for impl in impls if impl not in varying]
    return fixed_answer(others) or default, [impl.plugin for impl in varying]


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        found = quote(rules)
        raise InvalidInput(f"rules must be made with Rules(...) or load_rules(...), not {found}")
    return rules


def seat_or_next(state: State, seat: int) -> int:
    """Return `seat`, or the next seat in the order of play if `seat` is out."""
    is_out = seat in state.finished or seat in state.eliminated
    return state.rules.next_seat(state, seat) if is_out else seat


def _turn_of_one_still_in(state: State, turn: Turn) -> Turn:
    if turn.seat in state.finished or turn.seat in state.eliminated:
        return Turn(state.rules.next_seat(state, turn.seat), turn.free_lead)
    return turn


def _result_without_challenge(state: State) -> TurnResult:
    if Phase.WINDOW not in (state.phase, state.interrupted):
        return TurnResult(state.on_turn, None, 0, None, None)
    return TurnResult(state.on_turn, state.to_beat, state.rules.open_cards(state), None, None)


def _has_come_round(state: State) -> bool:
    """Return whether the claimant would get the turn back only because a seat was skipped."""
    if state._from_format_1:
        return False  # Such a game must replay as it was played.
    others = len(state.still_in) - 1
    all_have_passed = state.passes >= others
    # A rule may let a seat go again on its own claim. In a duel, that skips the only other seat.
    goes_again = state.claimant == state.on_turn and others > 1
    return not all_have_passed and not goes_again
