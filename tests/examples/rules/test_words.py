"""A sentence about its reader says "you", and is grammatical for the others too."""

import pytest
from last_card import Caught, SaidLastCard, Silent
from secret_swap import Swapped
from sneak import GotAway, Searched, Sneaked
from winner_sets_penalty import Sentence

from cookbook import rules_of
from support import card

RULES = rules_of("last-card secret-swap sneak winner-sets-penalty")
SWAP = Swapped(0, card("3S"), card("KS"))


@pytest.mark.parametrize(
    ("value", "reader", "english", "swedish"),
    [
        (Silent(0), 0, "You have not said", "Du har inte sagt"),
        (Silent(0), 1, "Al has not said", "Al har inte sagt"),
        (SaidLastCard(0), 0, "You said:", "Du sa:"),
        (Caught(0, 1), 0, "You caught Bo not", "Du kom på Bo med"),
        (Caught(0, 1), 1, "Al caught you not", "Al kom på dig med"),
        (Caught(0, 1), None, "Al caught Bo not", "Al kom på Bo med"),
        (SWAP, 0, "You secretly swapped", "Du bytte i smyg"),
        (SWAP, None, "Al secretly swapped", "Al bytte i smyg"),
        (Sneaked(0, card("3S")), 0, "You sneaked", "Du smusslade"),
        (Searched(0, 1, None), 1, "Al searched you and", "Al visiterade dig och"),
        (GotAway(1), 1, "You got away", "Du kom undan"),
        (Sentence(0, 1), 0, "You won the right to set the penalty for Bo", "Du bestämmer straffet"),
        (Sentence(0, 1), 1, "Al won the right to set your penalty", "Al bestämmer ditt straff"),
        (Sentence(0, 1), None, "Al won the right to set the penalty", "Al bestämmer straffet för"),
    ],
)
def test_the_sentence_fits_its_reader(value, reader, english, swedish):
    assert RULES.describe(value, "en", ["Al", "Bo"], reader).startswith(english)
    assert RULES.describe(value, "sv", ["Al", "Bo"], reader).startswith(swedish)
