import enum
import pickle
import random
import runpy
from pathlib import Path
from typing import ClassVar, Literal

import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from bluffstopp import (
    DECK,
    Accept,
    Action,
    BluffstoppError,
    Card,
    Challenge,
    IllegalAction,
    InvalidInput,
    Pass,
    Play,
    PluginError,
    Rank,
    Remember,
    Rules,
    SeatNumber,
    Suit,
    between,
    hookimpl,
    load_rules,
    new_game,
    view_for,
)
from bluffstopp._plugins import RULES, installed
from bluffstopp.bots import HonestBot
from bluffstopp.rl import PolicyBot, env
from bluffstopp.table import Table
from bluffstopp.variants import Accuse, Add, Done, Drop, DropRule, IDoubtIt, Scores

import cookbook
from cookbook import COOKBOOK

pytestmark = pytest.mark.slow

VARIANTS = [
    f"{plugin.name}:bluff=2" if plugin.name == "penalty-counts" else plugin.name
    for plugin in installed(RULES)
    if plugin.package == "bluffstopp"
]
MIXES = [[], *([spec] for spec in VARIANTS), VARIANTS]
MIXES += [random.Random(seed).sample(VARIANTS, 6) for seed in range(5)]
MIXES += [["decks:count=8", "jokers:count=8", "drop:notice=1", "play-on", "hand-size:cards=2"]]
each_mix = pytest.mark.parametrize("specs", MIXES, ids=lambda specs: "+".join(specs)[:40])


def act(game, action):
    game.step(game.encode(action))


def numbers(game, agent):
    return {name: array.tolist() for name, array in game.observe(agent).items()}


def part(game, agent, name):
    return game.observe(agent)["observation"][game.layout[name]].tolist()


def any_kind(view, luck):
    """Each kind of action as likely as the next, or plays would crowd out the rest."""
    kind = luck.choice(list(dict.fromkeys(map(type, view.legal_actions))))
    return luck.choice([action for action in view.legal_actions if type(action) is kind])


def play_honestly(game):
    ends = {}
    for agent in game.agent_iter():
        _, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            ends[agent] = (reward, terminated, truncated)
            game.step(None)
        else:
            act(game, HonestBot(seed=0).choose_action(game.view(agent)))
    return list(ends.values())


# PettingZoo's advice against the Dict space that its own card games use.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@each_mix
def test_pettingzoos_own_tests(specs):
    rules = load_rules(*specs)
    api_test(env(players=3, rules=rules, max_steps=100), num_cycles=100)
    seed_test(lambda: env(players=3, rules=rules), num_cycles=20)


@each_mix
def test_the_mask_is_exactly_the_legal_actions(specs):
    game, luck = env(players=4, rules=load_rules(*specs)), random.Random(1)
    game.reset(seed=1)
    for _ in range(80):
        if game.terminations[game.agent_selection]:
            game.reset()
        for agent in game.agents:
            observation = game.observe(agent)
            allowed = [game.decode(agent, n) for n in np.flatnonzero(observation["action_mask"])]
            view = game.view(agent)
            legal = view.legal_actions if view.seat in view.to_act else ()  # Anytime actions wait.
            assert len(allowed) == len(legal) and set(allowed) == set(legal)
            assert game.observation_space(agent).contains(observation)
        act(game, any_kind(game.view(game.agent_selection), luck))


def test_an_unnoticed_drop_shows_to_nobody_else():
    # Down to the moment of truncation.
    honest, sly = (env(3, Rules(DropRule(notice=0)), max_steps=5) for _ in range(2))
    for game in (honest, sly):
        game.reset(seed=4)
    act(sly, Drop(0, sly.view("player_0").hand[-1]))
    assert part(sly, "player_0", "dropped") == [1, 0, 0]
    view = honest.view("player_0")
    play = Play(0, view.hand[0], view.claims[0])
    for action in (play, Accept(1), Accept(2), Pass(1), Pass(2)):
        for agent in ("player_1", "player_2"):
            assert numbers(honest, agent) == numbers(sly, agent)
            assert honest.events(agent) == sly.events(agent)
        assert (honest.infos, honest.rewards) == (sly.infos, sly.rewards)
        assert not any(sly.truncations.values())
        act(honest, action)
        act(sly, action)
    assert all(honest.truncations.values()) and all(sly.truncations.values())


def test_a_glimpse_shows_until_the_accusation():
    game = env(3, Rules(DropRule(notice=1)))
    game.reset(seed=4)
    act(game, Drop(0, game.view("player_0").hand[0]))
    act(game, Pass(0))
    assert part(game, "player_1", "dropped") == [0, 0, 1]
    assert game.encode(Accuse(1, 0)) == game.encode(Accuse(0, 2))
    act(game, Accuse(1, 0))
    assert part(game, "player_2", "dropped") == [0, 0, 0]


