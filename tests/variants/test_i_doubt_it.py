import pytest

from bluffstopp import (
    Challenge,
    Pass,
    Play,
    Rank,
    Rules,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.codec import Record, dumps, loads
from bluffstopp.frontends import describe, narrate
from bluffstopp.testing import position
from bluffstopp.variants import Add, Done, IDoubtIt

from cookbook import rules_of
from support import accept_all, card, cards, lay, playout

RULES = Rules(IDoubtIt())


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [26, 26]), (3, [18, 17, 17]), (5, [11, 11, 10, 10, 10])]
)
def test_the_whole_deck_is_dealt(players, sizes):
    state = new_game(players, rules=RULES, seed=1)
    assert ([len(hand) for hand in state.hands], state.stock, state.pile) == (sizes, (), ())


def test_the_rank_runs_on_with_each_turn_challenged_or_not_and_nobody_may_pass():
    state, ranks = new_game(3, rules=RULES, seed=1), []
    for turn in range(15):
        seat = state.on_turn
        claims = view_for(state, seat).claims
        assert len(claims) == 4 and Pass(seat) not in legal_actions(state, seat)
        ranks += {claim.rank for claim in claims}
        state = apply(apply(state, Play(seat, state.hands[seat][0], claims[0])), Done(seat))
        state = accept_all(state) if turn % 3 else apply(state, Challenge(state.to_act[0]))
    assert ranks == [Rank.ACE, *map(Rank, range(2, 15)), Rank.TWO]


@pytest.mark.parametrize(("last", "bluff"), [("AS", False), ("3S", True)])
def test_four_cards_are_the_most_and_one_false_card_is_a_bluff(last, bluff):
    state = lay(position(["AC AD AH AS 3S", "2C"], rules=RULES), "AC", "AH")
    for added in cards(f"AD AH {last}"):
        state = apply(state, Add(0, added))
    assert (state.to_act, view_for(state, 1).open_cards) == ((1,), 4)
    assert apply(state, Challenge(1)).events[0].bluff is bluff


@pytest.mark.parametrize("text", ["i-doubt-it several-cards:2", "several-cards:2 i-doubt-it"])
def test_a_listed_part_replaces_the_included_one(text):
    state = lay(position(["AC AD AH", "2C"], rules=rules_of(text)), "AC")
    assert apply(state, Add(0, card("AD"))).to_act == (1,)


def test_a_save_names_only_the_game():
    actions = [action for action, _ in playout(new_game(3, rules=RULES, seed=1), 1, 30)]
    record = Record(3, RULES, 1, actions=actions)
    assert loads(dumps(record), Record) == record
    assert "deal-all" not in dumps(record)


@pytest.mark.parametrize(("lang", "start"), [("en", "I Doubt It: get"), ("sv", "I Doubt It: bli")])
def test_its_rules_are_its_own_and_other_variants_are_listed(lang, start):
    alone = describe(RULES, lang)
    assert alone.startswith(start)
    assert not any(part.name in alone for part in RULES.all_plugins)
    with_others = describe(rules_of("i-doubt-it jokers several-cards:2"), lang)
    assert "- jokers:" in with_others and "- several-cards:" in with_others


def test_its_log_tells_each_play_once_and_nothing_of_the_base_game():
    state = new_game(3, rules=RULES, seed=1)
    events = list(events_for(state, None))
    for count in (3, 1):
        seat = state.on_turn
        first, *more = state.hands[seat][:count]
        actions = [Play(seat, first, RULES.claims(state)[0]), *(Add(seat, c) for c in more)]
        for action in (*actions, Done(seat)):
            state = apply(state, action)
            events += events_for(state, None)
        state = accept_all(state)
    assert narrate(events, names=["Anna", "Bo", "Cy"], rules=RULES) == [
        "The turn went to Anna.",
        "Anna claimed three aces.",
        "Bo claimed a 2.",
    ]
    assert "beat" not in describe(view_for(state, 2))
