"""Hypothesis strategies. Only these need the `testing` extra."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from bluffstopp import DECK, JOKER, Card, RulePlugin, Rules, State, new_game, variants
from bluffstopp._core import check_number, check_players, conflicts_of
from bluffstopp._plugins import require

from ._random_play import STYLES, played_on

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy


def cards(*, jokers: bool = False) -> SearchStrategy[Card]:
    """Return a Hypothesis strategy for the 52 cards.

    Args:
        jokers: Whether to include the joker too.

    Raises:
        ImportError: Hypothesis, which comes with the `testing` extra, is not installed.

    Examples:
        >>> from hypothesis import given
        >>> from bluffstopp import Card
        >>> from bluffstopp.testing import cards
        >>> @given(cards(jokers=True))
        ... def test_a_code_names_its_card(card):
        ...     assert Card.parse(card.code) == card
        >>> test_a_code_names_its_card()
    """
    require("hypothesis", "testing")
    from hypothesis import strategies as st

    return st.sampled_from((*DECK, JOKER) if jokers else DECK)


def rule_sets(*plugins: RulePlugin) -> SearchStrategy[Rules]:
    """Return a Hypothesis strategy for mixes of the built-in variants, in any order.

    Their options vary too. A variant that conflicts with one of `plugins` is left out. The whole
    game `i-doubt-it` is no variant, but the variants that it is made of are mixed in.

    Args:
        *plugins: Plugins that every mix includes. Each replaces a variant of the same name.

    Raises:
        ImportError: Hypothesis, which comes with the `testing` extra, is not installed.

    Examples:
        >>> from hypothesis import given, settings
        >>> from bluffstopp import JOKER
        >>> from bluffstopp.testing import rule_sets
        >>> from bluffstopp.variants import Jokers
        >>> @settings(max_examples=5, deadline=None)
        ... @given(rule_sets(Jokers(3)))
        ... def test_no_variant_changes_the_jokers(rules):
        ...     assert rules.deck().count(JOKER) == 3
        >>> test_no_variant_changes_the_jokers()
    """
    require("hypothesis", "testing")
    from hypothesis import strategies as st

    count = st.none() | st.integers(1, 52)
    options: list[SearchStrategy[RulePlugin]] = [
        st.builds(variants.ThreeCardPenalty),
        st.tuples(count, count, count, count).filter(any).map(lambda c: variants.PenaltyCounts(*c)),
        st.builds(variants.DropRule, st.integers(3, 6), st.sampled_from([0.25, 0.0, 1.0, 0.7])),
        st.builds(variants.NextPlayerLeads),
        st.builds(variants.NextPlayerChallenges),
        st.builds(variants.MustFollow),
        st.builds(variants.NoPassing),
        st.builds(variants.PassPenalty, st.integers(1, 4)),
        st.builds(variants.FreeOpening),
        st.builds(variants.ClearPile),
        st.builds(variants.Jokers, st.integers(1, 8)),
        st.builds(variants.Decks, st.integers(1, 8)),
        st.builds(variants.HandSize, st.integers(1, 12)),
        st.builds(variants.PlayOn),
        st.builds(variants.Resignation),
        st.builds(variants.RankClaims),
        st.builds(variants.SeveralCards, st.integers(2, 8)),
        st.builds(variants.DealAll),
        st.builds(variants.Match, st.integers(2, 4)),
    ]

    refused = {name for rule in Rules(*plugins).all_plugins for name in conflicts_of(rule)}

    @st.composite
    def mixes(draw: DrawFn) -> Rules:
        chosen = [draw(option) for option in options if draw(st.booleans())]
        allowed = [variant for variant in chosen if variant.name not in refused]
        by_name = {plugin.name: plugin for plugin in (*allowed, *plugins)}
        return Rules(*draw(st.permutations(list(by_name.values()))))

    return mixes()


def states(
    rules: Rules | SearchStrategy[Rules] | None = None,
    *,
    players: int | None = None,
    max_steps: int = 150,
) -> SearchStrategy[State]:
    """Return a Hypothesis strategy for states that are reached by legal play.

    A failing example shrinks towards the deal.

    Args:
        rules: A rule set, or a strategy for rule sets. By default,
            [`rule_sets()`][bluffstopp.testing.rule_sets].
        players: The number of seats. By default, any number up to 8 that the deck can serve.
        max_steps: The most actions to play after the deal.

    Raises:
        ImportError: Hypothesis, which comes with the `testing` extra, is not installed.
        InvalidInput: `max_steps` is negative, or `players` does not fit the rules.

    Examples:
        >>> from hypothesis import given, settings
        >>> from bluffstopp import legal_actions
        >>> from bluffstopp.testing import states
        >>> @settings(max_examples=5, deadline=None)
        ... @given(states(players=3, max_steps=20))
        ... def test_whoever_is_to_act_has_an_action(state):
        ...     assert all(legal_actions(state, seat) for seat in state.to_act)
        >>> test_whoever_is_to_act_has_an_action()
    """
    require("hypothesis", "testing")
    from hypothesis import strategies as st

    max_steps = check_number("max_steps", max_steps, 0)
    if players is not None:
        players = check_number("players", players, 2)
    if isinstance(rules, Rules):
        check_players(players or 2, rules)
        rules = st.just(rules)
    tables = rule_sets() if rules is None else rules

    @st.composite
    def reached(draw: DrawFn) -> State:
        chosen = draw(tables.filter(lambda mix: (players or 2) in mix.player_counts()))
        seats = players or draw(st.sampled_from(chosen.player_counts()[:7]))
        seed, style = draw(st.integers(0, 2**32)), draw(st.sampled_from(STYLES))
        state = new_game(seats, rules=chosen, seed=seed, dealer=draw(st.integers(0, seats - 1)))
        return played_on(state, style, random.Random(seed), draw(st.integers(0, max_steps)))

    return reached()
