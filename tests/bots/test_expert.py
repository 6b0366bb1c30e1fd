import functools
import pickle
import statistics

import pytest
from last_card import LastCard, SayLastCard
from trump import Trump
from winner_sets_penalty import WinnerSetsPenalty

from bluffstopp import (
    Accept,
    Accepted,
    Card,
    Challenge,
    Pass,
    Play,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.bots import ExpertBot, RandomBot
from bluffstopp.codec import Record
from bluffstopp.table import Table
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Accuse, Drop

from bots import games
from bots.games import rules_of, scene, true
from support import rule

C = Card.parse
choices = functools.partial(games.choices, ExpertBot, seeds=4)

MINE = "3C 9C 4D JD 7S QS 2H"


def test_challenges_a_claim_of_a_card_that_it_holds():
    assert set(choices(["2C 2D 2S", "9H 3C KD"], "5H", Play(0, C("2C"), C("9H")))) == {Challenge(1)}


def test_challenges_a_last_card():
    assert set(choices(["9H", "2C"], "5H", true(0, "9H"))) == {Challenge(1)}


def test_plays_its_ace_before_its_last_card():
    assert set(choices(["AH 6H", ""], "5H")) == {true(0, "AH")}


def test_uses_a_joker_to_go_out():
    plays = choices(["JOKER", ""], "5H", variants="jokers")
    assert {play.card for play in plays} == {C("JOKER")}


@pytest.mark.parametrize(
    ("counts", "answer"),
    [("bluff=9,wrong_challenge=1", Challenge(1)), ("bluff=1,wrong_challenge=20", Accept(1))],
)
def test_weighs_what_a_challenge_costs(counts, answer):
    hands = ["QH 2C 2D 2S", "AC KC AD KS"]
    assert set(choices(hands, "9H", true(0, "QH"), variants=f"penalty-counts:{counts}")) == {answer}


def test_learns_what_a_challenge_costs_where_it_cannot_ask():
    hands, options = ["QH 6H 9S 2C 2D 2S", "AC KC AD KS 4C"], {"plugins": [games.Forgiving()]}
    assert set(choices(hands, "5H", true(0, "QH"), **options)) == {Accept(1)}
    lesson = [true(0, "6H"), Challenge(1), true(0, "9S"), Accept(1), true(1, "KS"), Accept(0)]
    assert set(choices(hands, "5H", *lesson, Play(0, C("2C"), C("AS")), **options)) == {
        Challenge(1)
    }


def test_learns_who_bluffs():
    def answers(*cards):
        """Seat 0 makes three claims, which seat 2 checks, and then one more."""
        script = []
        for card, claim in zip(cards, ["7H", "8H", "9H"], strict=True):
            script += [Play(0, C(card), C(claim)), Challenge(2)]
            script += [true(1, f"{claim[0]}C"), Accept(2), Accept(0), Pass(2), Pass(0)]
            script += [true(1, f"{int(claim[0]) - 5}H"), Accept(2), Accept(0), Pass(2)]
        hands = ["7H 8H 9H JH 2D 3D 4D 5D 6D 7D", "7C 8C 9C 2H 3H 4H KS QS 5S 6S", ""]
        rules = "next-player-leads penalty-counts:bluff=2,wrong_challenge=2"
        return choices(hands, "5H", *script, true(0, "JH"), Accept(2), variants=rules, seeds=10)

    assert answers("7H", "8H", "9H").count(Challenge(1)) <= 1
    assert answers("2D", "3D", "4D").count(Challenge(1)) >= 5


def test_does_not_always_make_the_same_play():
    assert len(set(choices([MINE, ""], None, variants="free-opening", seeds=8))) > 1


def test_accuses_on_a_glimpse_but_not_without_cause():
    hands, rule = ["2C 2D 2S 3S", "9H 3C KD 4C"], "drop:notice=1"
    assert set(choices(hands, "5H", Drop(0, C("2C")), Pass(0), variants=rule)) == {Accuse(1, 0)}
    assert Accuse(1, 0) not in choices(hands, "5H", Pass(0), variants="drop")


def test_drops_its_worst_card_only_if_it_is_likely_to_get_away():
    hands = ["2C KH QD AS", ""]
    assert set(choices(hands, "5H", variants="drop:notice=0")) == {Drop(0, C("2C"))}
    assert Drop not in map(type, choices(hands, "5H", variants="drop:notice=1,penalty=6"))


def test_remembers_no_more_late_in_a_game_than_early():
    bot, state, sizes = ExpertBot(seed=0), new_game(2, seed=0), []
    bot.game_started(view_for(state, 0), events_for(state, 0))
    for _ in range(2):
        for _ in range(130):  # Bluffs that are always challenged never end a game.
            seat, legal = state.on_turn, legal_actions(state, state.on_turn)
            bluff = next(play for play in legal if play.card != play.claim)
            for action in bluff, Challenge(1 - seat):
                state = apply(state, action)
                for event in events_for(state, 0):
                    bot.observe(event)
        bot._up_to_date(view_for(state, 0))
        sizes.append(len(pickle.dumps(bot)))
    assert sizes[1] < 1.01 * sizes[0]


def test_evaluate_tells_the_odds_and_changes_nothing():
    view, events = scene(["2C 3C", "9H 4D"], "5H", Play(0, C("2C"), C("9H")))
    bot = ExpertBot(seed=0)
    bot.game_started(view, events)
    bot.choose_action(view)
    before, evaluation = pickle.dumps(bot), bot.evaluate(view)
    assert (evaluation.bluff, list(evaluation.chances)) == (1, [Challenge(1), Accept(1)])
    assert (pickle.dumps(bot), bot.evaluate(view)) == (before, evaluation)
    assert ExpertBot().evaluate(scene(["2C 3C", ""], "5H")[0]).bluff is None


def test_it_plays_the_game_that_it_is_in():
    view, events = scene(["2D 3C 4C", ""], "AD", Pass(0), Pass(1), plugins=[Trump()])
    bot = ExpertBot(seed=0)
    bot.game_started(view, events)
    bot.choose_action(view)
    assert C("2D") in bot._mind._reader.ladder.above[C("AS")]
    backwards = rule(next_seat=lambda self, state, seat: state.right_of(seat))
    view, events = scene(["2C", "", "", ""], "5H", plugins=[backwards])
    assert bot._up_to_date(view)._plan(view).rivals == [1, 0, 3]


def test_it_takes_the_actions_of_a_rule_that_are_plainly_good():
    hands, bluff = ["2C 3C 4C 5C", "9H 4D 5D 6D"], Play(0, C("2C"), C("9H"))
    picks = choices(hands, "5H", bluff, Challenge(1), plugins=[WinnerSetsPenalty()], seeds=30)
    assert statistics.mode(action.cards for action in picks) == 6
    view, events = scene(
        ["AH 2C", "", ""], "5H", true(0, "AH"), Accept(1), Accept(2), seat=0, plugins=[LastCard()]
    )
    bot = ExpertBot(seed=0)
    bot.game_started(view, events)
    assert bot.interject(view) == SayLastCard(0)


def test_a_bot_that_is_made_anew_for_each_decision_does_not_repeat_its_draw():
    record, answers = Record(2, rules_of("decks:8 hand-size:60"), 1), set()
    for _ in range(40):
        table = Table.resume(record, [RandomBot(seed=1), RandomBot(seed=1)])
        table.run(1)
        record = table.record
        answers.add(type(record.actions[-1]))
    assert {Accept, Challenge} <= answers


def test_it_counts_cards_through_the_whole_of_a_long_history():
    start = new_game(2, deck=stacked_deck(["3S 2C", "9H 2D"], "5H"))
    actions = [Play(0, C("3S"), C("6H")), Accept(1), Pass(1), Play(0, C("2C"), C("AS")), Accept(1)]
    events, state = list(events_for(start, 0)), start
    for action in actions:
        events += events_for(state := apply(state, action), 0)
    events += [Accepted(1)] * 500  # These tell it nothing.
    for action in Pass(1), Play(0, state.hands[0][0], C("2S")), Accept(1):
        events += events_for(state := apply(state, action), 0)
    events += events_for(state := apply(state, Play(1, C("2D"), C("3S"))), 0)
    expert = ExpertBot(seed=0)
    expert.game_started(view_for(state, 0), events)
    assert expert.evaluate(view_for(state, 0)).bluff == pytest.approx(1)
