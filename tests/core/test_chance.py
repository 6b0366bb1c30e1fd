import hashlib
import os
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest

from bluffstopp import DECK, PluginError, Rules, new_game
from bluffstopp.variants import FreeOpening, HandSize

from support import ROOT, cards, deal, rule

GAME = """
import sys
from bluffstopp import load_rules, new_game, view_for
from support import playout
rules = load_rules("drop", "three-card-penalty", "jokers", "decks", "hand-size:cards=25")
for action, state in playout(new_game(4, rules=rules, seed=7), 1, 60):
    print(action, state.events, view_for(state, 0), state.stock, list(set(state.hands[0])))
    print(list({card.suit for card in state.hands[0] if card.suit}))
"""


def test_a_seed_gives_the_same_game_under_other_hash_seeds():
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "PYTHONUTF8": "1"}
    games = {
        subprocess.check_output([sys.executable, "-c", GAME], env=env | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(games) == 1
    assert b"StockRefilled" in games.pop()


@pytest.mark.parametrize(
    ("seed", "hand", "opening"),
    [
        (0, "JC 6D 10D JD KD 2H 9H", "7D"),
        (7, "2C JC 2D 8D AD 8H 3S", "JS"),
        (-1, "2C 3C JC 6D 9D 7H 3S", "7D"),
        (2**127 + 1, "8C QC 4D QH AH 8S 10S", "JS"),
    ],
)
def test_pinned_deals(seed, hand, opening):
    state = new_game(4, seed=seed)
    assert (state.hands[0], state.pile) == (cards(hand), cards(opening))


def test_the_shuffle_is_the_documented_one():
    deck = list(DECK)
    for draw, place in enumerate(range(51, 0, -1)):
        other = int(hashlib.sha256(f"7/#shuffle/{draw}".encode()).hexdigest(), 16) % (place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    assert new_game(2, seed=7).stock == tuple(deck[15:])


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_every_order_of_a_small_deck_is_equally_likely():
    rules = Rules(rule(deck=lambda self: DECK[:4]), HandSize(1), FreeOpening())
    games = (new_game(2, rules=rules, seed=seed) for seed in range(2400))
    orders = Counter((*state.hands[0], *state.hands[1], *state.stock) for state in games)
    assert chi_squared(orders, list(permutations(DECK[:4]))) < 49.7  # p = 0.001 at 23 degrees.


def test_every_card_is_equally_likely_to_open():
    openings = Counter(new_game(2, seed=seed).to_beat for seed in range(1040))
    assert chi_squared(openings, DECK) < 88.0  # p = 0.001 at 51 degrees.


def test_without_a_seed_games_differ():
    assert new_game(2).stock != new_game(2).stock


def test_each_plugin_has_a_stream_of_its_own():
    def roller(name):
        def react(self, chance):
            rolls.setdefault(name, []).append(chance.below(10**9))

        return rule(name, react=react)

    rolls = {}
    deal(["", ""], roller("a"))
    alone, rolls = rolls["a"], {}
    deal(["", ""], roller("b"), roller("a"))
    assert rolls["a"] == alone != rolls["b"]
    assert len(set(alone)) == len(alone) == 4
    assert new_game(2, rules=Rules(roller("a")), seed=3).stock == new_game(2, seed=3).stock


@pytest.mark.parametrize("n", [0, -1, True, 1.5, 2**200])
def test_below_takes_a_positive_whole_number(n):
    with pytest.raises(PluginError) as caught:
        deal(["", ""], rule(react=lambda self, chance: chance.below(n)))
    assert "n must be a whole number" in str(caught.value.__cause__)