def test_a_card_is_hidden_until_it_is_shown_and_then_remembered():
    games = env(3), env(3)
    for place, game in enumerate(games):
        game.reset(seed=4)
        view = game.view("player_0")
        card, claim = view.hand[place], next(c for c in view.claims if c not in view.hand)
        act(game, Play(0, card, claim))
    assert numbers(games[0], "player_1") == numbers(games[1], "player_1")
    assert np.flatnonzero(part(game, "player_1", "claimed")).tolist() == [DECK.index(claim)]
    known = sorted(DECK.index(c) for c in (card, view.to_beat))
    assert np.flatnonzero(part(game, "player_0", "in_pile")).tolist() == known
    act(game, Challenge(1))
    assert np.flatnonzero(part(game, "player_2", "seen_taken")).tolist() == known
    assert part(game, "player_2", "bluff_rates") == pytest.approx([1 / 2, 2 / 3, 1 / 2])
    assert not any(part(game, "player_0", "in_pile"))


def test_rewards_go_by_place_and_sum_to_zero():
    for specs, rewards in (([], [-1 / 3] * 3 + [1]), (["play-on"], [-1, -1 / 3, 1 / 3, 1])):
        game = env(4, load_rules(*specs))
        game.reset(seed=2)
        ends = play_honestly(game)
        assert sorted(reward for reward, _, _ in ends) == pytest.approx(rewards)
        *_, last = game.record.states()
        assert ends[last.outcome.winner] == (1, True, False)


def test_a_long_game_is_truncated():
    game = env(2, max_steps=5)
    game.reset(seed=1)
    assert play_honestly(game) == [(0, False, True)] * 2
    assert len(game.record.actions) == 5


def test_reset_keeps_the_rules_and_follows_the_seed():
    rules = load_rules("jokers", "hand-size:cards=3")
    game, twin = env(3, rules), env(3, rules)
    game.reset(seed=np.int64(9))
    assert game.view("player_1") == view_for(new_game(3, rules=rules, seed=9), 1)
    twin.reset(seed=9)
    game.reset()
    twin.reset()
    assert game.record == twin.record and game.record.seed != 9


def test_it_survives_pickling_mid_game():
    game, luck = env(3, load_rules("drop", "three-card-penalty")), random.Random(2)
    game.reset(seed=3)
    for _ in range(15):
        act(game, any_kind(game.view(game.agent_selection), luck))
    copy = pickle.loads(pickle.dumps(game))
    assert all(numbers(game, agent) == numbers(copy, agent) for agent in game.agents)
    assert play_honestly(game) == play_honestly(copy)
    assert game.record == copy.record


class Mood(enum.Enum):
    GLAD = 1
    SAD = 2


@attrs.frozen
class Boast(Action):
    card: Card | None
    mood: Mood
    size: Literal[1, 2, 3]
    is_loud: bool


@attrs.frozen
class Bid(Action):
    amount: int


def offering(action, *listed):
    @attrs.frozen
    class Offering:
        name: ClassVar[str] = "offering"
        types: ClassVar[tuple[type, ...]] = listed

        @hookimpl
        def extra_actions(self, seat):
            return [attrs.evolve(action, seat=seat)]

        @hookimpl
        def perform(self):
            return []

    return Rules(Offering())


def test_a_third_partys_actions_are_numbered_and_cannot_go_on_for_ever():
    boast = Boast(0, None, Mood.SAD, 3, True)
    game = env(2, offering(boast, Boast), max_steps=5)
    assert game.action_space("player_0").n == 53 * 53 + 3 + 54 * 2 * 3 * 2
    game.reset(seed=1)
    assert game.observe("player_0")["action_mask"][game.encode(boast)]
    for _ in range(6):
        act(game, boast)
    assert all(game.truncations.values())


def test_a_rule_that_cannot_be_numbered_is_refused_at_once():
    with pytest.raises(PluginError, match=r"'offering'.*Bid\.amount"):
        env(2, offering(Bid(0, 1), Bid))
    with pytest.raises(PluginError, match="lists none"):
        env(2, offering(Bid(0, 1)))


def test_bad_input_changes_nothing():
    for arguments in ({"players": 9}, {"rules": "drop"}, {"max_steps": 0}, {"render_mode": "3d"}):
        with pytest.raises(InvalidInput):
            env(**arguments)
    game = env(render_mode="ansi")
    with pytest.raises(BluffstoppError, match="reset"):
        game.step(0)
    game.reset(seed=1)
    for number in (-1, 10**6, 1.0, True, None, "pass"):
        with pytest.raises(InvalidInput):
            game.step(number)
    with pytest.raises(IllegalAction):
        act(game, Accept(0))
    with pytest.raises(InvalidInput, match="player_0 to player_1"):
        game.observe("player_2")
    assert game.record.actions == () and game.render().endswith("pile 1, hands 7 7")


