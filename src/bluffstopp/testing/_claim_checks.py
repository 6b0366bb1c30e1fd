"""Checks that a claim tells the players all that matters about it."""

from collections import Counter
from collections.abc import Iterator

import attrs

import bluffstopp as bs
from bluffstopp import _core

from ._checked_game import Fault
from ._report_text import show


def check_claims_follow_meaning(state: bs.State, step: int) -> None:
    """Raise `Fault` if the legal claims depend on a part of the card to beat that nobody hears."""
    rules, to_beat = state.rules, state.to_beat
    if state.phase is not bs.Phase.TURN or to_beat is None:
        return
    meaning = rules.meaning(to_beat)
    if meaning is to_beat:
        return
    claims = rules.claims(state)
    for other in dict.fromkeys(rules.deck()):
        if other is to_beat or rules.meaning(other) != meaning:
            continue
        others_claims = rules.claims(attrs.evolve(state, to_beat=other))
        if others_claims != claims:
            raise Fault(
                "its legal claims depend on a part of the card to beat that its meaning leaves "
                f"out. {to_beat} and {other} both mean {show(meaning)}. On {to_beat} the claims "
                f"are {show(claims)}, but on {other} they are {show(others_claims)}. Write a "
                "`claims` hook that goes by `state.rules.meaning(state.to_beat)` alone",
                step,
            )


def claim_advice(plugin: bs.RulePlugin, rules: bs.Rules) -> Iterator[str]:
    """Yield advice for a rule whose claims would be worded badly."""
    if plugin in _core.plugins_with(rules, "meaning"):
        yield from _unworded_meanings(plugin, rules)
    elif plugin in _core.plugins_with(rules, "is_truthful") and (alike := _alike_claims(rules)):
        yield (
            f"the same cards make the claims {show(alike)} true, but players hear each as a whole "
            "card. If they are one claim, say so with the hook `meaning`"
        )


def _unworded_meanings(plugin: bs.RulePlugin, rules: bs.Rules) -> Iterator[str]:
    for meaning in dict.fromkeys(map(rules.meaning, rules.deck())):
        if type(meaning) in _core.types_of(plugin) and not rules.describe(meaning, "en", ()):
            yield f"`describe` has no words for the meaning {show(meaning)}"
            return


def _alike_claims(rules: bs.Rules) -> list[bs.Card]:
    """Return some whole-card claims that the same cards make true, or none if there are none."""
    deck = list(dict.fromkeys(rules.deck()))
    claims = [card for card in deck if card is not bs.JOKER and rules.meaning(card) is card]
    try:
        true_cards = {
            claim: frozenset(card for card in deck if rules.is_truthful(card, claim))
            for claim in claims
        }
    except bs.PluginError:  # A rule may fail on a claim that it never allows.
        return []
    # Where twos are wild, only the twos make a claim of a two true. That is no sign of a meaning.
    wild = frozenset(deck).intersection(*true_cards.values())
    uses = Counter(cards for cards in true_cards.values() if cards != wild)
    shared = next((cards for cards, count in uses.items() if count > 1), None)
    return [claim for claim, cards in true_cards.items() if cards == shared]
