import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bluffstopp
from bluffstopp import (
    DECK,
    JOKER,
    Challenge,
    Drew,
    InvalidInput,
    Outcome,
    Pass,
    Play,
    Rules,
    TurnStarted,
    apply,
    legal_actions,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.testing import rule_sets
from bluffstopp.variants import (
    ClearPile,
    DealAll,
    Decks,
    DropRule,
    FreeOpening,
    HandSize,
    Jokers,
    Match,
    MustFollow,
    NextPlayerChallenges,
    NextPlayerLeads,
    NoPassing,
    PassPenalty,
    PenaltyCounts,
    PlayOn,
    RankClaims,
    Resignation,
    SeveralCards,
    ThreeCardPenalty,
)

from support import accept_all, card, cards, deal, kinds, lay, passes, play, playout, refused, rule

ALL_VARIANTS = (
    *(ThreeCardPenalty(), PenaltyCounts(bluff=2), DropRule(), NextPlayerLeads()),
    *(NextPlayerChallenges(), MustFollow(), NoPassing(), PassPenalty(), FreeOpening()),
    *(ClearPile(), Jokers(), Decks(), HandSize(3), PlayOn(), Resignation()),
    *(RankClaims(), SeveralCards(), DealAll(), Match(2)),
)


def challenged(laid, *plugins):
    return apply(lay(deal([laid, "", ""], *plugins), laid, "QH"), Challenge(2))


@pytest.mark.parametrize(("laid", "sizes"), [("3S", [9, 7, 7]), ("QH", [6, 7, 10])])
def test_three_card_penalty(laid, sizes):
    state = challenged(laid, ThreeCardPenalty())
    assert ([len(hand) for hand in state.hands], state.pile) == (sizes, cards(f"5H {laid}"))


def test_penalty_counts_win_in_either_order_and_leave_other_offences_alone():
    counts, three = PenaltyCounts(bluff=5), ThreeCardPenalty()
    for plugins in ((counts, three), (three, counts)):
        assert [challenged(laid, *plugins).events[1].count for laid in ("3S", "QH")] == [5, 3]
    assert "PileTaken" in kinds(challenged("QH", counts))
    assert challenged("QH", PenaltyCounts(wrong_challenge=1)).events[1].count == 1


@pytest.mark.parametrize("laid", ["3S", "QH"])
def test_next_player_leads(laid):
    assert challenged(laid, NextPlayerLeads()).events[-1] == TurnStarted(1, 2, None)


def test_next_player_challenges():
    assert lay(deal(["9H", "", ""], NextPlayerChallenges()), "9H").to_act == (1,)


def test_must_follow():
    state = deal(["9H 3S", "4H 4S"], MustFollow(), HandSize(2))
    assert refused(state, Pass(0)).code == "must-play"
    assert Pass(1) in legal_actions(play(state, "3S", "6H"), 1)
    with_joker = deal(["JOKER", ""], MustFollow(), Jokers(), HandSize(1))
    assert Pass(0) not in legal_actions(with_joker, 0)


def test_no_passing():
    state = deal(["3S", ""], NoPassing())
    assert refused(state, Pass(0)).code == "must-play"
    assert list(legal_actions(play(state, "3S", "AH"), 1)) == [Pass(1)]


def test_pass_penalty():
    assert (
        Drew(0, 2, cards("AS KS")) in passes(deal(["", ""], PassPenalty(2), stock="AS KS")).events
    )
    assert "Drew" not in kinds(passes(deal(["", ""], PassPenalty(), opening="AH")))


def test_free_opening():
    state = deal(["", ""], FreeOpening())
    assert kinds(state) == ["Dealt", "Dealt", "TurnStarted"]
    assert (state.pile, state.to_beat, len(state.stock)) == ((), None, 38)


def test_clear_pile():
    state = challenged("3S", ClearPile(), ThreeCardPenalty())
    assert kinds(state) == ["Challenged", "Drew", "TurnStarted", "PileCleared"]
    assert (state.pile, state.discards) == ((), cards("5H 3S"))
    assert passes(deal(["", ""], ClearPile())).pile == cards("5H")
    assert passes(deal(["", ""], ClearPile()), 2).discards == cards("5H")
    assert "PileCleared" not in kinds(challenged("3S", ClearPile()))


def test_jokers():
    assert challenged("JOKER", Jokers()).events[0].bluff is False
    state = deal(["", ""], Jokers(), opening="JOKER")
    assert (state.pile, state.to_beat, view_for(state, 0).claims) == ((JOKER,), None, DECK)
    assert Rules(Jokers(3), Decks(2)).deck() == (*sorted(DECK * 2), JOKER, JOKER, JOKER)


def test_decks():
    state = deal(["QH QH", *[""] * 13], Decks())
    assert list(legal_actions(state, 0)).count(Play(0, card("QH"), card("KH"))) == 1
    assert lay(state, "QH").hands[0].count(card("QH")) == 1


def test_hand_size():
    assert [len(hand) for hand in deal([""] * 17, HandSize(3)).hands] == [3] * 17


def test_play_on():
    state = play(deal(["6H", "7H", "8H", ""], PlayOn(), HandSize(1)), "6H")
    assert (state.finished, state.outcome, state.still_in) == ((0,), None, (1, 2, 3))
    assert (state.left_of(3), state.right_of(1)) == (1, 3)
    assert passes(state, 2).to_beat == card("6H")  # With the claimant out, all must pass.
    assert (passes(state, 3).on_turn, passes(state, 3).to_beat) == (1, None)
    window = lay(state, "7H")
    assert window.to_act == (2, 3)
    assert apply(window, Challenge(3)).on_turn == 2  # The lead of one who went out moves on.
    assert play(accept_all(window), "8H").outcome == Outcome(0, (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: DropRule(penalty=7), "penalty must be a whole number from 3 to 6, not 7"),
        (lambda: DropRule(penalty=3.0), "whole number"),
        (lambda: DropRule(notice=float("nan")), "notice must be a number from 0.0 to 1.0"),
        (lambda: PenaltyCounts(), "at least one"),
        (lambda: PenaltyCounts(bluff=0), "from 1 to 52"),
        (lambda: Jokers(True), "not True"),
        (lambda: Decks(9), "from 1 to 8"),
        (lambda: HandSize(0), "from 1 up"),
        (lambda: PassPenalty("1"), "not '1'"),
    ],
)
def test_bad_options(make, words):
    with pytest.raises(InvalidInput, match=words):
        make()