def test_a_policy_bot_is_asked_out_of_turn_as_the_environment_asks():
    rules = cookbook.rules_of("last-card hand-size:cards=2 several-cards drop")
    luck, asked = np.random.default_rng(1), []

    def policy(observation):
        allowed = np.flatnonzero(observation["action_mask"])
        number = luck.choice(allowed[-4:] if luck.random() < 0.4 else allowed)
        asked.append(({name: array.tolist() for name, array in observation.items()}, number))
        return number

    table = Table([PolicyBot(policy) for _ in range(3)], rules=rules, seed=5)
    table.run(150)
    assert len(asked) > len(table.record.actions)  # Some offers were declined.
    game = env(3, rules)
    game.reset(seed=5)
    for observation, number in asked:
        assert numbers(game, game.agent_selection) == observation
        game.step(number)
    assert game.record.actions == table.record.actions


@pytest.mark.parametrize("says_it", [True, False])
def test_an_agent_may_say_last_card_before_anybody_can_catch_it(says_it):
    from last_card import Catch, SayLastCard

    game = env(2, cookbook.rules_of("last-card hand-size:cards=2 resign"))
    game.reset(seed=1)
    view = game.view("player_0")
    act(game, Play(0, view.hand[0], view.claims[0]))
    assert game.agent_selection == "player_0"
    mask = game.observe("player_0")["action_mask"]
    assert mask[game.encode(SayLastCard(0))] and mask[game.encode(Pass(0))]
    act(game, SayLastCard(0) if says_it else Pass(0))
    assert game.agent_selection == "player_1"
    assert not game.observe("player_0")["action_mask"].any()
    assert game.observe("player_1")["action_mask"][game.encode(Catch(1, 0))] != says_it


def test_the_number_of_claimed_cards_is_observed():
    def after(*counts):
        game = env(2, load_rules("several-cards,rank-claims,free-opening,deal-all"))
        game.reset(seed=1)
        for turn, count in enumerate(counts):
            seat = turn % 2
            view = game.view(f"player_{seat}")
            act(game, Play(seat, view.hand[0], view.claims[0]))
            for card in view.hand[1:count]:
                act(game, Add(seat, card))
            act(game, Done(seat))
            if turn < len(counts) - 1:
                act(game, Accept(1 - seat))
        return part(game, "player_1", "open_cards"), part(game, "player_1", "claimed")

    (one, first), (two, second) = after(2, 1, 1), after(1, 1, 2)
    assert (one, two) == ([0], [0.5])
    assert [share for share in first if share] == [0.5, 0.25]
    assert [share for share in second if share] == [0.25, 0.5]


def play_into_deal_2(game):
    game.reset(seed=2)
    while (view := game.view(game.agent_selection)).deal_number == 1:
        act(game, HonestBot(seed=0).choose_action(view))


def test_a_match_shows_the_deal_and_the_scores_from_each_seat():
    game = env(3, load_rules("match"))
    play_into_deal_2(game)
    totals = game.view("player_0").memory(Scores).totals
    shown = [0.5 + total / (2 * (total + 10)) for total in totals]
    assert part(game, "player_1", "match:Scores.totals") == pytest.approx([*shown[1:], shown[0]])
    assert part(game, "player_1", "deal") == pytest.approx([0.5 + 2 / 24, 0.5 + 1 / 22])
    assert sum(part(game, "player_1", "in_pile")) == 1  # Only the new opening card.
    assert not any(part(game, "player_1", "claimed") + part(game, "player_1", "seen_taken"))


def test_liars_deck_shows_the_table_rank_and_the_pulls():
    game = env(3, cookbook.rules_of("liars-deck"))
    play_into_deal_2(game)
    [table] = game.view("player_0").memories
    assert part(game, "player_0", "liars-deck:Table.rank") == [r == table.rank for r in Rank]
    pulls = part(game, "player_0", "liars-deck:Table.pulls")
    assert [share > 0.5 for share in pulls] == [count > 0 for count in table.pulls]


def test_going_out_earns_nothing_in_a_truncated_match():
    rules = load_rules("match,play-on")
    game, steps = env(3, rules), 0
    game.reset(seed=2)
    while not (view := game.view(game.agent_selection)).finished:
        act(game, HonestBot(seed=0).choose_action(view))
        steps += 1
    game = env(3, rules, max_steps=steps)
    game.reset(seed=2)
    assert play_honestly(game) == [(0, False, True)] * 3


