"""The bots under rules that are made of parts, or whose claims differ from the base game's."""

import attrs
import pytest
from partners import Partners
from refill import Refill

import bluffstopp as bs
from bluffstopp import Accept, Challenge, Hand, Pass, Play, Rules, events_for, new_game, view_for
from bluffstopp.bots import CardTracker, CountingBot, ExpertBot, HonestBot
from bluffstopp.table import Table
from bluffstopp.variants import Accuse, Add, Done, Drop, DropRule, IDoubtIt, MustFollow

from bots.games import choices, rules_of, scene, true
from bots.strangers import Countdown, SuitInMind
from bots.truths import check_samples, check_tracker

C = bs.Card.parse
SEVERAL = "rank-claims several-cards"


@attrs.frozen
class Whole:
    name = "whole"

    @bs.hookimpl
    def includes(self):
        return [MustFollow()]


@attrs.frozen
class Sly:
    name = "sly"

    @bs.hookimpl
    def includes(self):
        return [DropRule(notice=1)]


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(f"{SEVERAL} deal-all"),
        rules_of("several-cards decks drop three-card-penalty next-player-challenges"),
        Rules(IDoubtIt()),
        Rules(Refill(), Sly()),
        Rules(Whole()),
    ],
    ids=repr,
)
def test_the_tracker_and_its_samples_are_true(rules):
    for seat in (0, None):
        check_tracker(rules, 3, seat, seed=1, steps=120)
        check_samples(rules, 3, seat, seed=2, steps=80, every=13)


def test_a_pass_tells_where_must_follow_is_a_part():
    view, events = scene(["2C 3C", "4C 5C"], "QH", Pass(0), plugins=[Whole()])
    assert Hand(0) not in CardTracker(view, events).places(C("KH"))


def test_the_expert_accuses_where_drop_is_a_part():
    script = ["2C 2D 2S 3S", "9H 3C KD 4C"], "5H", Drop(0, C("2C")), Pass(0)
    assert set(choices(ExpertBot, *script, plugins=[Sly()])) == {Accuse(1, 0)}


@pytest.mark.parametrize("bot", [HonestBot, CountingBot])
def test_a_simple_bot_adds_its_true_cards_and_no_others(bot):
    script = ["9H 9S 2C 3C", "4C 5C 6C 7C"], "5H", true(0, "9H")
    assert set(choices(bot, *script, variants=SEVERAL)) == {Add(0, C("9S"))}
    assert set(choices(bot, *script, Add(0, C("9S")), variants=SEVERAL)) == {Done(0)}


@pytest.mark.parametrize("bot", [CountingBot, ExpertBot])
def test_challenges_more_nines_than_can_be_left(bot):
    script = ["9H 9S 2C 3C", "9C 9D 6C 7C"], "5H", true(0, "9H"), Add(0, C("9S")), Add(0, C("2C"))
    assert set(choices(bot, *script, Done(0), variants=SEVERAL)) == {Challenge(1)}


def test_the_expert_goes_out_with_four_of_a_rank():
    script = ["9H 9S 9C 9D", "4C 5C 6C 7C"], "5H", true(0, "9H")
    assert set(map(type, choices(ExpertBot, *script, variants=SEVERAL))) == {Add}


def test_the_expert_reads_a_claim_by_the_turn_on_which_it_was_made():
    """In a duel over the whole deck, the other holds every card that the expert lacks."""
    chances = []
    for seed in range(3):
        expert = ExpertBot(seed=0)
        table = Table([HonestBot(seed=0), None], rules=Rules(IDoubtIt()), seed=seed)
        seat = table.seat(1)
        for _ in range(4):
            while table.run(1) and Accept(1) not in seat.view().legal_actions:
                if table.state.to_act == (1,):
                    action = HonestBot(seed=0).choose_action(seat.view())
                    seat.submit(action, turn_number=table.state.turn_number)
            expert.game_started(seat.view(), seat.events())
            if not table.state.rules.is_bluff(table.state):
                chances.append(expert.evaluate(seat.view()).bluff)
            seat.submit(Accept(1), turn_number=table.state.turn_number)
    assert len(chances) > 8 and max(chances) < 0.5


