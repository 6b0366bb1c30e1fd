from bluffstopp_same_rank import SameRank

from bluffstopp import Rules, load_rules, view_for
from bluffstopp.testing import check_plugin, position


def test_a_king_can_be_answered_with_a_king():
    state = position(["KS", "2C"], to_beat="KH", rules=Rules(SameRank()))
    assert [card.code for card in view_for(state, 0).claims] == ["KC", "KD", "AH", "KS"]


def test_it_breaks_no_game():
    check_plugin(SameRank())


def test_it_is_installed_under_its_name():
    assert load_rules("same-rank") == Rules(SameRank())