def test_the_simple_fields_of_an_open_memory_are_observed():
    @attrs.frozen
    class Board:
        card: Card | None
        boss: SeatNumber
        banned: frozenset[Suit]
        level: int = attrs.field(validator=between(1, 4))
        is_on: bool = True
        motto: str = "left out"

    @attrs.frozen
    class Keeper:
        name = "keeper"
        types = (Board,)
        has_secrets = False

        @hookimpl
        def react(self):
            yield Remember(Board(DECK[2], 0, frozenset({Suit.CLUBS, Suit.SPADES}), 2))

    game = env(3, Rules(Keeper()))
    game.reset(seed=1)
    found = {n: part(game, "player_1", n) for n in game.layout if n.startswith("keeper:")}
    assert found.pop("keeper:Board.card").index(1) == 2
    assert found == {
        "keeper:Board": [1],
        "keeper:Board.boss": [0, 0, 1],
        "keeper:Board.banned": [1, 0, 0, 1],
        "keeper:Board.level": [0.5],
        "keeper:Board.is_on": [1],
    }


def test_a_policy_bot_sees_what_the_environment_shows():
    rules, luck, shown = load_rules("drop:notice=0.5"), np.random.default_rng(1), []

    def policy(observation):
        shown.append({name: array.tolist() for name, array in observation.items()})
        return luck.choice(np.flatnonzero(observation["action_mask"]))

    table = Table([PolicyBot(policy) for _ in range(3)], rules=rules, seed=5)
    table.run(20)
    table.replace(1, PolicyBot(policy))
    table.run(20)
    game = env(3, rules)
    game.reset(seed=5)
    for action, observation in zip(table.record.actions, shown, strict=True):
        assert numbers(game, game.agent_selection) == observation
        act(game, action)


def test_the_example_learns_to_beat_the_random_bot():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/train_agent.py"))
    result = example["measure"](example["train"](400), 100)
    assert result.statistics.win_rates[0].low > 0.75


@pytest.mark.parametrize("name", COOKBOOK)
def test_every_cookbook_rule_has_numbers_and_rewards_that_sum_to_zero(name):
    game, rng = env(4, cookbook.rules_of(f"{name} resign"), max_steps=300), random.Random(1)
    game.reset(seed=1)
    while not (game.terminations["player_0"] or game.truncations["player_0"]):
        agent = game.agent_selection
        allowed = np.flatnonzero(game.observe(agent)["action_mask"])
        view = game.view(agent)
        declining = [] if view.seat in view.to_act else [Pass(view.seat)]
        assert {game.decode(agent, n) for n in allowed} == {*view.legal_actions, *declining}
        game.step(rng.choice(allowed))
    outcome = game.view("player_0").outcome
    assert sum(game.rewards.values()) == pytest.approx(0)
    best = max(game.rewards.values())
    best_seats = {seat for seat in range(4) if game.rewards[f"player_{seat}"] == best}
    assert best_seats == set(outcome.winners)


def test_a_subclass_of_drop_is_numbered_like_drop():
    heir = attrs.frozen(type("Heir", (DropRule,), {"name": "heir"}))
    ours, theirs = env(3, Rules(DropRule())), env(3, Rules(heir()))
    assert ours.action_space("player_0") == theirs.action_space("player_0")
    assert theirs.encode(Accuse(2, 0)) == ours.encode(Accuse(0, 1))


def test_numpy_numbers_are_taken_everywhere():
    rules = Rules(DropRule(np.int64(4), np.float32(0.5)))
    assert repr(rules) == "Rules(DropRule(penalty=4, notice=0.5))"
    assert new_game(np.int8(3), seed=np.uint64(1)) == new_game(3, seed=1)
    with pytest.raises(InvalidInput):
        new_game(2, seed=np.True_)


@pytest.mark.parametrize("texts", ["rank-claims", "several-cards,decks", "deal-all", "i-doubt-it"])
def test_the_mask_numbers_every_action_of_a_game_and_of_its_parts(texts):
    game = env(players=3, rules=load_rules(texts), max_steps=150)
    game.reset(seed=1)
    rng = np.random.default_rng(1)
    while not game.truncations[agent := game.agent_selection] and not game.terminations[agent]:
        numbers = np.flatnonzero(game.observe(agent)["action_mask"])
        assert {game.decode(agent, n) for n in numbers} == set(game.view(agent).legal_actions)
        game.step(rng.choice(numbers))


def test_an_added_card_is_known_to_be_in_the_pile_only_by_who_laid_it():
    game = env(players=2, rules=Rules(IDoubtIt()))
    game.reset(seed=1)
    view = game.view("player_0")
    game.step(game.encode(Play(0, view.hand[0], view.claims[0])))
    game.step(game.encode(Add(0, view.hand[1])))
    known = [game.observe(a)["observation"][game.layout["in_pile"]].sum() for a in game.agents]
    assert known == [2, 0]