def test_the_expert_follows_a_memory_between_its_views():
    expert = ExpertBot(seed=0)
    table = Table([HonestBot(seed=0), expert, HonestBot(seed=1)], rules=Rules(SuitInMind()), seed=1)
    for _ in range(20):
        table.run(1)
        if claims := view_for(table.state, table.state.on_turn).claims:
            assert expert._up_to_date(expert._start)._reader.ladder.above[None] == [claims[0]]


def test_the_expert_keeps_the_card_that_its_last_turn_needs():
    plays = choices(
        ExpertBot, ["QH 3C", "4C 5C"], "5H", variants="no-passing", plugins=[Countdown()]
    )
    assert {play.card for play in plays} == {C("3C")}


@attrs.frozen
class Shown(bs.PublicEvent):
    card: bs.Card


@attrs.frozen
class FaceUp:
    name = "face-up"
    types = reveals = (Shown,)
    has_secrets = False

    @bs.hookimpl
    def react(self, event):
        if isinstance(event, bs.Played):
            yield bs.Emit(Shown(event.card))

    @bs.hookimpl
    def track(self, event):
        if isinstance(event, Shown):
            yield bs.Seen([event.card], bs.Zone.PILE)


@pytest.mark.parametrize("bot", [CountingBot, ExpertBot])
def test_does_not_challenge_a_card_that_was_shown_to_be_true(bot):
    script = ["AH 2C 3C", "4C 5C 6C"], None, true(0, "AH")
    assert set(choices(bot, *script, variants="free-opening", plugins=[FaceUp()])) == {Accept(1)}


def test_the_expert_does_not_challenge_its_partner():
    script = ["2C 3C", "", "KH 4C", ""], "5H", Play(0, C("2C"), C("KH")), Accept(1)
    assert set(choices(ExpertBot, *script)) == {Challenge(2)}
    assert set(choices(ExpertBot, *script, plugins=[Partners()])) == {Accept(2)}


@pytest.mark.parametrize("variants", ["", "drop resign", f"{SEVERAL} jokers", "decks play-on"])
def test_evaluate_rates_any_legal_action_as_it_rates_those_it_weighs(variants):
    experts = [ExpertBot(seed=seat) for seat in range(3)]
    table = Table(experts, rules=rules_of(variants), seed=1)
    for _ in range(8):
        table.run(1)
        for seat, expert in enumerate(experts):
            view = table.seat(seat).view()
            chances = expert.evaluate(view, iter(view.legal_actions)).chances
            assert set(chances) == set(view.legal_actions)
            assert list(chances.values()) == sorted(chances.values(), reverse=True)
            assert expert.evaluate(view).chances.items() <= chances.items()


def test_evaluate_rates_exactly_what_it_is_given():
    view, events = scene(["AH 2C 3C", "4C 5C 6C"], "5H", variants="resign")
    expert = ExpertBot(seed=0)
    expert.game_started(view, events)
    wasteful, thrifty = Play(0, C("AH"), C("6H")), Play(0, C("2C"), C("6H"))
    resign = view.anytime_actions[0]
    chances = expert.evaluate(view, [resign, wasteful, thrifty, wasteful]).chances
    assert list(chances) == [thrifty, wasteful, resign] and chances[resign] == 0
    assert expert.evaluate(view, []).chances == {}


@pytest.mark.parametrize("actions", [[Accept(0)], [Pass(1)], ["pass"], [None], Pass(0), "pass"])
def test_evaluate_refuses_what_is_not_legal(actions):
    state = new_game(2, seed=1)
    expert = ExpertBot(seed=0)
    expert.game_started(view_for(state, 0), events_for(state, 0))
    with pytest.raises(bs.InvalidInput, match=r"legal actions|must be a list"):
        expert.evaluate(view_for(state, 0), actions)