def test_must_follow_has_no_say_on_a_free_lead():
    lenient = rule(may_pass=lambda self: True)
    assert Pass(0) in legal_actions(deal(["", ""], lenient, MustFollow(), FreeOpening()), 0)


def assert_same_game(one, other, players, seed):
    games = [
        [(a, s.events, s.hands, s.stock, s.to_act) for a, s in playout(start, seed, 80)]
        for start in (new_game(players, rules=rules, seed=seed) for rules in (one, other))
    ]
    assert games[0] == games[1] != []


@settings(max_examples=50)
@given(rule_sets(), st.integers(2, 4), st.integers(0, 999), st.randoms())
def test_any_mix_is_a_game_and_its_order_is_no_matter(rules, players, seed, luck):
    shuffled = luck.sample(rules.plugins, len(rules.plugins))
    assert_same_game(rules, Rules(*shuffled), players, seed)


@settings(max_examples=10)
@given(st.permutations(ALL_VARIANTS), st.integers(0, 999))
def test_all_variants_combine_in_any_order(plugins, seed):
    assert_same_game(Rules(*ALL_VARIANTS), Rules(*plugins), 4, seed)


def test_each_variant_is_installed_under_its_name():
    for plugin in ALL_VARIANTS:
        spec = "penalty-counts:bluff=1" if plugin.name == "penalty-counts" else plugin.name
        assert type(load_rules(spec).plugins[0]) is type(plugin)


def test_variants_import_only_public_names():
    files = list(Path(bluffstopp.variants.__file__).parent.glob("_[a-z]*.py"))
    assert len(files) > 15
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert "bluffstopp" not in node.module
            elif isinstance(node, ast.Attribute):
                assert not node.attr.startswith("_")
                assert ast.unparse(node.value) != "bs" or node.attr in bluffstopp.__all__


def test_the_core_names_no_variant():
    core = Path(bluffstopp.__file__).with_name("_core")
    text = "".join(file.read_text(encoding="utf-8") for file in core.rglob("*.py"))
    for plugin in ALL_VARIANTS:
        assert type(plugin).__name__ not in text
        assert f'"{plugin.name}"' not in text
