"""Short ways to set up and play games in tests."""

import random
from pathlib import Path
from typing import ClassVar

import attrs
import pytest

from bluffstopp import (
    Accept,
    Card,
    IllegalAction,
    Pass,
    Phase,
    Play,
    Rules,
    apply,
    hookimpl,
    new_game,
)
from bluffstopp.table import Table
from bluffstopp.testing import stacked_deck
from bluffstopp.testing._random_play import STYLES, choose

ROOT = Path(__file__).parents[1]

card = Card.parse


def cards(text):
    return tuple(map(Card.parse, text.split()))


def deal(hands, *plugins, opening="5H", stock="", dealer=None, seed=1):
    rules = Rules(*plugins)
    opening = opening if rules.has_opening_card() else None
    deck = stacked_deck(hands, opening, stock, rules=rules, dealer=dealer)
    return new_game(len(hands), rules=rules, deck=deck, dealer=dealer, seed=seed)


def lay(state, laid, claim=None):
    """The seat on turn plays, and the window stays open."""
    return apply(state, Play(state.on_turn, card(laid), card(claim or laid)))


def accept_all(state):
    turn = state.turn_number
    while state.phase is Phase.WINDOW and state.turn_number == turn:
        state = apply(state, Accept(state.to_act[0]))
    return state


def play(state, laid, claim=None):
    """The seat on turn plays, and everybody accepts."""
    return accept_all(lay(state, laid, claim))


def passes(state, count=1):
    for _ in range(count):
        state = apply(state, Pass(state.on_turn))
    return state


def refused(state, action):
    with pytest.raises(IllegalAction) as caught:
        apply(state, action)
    return caught.value


def kinds(state):
    return [type(event).__name__ for event in state.events]


def all_cards(state):
    zones = (*state.hands, state.stock, state.pile, state.discards)
    return tuple(sorted(card for zone in zones for card in zone))


def playout(state, seed, steps=200):
    """Yields (action, state) of a seeded game. The seed also picks the style of play."""
    luck = random.Random(seed)
    for _ in range(steps):
        if not state.to_act:
            return
        action = choose(state, STYLES[seed % len(STYLES)], luck)
        state = apply(state, action)
        yield action, state


def rule(name="test-rule", options=None, types=(), **hooks):
    """A plugin from functions that take `self`. `options` go to every hook's `hookimpl`."""
    body = {hook: hookimpl(function, **(options or {})) for hook, function in hooks.items()}
    annotations = {"name": ClassVar[str], "types": ClassVar[tuple]}
    body |= {"name": name, "types": types, "__annotations__": annotations}
    return attrs.frozen(type("Rule", (), body | {"__qualname__": "rule.<locals>.Rule"}))()


BLUFF = Play(0, card("3S"), card("QH"))


def table_of(*seats, **options):
    """A table where seat 0 can open with `BLUFF`, and seat 1 can follow a low heart."""
    deck = stacked_deck(["3S", "9H", *[""] * (len(seats) - 2)], "5H")
    return Table(seats, deck=deck, seed=1, **options)


class Recorder:
    """A frontend that notes its calls. Without `choose`, it will submit later."""

    def __init__(self, choose=lambda view: None, observe=lambda event: None):
        self.calls, self._choose, self._observe = [], choose, observe

    @property
    def events(self):
        return [call[1] for call in self.calls if call[0] == "observe"]

    def count(self, hook):
        return sum(call[0] == hook for call in self.calls)

    @hookimpl
    def game_started(self, view, history):
        self.calls.append(("game_started", view, history))

    @hookimpl
    def observe(self, event):
        self.calls.append(("observe", event))
        self._observe(event)

    @hookimpl
    def choose_action(self, view):
        self.calls.append(("choose_action", view))
        return self._choose(view)

    @hookimpl
    def action_rejected(self, error):
        self.calls.append(("action_rejected", error))
