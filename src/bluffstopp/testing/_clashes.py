"""`clashes`: finds the pairs of rules whose order matters, or whose actions sound alike."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator, Set
from typing import final

import attrs

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp.frontends import describe

from ._checked_game import names_in
from ._random_play import STYLES, choose
from ._report_text import show, show_call, show_turn

_STEPS = 200  # The most actions in one game.
# For each question that takes no state, a function that returns the answers to all its inputs.
_ALL_ANSWERS: dict[str, Callable[[bs.Rules], object]] = {
    "deck": bs.Rules.deck,
    "has_opening_card": bs.Rules.has_opening_card,
    "hand_size": lambda rules: [(n, rules.hand_size(n)) for n in rules.player_counts()],
    "meaning": lambda rules: [rules.meaning(card) for card in rules.deck()],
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

    A question that takes no state is tried on all its inputs, except for `describe` and `reword`,
    which change only words. The rest are tried in random games, which can miss a rare case.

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
        hand_size(players=2, deal_number=1) is 9 if hand-size is listed last, but 5 if five is.
    """
    seed = _core.check_number("seed", seed, 0, 2**64)
    numbers = range(seed, seed + _core.check_number("games", games, 1))
    whole = bs.Rules(*plugins)
    found = []
    for one, other in itertools.combinations(plugins, 2):
        ours, theirs = names_in(whole, one), names_in(whole, other)
        if one.name in theirs or other.name in ours:
            continue
        impls = _core.dispatch_of(whole).impls
        specs = [{impl.spec for impl in impls if impl.plugin in side} for side in (ours, theirs)]
        shared = {spec.name for spec in specs[0] & specs[1] if spec.is_question} - {
            "describe",
            "reword",
        }
        rest = tuple(plugin for plugin in plugins if plugin not in (one, other))
        examples: dict[str, str] = {}
        # A third rule can hide a clash, or bring it out. One that replaces a part always stays.
        for company in dict.fromkeys((tuple(p for p in rest if p.name in ours | theirs), rest)):
            rules = bs.Rules(*company, one, other)
            for hook in shared - examples.keys():
                examples |= _order_matters(rules, hook, numbers)
            if all(any(spec.name in _core.OFFERING for spec in side) for side in specs):
                examples |= _same_words(rules, ours - theirs, theirs - ours, numbers)
        found += [Clash((one.name, other.name), *each) for each in sorted(examples.items())]
    return found


def _order_matters(rules: bs.Rules, hook: str, numbers: range) -> dict[str, str]:
    """Return the hook with a case, if the order of the last two rules at it changes the game."""
    *company, first, last = rules.plugins
    ask_swapped = getattr(_core.dispatch_of(bs.Rules(*company, last, first)).ask, hook)
    cases: list[str] = []

    def swap(_rule: str | None, asked: str, ask: _core.Ask, *arguments: object) -> object:
        usual = ask(*arguments)
        answer = ask_swapped(*arguments) if asked == hook else usual
        if answer != usual and not cases:
            where = [f" The case: {show_turn(it)}." for it in arguments if isinstance(it, bs.State)]
            cases.append(
                f"{show_call(hook, arguments)} is {show(usual)} if {last.name} is listed last, but "
                f"{show(answer)} if {first.name} is.{''.join(where)}"
            )
        return answer

    swapped = _core.traced(rules, swap)
    if answers := _ALL_ANSWERS.get(hook):
        return {hook: cases[0]} if answers(swapped) != answers(rules) else {}
    for state, reach in _games(swapped, numbers):
        # Answers can differ and mean the same, such as two seats of which one is out.
        result = _result(state)
        if cases and result != _result(reach(rules=rules)):
            return {hook: cases[0]}
        cases.clear()
    return {}


def _result(state: bs.State) -> object:
    return state, state.events, [bs.view_for(state, seat) for seat in (*state.to_act, None)]


def _same_words(rules: bs.Rules, ours: Set[str], theirs: Set[str], games: range) -> dict[str, str]:
    """Return, by hook, a case in which rules of both sides offer actions in the same words."""
    words = functools.cache(lambda action, lang: describe(action, lang, rules=rules).casefold())
    examples: dict[str, str] = {}
    offers: list[tuple[str, str, bs.Action]] = []

    def note(rule: str, hook: str, ask: Callable[..., list[bs.Action]], *given: object) -> object:
        if (answer := ask(*given)) and hook in _core.OFFERING:
            offers.extend((rule, hook, action) for action in answer)
        return answer

    for state, _ in _games(_core.traced(rules, note), games):
        for seat, lang in itertools.product(state.still_in, ("en", "sv")):
            offers.clear()
            bs.legal_actions(state, seat)
            taken = {words(it, lang): (rule, it) for rule, _, it in offers if rule in theirs}
            for rule, hook, action in offers:
                if rule not in ours or hook in examples:
                    continue
                said = words(action, lang)
                if said in taken:
                    other_rule, other = taken[said]
                    both = f"{show(action)} of {rule} and {show(other)} of {other_rule}"
                    examples[hook] = f"{said!r} means both {both}. The case: {show_turn(state)}."
    return examples


def _games(rules: bs.Rules, numbers: range) -> Iterator[tuple[bs.State, Callable[..., bs.State]]]:
    """Yield each state of some games, with a function that reaches it under any `rules=`."""
    tables = rules.player_counts()[:6]
    for number in numbers if tables else ():
        rng, style = random.Random(number), STYLES[number % len(STYLES)]
        reach = functools.partial(bs.new_game, rng.choice(tables), seed=number)
        for _ in range(_STEPS):
            yield (state := reach(rules=rules)), reach
            if not state.to_act:
                break
            reach = functools.partial(_step, state, choose(state, style, rng))


def _step(state: bs.State, action: bs.Action, rules: bs.Rules) -> bs.State:
    return bs.apply(state if state.rules is rules else attrs.evolve(state, rules=rules), action)
