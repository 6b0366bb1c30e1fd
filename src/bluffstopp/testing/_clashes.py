"""`clashes`: finds the pairs of rules whose order matters, or whose actions sound alike."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator
from typing import cast, final

import attrs

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp.frontends import describe

from ._showing import show, show_call, show_turn
from ._styles import STYLES, choose

_STEPS = 200  # The most actions in one game.
# For each question that takes no state, a function that returns the answers to all its inputs.
_ALL_ANSWERS: dict[str, Callable[[bs.Rules], object]] = {
    "deck": bs.Rules.deck,
    "has_opening_card": bs.Rules.has_opening_card,
    "hand_size": lambda rules: [(n, rules.hand_size(n)) for n in rules.player_counts()],
    "is_truthful": lambda rules: [
        rules.is_truthful(card, claim)
        for card, claim in itertools.product(dict.fromkeys(rules.deck()), repeat=2)
        if claim != bs.JOKER
    ],
}


@final
@attrs.frozen
class Clash:
    """Two rules that disagree at one hook, as [`clashes`][bluffstopp.testing.clashes] finds them.

    Attributes:
        rules: The names of the two, in the order in which they were given.
        hook: The question whose answer depends on their order, or the hook with which they offer
            actions in the same words.
        example: One case of it, in English.
    """

    rules: tuple[str, str]
    hook: str
    example: str


def clashes(*plugins: bs.RulePlugin, games: int = 60, seed: int = 0) -> list[Clash]:
    """Return a `Clash` for each pair of the plugins and each hook at which they clash.

    Two rules clash if their order changes the game, or if both offer a seat an action in the same
    words at the same time. Each pair is tried alone, and then among the other plugins. A rule's
    parts count as that rule, and do not clash with it.

    A question that takes no state is tried on all its inputs, except for `describe`, which changes
    only words. The rest are tried in random games, which can miss a rare case.

    Args:
        *plugins: Instances, such as `MyRule()`.
        games: How many games to play for each pair and each hook that both have.
        seed: The number of the first game. Use another to try other games.

    Raises:
        InvalidInput: `games` or `seed` is not valid.
        PluginError: The plugins make no valid `Rules`, or one of them failed.

    Examples:
        >>> import attrs
        >>> from bluffstopp import hookimpl
        >>> from bluffstopp.testing import clashes
        >>> from bluffstopp.variants import HandSize, Jokers
        >>> @attrs.frozen
        ... class Five:
        ...     name = "five"
        ...     @hookimpl
        ...     def hand_size(self):
        ...         return 5
        >>> [clash] = clashes(Five(), HandSize(9), Jokers())
        >>> clash.rules, clash.hook
        (('five', 'hand-size'), 'hand_size')
        >>> print(clash.example)
        hand_size(players=2) is 9 if hand-size is listed last, but 5 if five is.
    """
    seed = _core.check_number("seed", seed, 0, 2**64)
    numbers = range(seed, seed + _core.check_number("games", games, 1))
    whole = bs.Rules(*plugins)
    found = []
    for one, other in itertools.combinations(plugins, 2):
        parts = _core.parts_of(whole, one.name) | _core.parts_of(whole, other.name)
        if one.name in parts or other.name in parts:
            continue
        rest = tuple(plugin for plugin in plugins if plugin not in (one, other))
        examples: dict[str, str] = {}
        # A third rule can hide a clash, or bring it out. One that replaces a part always stays.
        for company in dict.fromkeys((tuple(p for p in rest if p.name in parts), rest)):
            rules = bs.Rules(*company, one, other)
            ours, theirs = ({i.spec for i in _core.hooks_of(rules, p.name)} for p in (one, other))
            for hook in {spec.name for spec in ours & theirs if spec.is_question} - {"describe"}:
                examples[hook] = examples.get(hook) or _order_matters(rules, hook, numbers)
            if all(any(spec.name in _core.OFFERING for spec in specs) for specs in (ours, theirs)):
                examples = _same_words(rules, numbers) | examples
        names = one.name, other.name
        found += [Clash(names, hook, text) for hook, text in sorted(examples.items()) if text]
    return found


class _Swap(_core.Tracer):
    """Answers one question as if the last two rules had changed places."""

    def __init__(self, rules: bs.Rules, hook: str) -> None:
        *company, self._first, self._last = rules.plugins
        self._swapped, self._hook = bs.Rules(*company, self._last, self._first), hook
        self.example = ""  # The first case in which the answer was not the usual one.

    def question(self, hook: str, ask: _core.Ask, *arguments: object) -> object:
        usual = ask(*arguments)
        answer = _core.answer_of(self._swapped, hook, *arguments) if hook == self._hook else usual
        if answer != usual and not self.example:
            self.example = (
                f"{show_call(hook, arguments)} is {show(usual)} if {self._last.name} is listed "
                f"last, but {show(answer)} if {self._first.name} is."
            )
            if arguments and isinstance(state := arguments[0], bs.State):
                self.example += f" The case: {state.players} players, {show_turn(state)}."
        return answer


def _order_matters(rules: bs.Rules, hook: str, numbers: range) -> str:
    """Return a case in which the order of the last two rules at `hook` changes the game, or ""."""
    swap = _Swap(rules, hook)
    swapped = _core.traced(rules, swap)
    if answers := _ALL_ANSWERS.get(hook):
        return swap.example if answers(swapped) != answers(rules) else ""
    for state, reach in _games(swapped, numbers):
        _result(state)
        # Answers can differ and mean the same, such as two seats of which one is out.
        if swap.example:
            swap.example = ""
            if _result(reach(swapped)) != _result(reach(rules)):
                return swap.example
            swap.example = ""
    return ""


def _result(state: bs.State) -> object:
    return state, state.events, [bs.view_for(state, seat) for seat in (*state.to_act, None)]


class _Offers(_core.Tracer):
    """Notes each action that is offered, with its rule and its hook."""

    def __init__(self) -> None:
        self.made: list[tuple[str, str, bs.Action]] = []

    def addition(self, rule: str, hook: str, ask: _core.Ask, *arguments: object) -> object:
        answer = ask(*arguments)
        if answer and hook in _core.OFFERING:
            self.made += [(rule, hook, action) for action in cast(list[bs.Action], answer)]
        return answer


def _same_words(rules: bs.Rules, numbers: range) -> dict[str, str]:
    """Return, by hook, a case in which the last two rules offer actions in the same words."""
    ours, theirs = ({p.name} | _core.parts_of(rules, p.name) for p in rules.plugins[-2:])
    words = functools.cache(lambda action, lang: describe(action, lang, rules=rules).casefold())
    offers = _Offers()
    examples: dict[str, str] = {}
    for state, _ in _games(_core.traced(rules, offers), numbers):
        for seat, lang in itertools.product(state.still_in, ("en", "sv")):
            offers.made.clear()
            bs.legal_actions(state, seat)
            taken = {
                words(a, lang): (rule, a) for rule, _, a in offers.made if rule in theirs - ours
            }
            for rule, hook, action in offers.made:
                if rule in ours - theirs and (rival := taken.get(words(action, lang))):
                    examples.setdefault(
                        hook,
                        f"{words(action, lang)!r} means both {show(action)} of {rule} and "
                        f"{show(rival[1])} of {rival[0]}. The case: {show_turn(state)}.",
                    )
        if examples:
            break
    return examples


def _games(
    rules: bs.Rules, numbers: range
) -> Iterator[tuple[bs.State, Callable[[bs.Rules], bs.State]]]:
    """Yield each state of some games, with a function that reaches it under other rules."""
    tables = rules.player_counts()[:6]
    for number in numbers if tables else ():
        rng, style = random.Random(number), STYLES[number % len(STYLES)]
        deal = functools.partial(_deal, rng.choice(tables), number)
        yield (state := deal(rules)), deal
        for _ in range(_STEPS):
            if not state.to_act:
                break
            action = choose(state, style, rng)
            step = functools.partial(_step, state, action)
            yield (state := bs.apply(state, action)), step


def _deal(players: int, seed: int, rules: bs.Rules) -> bs.State:
    return bs.new_game(players, rules=rules, seed=seed)


def _step(state: bs.State, action: bs.Action, rules: bs.Rules) -> bs.State:
    return bs.apply(attrs.evolve(state, rules=rules), action)
