"""What a claim means, and that the other seats hear no more than that."""

import attrs
import pytest

import bluffstopp as bs
from bluffstopp.codec import Record, dumps, from_data, loads, to_data
from bluffstopp.table import Table
from bluffstopp.testing import position, stacked_deck
from bluffstopp.variants import Jokers, RankClaims

from support import card, cards, lay, refused, rule

RANKS = bs.Rules(RankClaims())


@attrs.frozen
class Height:
    is_high: bool


def by_height(**hooks):
    return rule(meaning=lambda self, card: Height(card.rank > 8), types=(Height,), **hooks)


def start(rules=RANKS, hand="JS 4H", to_beat="5D"):
    return position([hand, "2C"], to_beat=to_beat, rules=rules)


def test_the_base_game_means_the_whole_card():
    assert [bs.Rules().meaning(each) for each in bs.DECK] == list(bs.DECK)


def test_no_hook_is_asked_about_the_joker():
    assert bs.Rules(rule(meaning=lambda self: 1 / 0)).meaning(bs.JOKER) is bs.JOKER


def test_a_play_is_true_if_the_meanings_are_equal():
    rules = bs.Rules(by_height())
    assert rules.is_truthful(*cards("9C AH"))
    assert not rules.is_truthful(*cards("8H 9H"))
    assert not rules.is_truthful(bs.JOKER, card("9H"))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("red", "expected card.rank, card.suit, or an instance of one of its `types`, got str"),
        (12, "got int"),
        (bs.Rank.ACE, "another rank than the card's"),
        (bs.Suit.CLUBS, "another suit than the card's"),
        (card("QS"), "another card than the card's"),
        (Height(True), "Height must be listed in its `types`"),
    ],
)
def test_any_other_answer_is_refused(answer, words):
    with pytest.raises(bs.PluginError, match=f"'test-rule', hook 'meaning'.*{words}"):
        bs.Rules(rule(meaning=lambda self: answer)).meaning(card("QH"))


def test_meaning_takes_a_card():
    with pytest.raises(bs.InvalidInput, match=r"Card\.parse"):
        RANKS.meaning("QH")


@pytest.mark.parametrize("laid", ["JS", "4H"])
@pytest.mark.parametrize("named", ["JC", "JD", "JH", "JS"])
def test_whichever_jack_is_named_the_first_is_heard(laid, named):
    state = lay(start(), laid, named)
    assert state.to_beat == card("JC")
    assert bs.events_for(state, 1) == (bs.Played(0, card("JC")),)
    assert bs.apply(state, bs.Challenge(1)).events[0].bluff == (laid == "4H")


def test_the_claim_is_checked_as_named_and_replaced_by_a_legal_one():
    only_red = rule(claims=lambda self: cards("JD JH"))
    state = start(bs.Rules(RankClaims(), only_red))
    assert refused(state, bs.Play(0, *cards("JS JS"))).code == "illegal-claim"
    assert lay(state, "JS", "JH").to_beat == card("JD")


def test_no_verdict_changes():
    stand_in = rule(is_truthful=lambda self, card, claim: (card, claim) == cards("4H JH") or None)
    state = start(bs.Rules(RankClaims(), stand_in))
    assert lay(state, "4H", "JH").to_beat == card("JH")
    assert lay(state, "4H", "JS").to_beat == card("JC")


def test_a_rule_with_only_is_truthful_has_its_claims_as_named():
    rules = bs.Rules(rule(is_truthful=lambda self, card, claim: card.rank == claim.rank))
    assert lay(start(rules, to_beat=None), "JS", "JH").to_beat == card("JH")
    plays = bs.view_for(start(rules, to_beat=None), 0).true_plays()
    assert plays == [bs.Play(0, *cards("4H 4C")), bs.Play(0, *cards("JS JC"))]


def test_each_card_gets_the_lowest_claim_that_it_makes_true():
    view = bs.view_for(start(bs.Rules(RankClaims(), Jokers()), "JS JH 4H JOKER"), 0)
    expected = ["JH JC", "JS JC", "JOKER 6C"]
    assert view.true_plays() == [bs.Play(0, *cards(play)) for play in expected]


def test_a_meaning_without_words_or_without_a_plural_is_still_told():
    assert bs.Rules(by_height()).describe_claim(card("AH")) == "height True"
    singular = bs.Rules(by_height(describe=lambda self: "a high card"))
    assert singular.describe_claim(card("AH"), count=2) == "2 \N{MULTIPLICATION SIGN} a high card"


PLAY = bs.Play(0, *cards("JS JS"))
RECORD = Record(2, RANKS, 1, deck=stacked_deck(["JS", ""], "5D"), actions=[PLAY])


def test_a_record_holds_the_action_as_it_was_made():
    table = Table.resume(loads(dumps(RECORD), Record), [None, None])
    assert (table.record.actions, table.state.to_beat) == ((PLAY,), card("JC"))


def test_a_game_from_format_1_keeps_its_claims_as_named_to_its_end():
    data = to_data(RECORD) | {"format": 1}
    del data["from_format_1"]
    old = from_data(data, Record, verify=False)
    table = Table.resume(loads(dumps(old.upto(0)), Record), [None, None])
    assert bs.apply(loads(dumps(table.state), bs.State), PLAY).to_beat == card("JS")
    table.seat(0).submit(PLAY, turn_number=1)
    assert table.record == old != RECORD
    assert to_data(table.record)["format"] == 2
    assert [*loads(dumps(table.record), Record).states()][-1].to_beat == card("JS")


def test_a_state_of_format_1_is_in_its_first_deal():
    state = bs.apply(start(), bs.Pass(0))
    data = to_data(state) | {"format": 1}
    for key in ("deal_number", "turn_in_deal", "from_format_1", "eliminated", "pause"):
        del data[key]
    old = from_data(data, bs.State)
    assert (old.deal_number, old.turn_in_deal, old.turn_number) == (1, 2, 2)
