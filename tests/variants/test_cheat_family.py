"""`rank-claims`, `several-cards` and `deal-all`."""

import itertools

import pytest

from bluffstopp import (
    DECK,
    JOKER,
    Accept,
    Challenge,
    Phase,
    Rules,
    Zone,
    apply,
    events_for,
    legal_actions,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp.bots import CardTracker
from bluffstopp.frontends import describe, narrate
from bluffstopp.testing import position
from bluffstopp.variants import (
    Add,
    Added,
    ClaimedSeveral,
    Done,
    Drop,
    RankClaims,
    Resign,
    SeveralCards,
)

from support import accept_all, all_cards, card, cards, deal, kinds, lay, rule


def start(hand, *specs, **options):
    rules = load_rules("rank-claims", *specs)
    return position([hand, "2D 3D", "4D 5D"], rules=rules, **options)


def add(state, text):
    for each in cards(text):
        state = apply(state, Add(state.on_turn, each))
    return state


def test_any_higher_rank_may_be_claimed_and_the_suit_does_not_count():
    assert view_for(start("2C", to_beat="QH"), 0).claims == cards("KC AC KD AD KH AH KS AS")
    assert view_for(start("2C", "jokers", to_beat="AC"), 0).claims == ()
    assert view_for(start("2C", "jokers"), 0).claims == DECK
    for laid, is_bluff in (("KS", False), ("AH", True), ("JOKER", False)):
        state = lay(start("KS AH JOKER", "jokers", to_beat="QC"), laid, "KH")
        assert apply(state, Challenge(1)).events[0].bluff is is_bluff


def test_a_rule_with_an_exception_is_asked_first_in_either_order():
    wild = rule(
        is_truthful=lambda self, card: card.rank == 2 or None, claims=lambda self: cards("2C")
    )
    for plugins in itertools.permutations([wild, RankClaims()]):
        rules = Rules(*plugins)
        assert rules.is_truthful(card("2C"), card("KH"))
        assert rules.claims(position(["2C", "3C"], to_beat="5H", rules=rules)) == cards("2C")


def test_cards_are_added_until_done():
    state = lay(start("QC QH QS 2C", "several-cards"), "QC")
    assert list(legal_actions(state, 0)) == [Done(0), *(Add(0, c) for c in cards("2C QH QS"))]
    state = add(state, "QH")
    assert events_for(state, 0) == (Added(0, card("QH")),)
    assert events_for(state, 1) == events_for(state, None) == (Added(0),)
    state = apply(state, Done(0))
    assert events_for(state, None) == (ClaimedSeveral(0, card("QC"), 2),)
    assert (state.phase, state.to_act) == (Phase.WINDOW, (1, 2))


def test_a_seat_tracks_the_card_that_it_added():
    dealt = deal(["QC QH", ""], RankClaims(), SeveralCards(), opening="5H")
    tracker, state = CardTracker(view_for(dealt, 0), events_for(dealt, 0)), lay(dealt, "QC")
    for event in (*events_for(state, 0), *events_for(add(state, "QH"), 0)):
        tracker.observe(event)
    assert sorted(tracker.known(Zone.PILE)) == sorted(cards("5H QC QH"))


@pytest.mark.parametrize("hand", ["QC", "QC 2C"])
@pytest.mark.parametrize(
    ("reader", "line"), [(0, "You played Q♣."), (1, "Player 0 claimed a queen.")]
)
def test_a_play_of_one_card_is_told_once(hand, reader, line):
    state = lay(start(hand, "several-cards"), "QC")
    events = events_for(state, reader)
    if state.to_act == (0,):
        events += events_for(apply(state, Done(0)), reader)
    assert narrate(events, rules=state.rules, reader=reader) == [line]


@pytest.mark.parametrize(
    ("hand", "spec", "more"),
    [
        ("QC", "several-cards", ""),
        ("QC QH", "several-cards", "QH"),
        ("QC QH QS", "several-cards:2", "QH"),
        ("QC QH QS QD 2C", "several-cards", "QH QS QD"),
    ],
)
def test_the_play_is_complete_at_the_most_or_out_of_cards(hand, spec, more):
    state = add(lay(start(hand, spec), "QC"), more)
    assert (state.phase, view_for(state, 1).open_cards) == (Phase.WINDOW, len(cards(more)) + 1)
    assert ("ClaimedSeveral" in kinds(state)) is bool(more)


@pytest.mark.parametrize(("more", "is_bluff"), [("QH QS", False), ("2C QS", True), ("QH 2C", True)])
def test_a_challenge_shows_all_and_one_false_card_is_a_bluff(more, is_bluff):
    state = add(lay(start("QC QH QS 2C", "several-cards", pile="9H"), "QC"), more)
    shown = apply(apply(state, Done(0)), Challenge(2)).events[0]
    assert (sorted(shown.cards), shown.bluff) == (sorted(cards(f"QC {more}")), is_bluff)


def test_a_hidden_drop_does_not_show_in_who_must_choose():
    state = apply(start("QC QH 2C", "several-cards", "drop"), Drop(0, card("2C")))
    state = add(lay(state, "QC"), "QH")
    assert (state.phase, state.hands[0]) == (Phase.CHOICE, ())
    assert accept_all(apply(state, Done(0))).outcome.winner == 0


def test_the_count_is_in_views_from_the_play_until_its_window_closes():
    def counts(state):
        return {view_for(state, seat).open_cards for seat in (0, 1, None)}

    state = add(lay(start("QC QH 2C", "several-cards", "three-card-penalty"), "QC"), "QH")
    assert counts(state) == {2}
    state = apply(apply(state, Done(0)), Accept(1))
    assert counts(state) == {2}
    assert counts(apply(state, Accept(2))) == counts(apply(state, Challenge(2))) == {1}
    assert counts(accept_all(add(lay(start("QC QH", "several-cards"), "QC"), "QH"))) == {1}


def test_a_view_has_the_true_count_under_a_rule_with_secrets_too():
    counting = rule(open_cards=lambda self, state: 2)
    state = position(["QC QH", "2D"], pile="5H 6H", rules=Rules(SeveralCards(), counting))
    assert view_for(lay(state, "QC"), 1).open_cards == 2


def test_nobody_inherits_the_choice_of_a_player_who_resigns():
    state = apply(add(lay(start("QC QH 2C", "several-cards", "resign"), "QC"), "QH"), Resign(0))
    assert (state.phase, state.to_act, state.rules.open_cards(state)) == (Phase.TURN, (1,), 1)


def test_a_complete_play_is_told_as_the_rules_mean_it():
    event, names = ClaimedSeveral(1, card("QH"), 2), ["Al", "Bo"]
    rules = load_rules("rank-claims, several-cards")
    assert describe(event, "en", names, rules=rules) == "Bo claimed two queens."
    assert describe(event, "sv", names, rules=rules) == "Bo lade 2 kort och sa två damer."
    assert rules.describe(event, "en", names, reader=1) == "You claimed two queens."


@pytest.mark.parametrize(
    ("specs", "players", "dealer", "sizes", "stock"),
    [
        ("deal-all", 3, 2, [17, 17, 17], 0),
        ("deal-all", 4, 1, [13, 12, 13, 13], 0),
        ("deal-all, free-opening", 5, 3, [11, 10, 10, 10, 11], 0),
        ("deal-all, decks, jokers", 4, 3, [27, 26, 26, 26], 0),
        ("deal-all, hand-size:7", 4, 3, [7, 7, 7, 7], 23),
        ("hand-size:12, deal-all", 4, 3, [13, 13, 13, 12], 0),
        ("hand-size:12, deal-all, free-opening", 4, 3, [12, 12, 12, 12], 4),
    ],
)
def test_the_whole_deck_is_dealt_from_the_dealers_left(specs, players, dealer, sizes, stock):
    rules = load_rules(specs)
    state = new_game(players, rules=rules, dealer=dealer, seed=1)
    assert (list(map(len, state.hands)), len(state.stock)) == (sizes, stock)
    assert (all_cards(state), kinds(state)[-1]) == (rules.deck(), "TurnStarted")


def test_only_its_new_owner_sees_a_last_card():
    deck = [*DECK[:48], JOKER, *DECK[48:]]
    state = new_game(3, rules=load_rules("deal-all, jokers:1"), deck=deck)
    moved = [e for seat in (0, 1) for e in events_for(state, seat) if type(e).__name__ == "Moved"]
    assert [event.cards for event in moved] == [cards("AS"), None]


def test_a_stock_that_runs_low_later_is_not_dealt_out():
    rules = load_rules("deal-all, free-opening, hand-size:24, three-card-penalty")
    state = new_game(2, rules=rules, deck=DECK)
    assert len(apply(lay(state, "2C"), Challenge(1)).stock) == 1


def test_as_many_can_play_as_get_a_card():
    assert max(load_rules("deal-all").player_counts()) == 51
