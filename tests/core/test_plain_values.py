"""Integers of any class, wrong types, and what a notebook does with a value."""

import copy

import pytest

from bluffstopp import (
    DrawCards,
    InvalidInput,
    Pass,
    Rules,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.arena import tournament
from bluffstopp.bots import ExpertBot, HonestBot, RandomBot
from bluffstopp.codec import Record, dumps
from bluffstopp.frontends import Terminal
from bluffstopp.table import Table
from bluffstopp.testing import check_plugin, position, stacked_deck
from bluffstopp.variants import HandSize, Jokers, PenaltyCounts

from support import card


class Whole:
    """An integer that is no `int`, as NumPy's are."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def played(n):
    rules = Rules(HandSize(n(3)), PenaltyCounts(bluff=n(2)))
    state = new_game(n(3), rules=rules, seed=n(5), dealer=n(0))
    table = Table([RandomBot(seed=n(1)), None, None], rules=rules, seed=n(5), dealer=n(0))
    table.seat(n(1)).submit(Pass(n(1)), turn_number=n(1))
    table.replace(n(2), HonestBot(seed=n(2)))
    table.run(n(2), [n(2), n(0)])
    result = tournament([HonestBot] * 2, games=n(2), seed=n(1), max_steps=n(9))
    values = [state, view_for(state, n(1)), table.record.upto(n(2)), result.record(n(1))]
    values += [*events_for(state, n(1)), *table.seat(n(1)).events(n(2)), DrawCards(n(2))]
    values += [legal_actions(state, n(1))[0], position(["2C", "3C"], on_turn=n(1), seed=n(1))]
    return [*map(dumps, values), repr(values), result.to_json()]


def test_any_integer_is_taken_and_stored_as_an_int():
    assert played(Whole) == played(int)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: new_game(2, seed=True),
        lambda: HandSize(True),
        lambda: ExpertBot(skill=True),
        lambda: ExpertBot(skill=1.5),
        lambda: check_plugin(Jokers(), alongside=Jokers()),
        lambda: card("4S").beats("3S"),
        lambda: stacked_deck(hands=2),
        lambda: Record.load(None),
        lambda: Record(2, Rules(), 1).save(3),
        lambda: Terminal(stdout="log.txt"),
        lambda: Terminal(stdin="moves.txt"),
    ],
)
def test_a_wrong_type_gives_our_own_error(misuse):
    with pytest.raises(InvalidInput):
        misuse()


def test_a_view_reads_well_and_a_deep_copy_is_free():
    state = position(["2C QH", "3C"], to_beat="5H", pile="5H")
    assert "hand=2♣ Q♥" in repr(view := view_for(state, 0))
    assert copy.deepcopy(state) is state and copy.deepcopy(view) is view


def test_player_counts():
    assert Rules().player_counts() == (2, 3, 4, 5, 6, 7)
    assert Rules(HandSize(26)).player_counts() == ()
