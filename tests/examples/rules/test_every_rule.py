"""Every rule of the cookbook works in every tool, with no code from its author."""

import io
import pickle
import random
import subprocess
import sys

import jsonschema
import pytest

from bluffstopp import (
    Action,
    Event,
    Rules,
    View,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.arena import tournament
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot, RandomBot
from bluffstopp.codec import Record, dumps, loads, schema, to_data
from bluffstopp.frontends import Terminal, describe, help_for, parse_action, prompt_for
from bluffstopp.table import Table
from bluffstopp.testing import check_plugin

from bots.games import strict
from bots.truths import check_samples, check_tracker
from cookbook import COOKBOOK, FOLDER, PLUGINS, allowed_beside, rules_of
from support import ROOT, playout

VARIANTS = "drop:notice=0.5 jokers play-on resign three-card-penalty clear-pile pass-penalty"
VARIANTS += " next-player-challenges next-player-leads must-follow free-opening decks"
every_rule = pytest.mark.parametrize("name", COOKBOOK)


def mix(name, seed):
    variants = random.Random(f"{name}{seed}").sample(allowed_beside(name, VARIANTS.split()), 3)
    return rules_of(" ".join([name, *variants]))


@pytest.mark.slow
@every_rule
def test_it_is_saved_resumed_and_worded_at_every_step(name):
    rules, actions = mix(name, 0), []
    check = jsonschema.Draft202012Validator(schema(Action | Event | View | Record, rules=rules))
    for step, (action, state) in enumerate(playout(new_game(4, rules=rules, seed=1), 1, 40)):
        actions.append(action)
        view = view_for(state, (action.seat + step) % 4)
        for value in (state, view):
            assert loads(dumps(value), type(value), plugins=PLUGINS) == value
        assert pickle.loads(pickle.dumps(state)) == state
        for value in (action, view, *events_for(state, view.seat)):
            check.validate(to_data(value))
            assert describe(value, "sv", rules=rules, reader=view.seat)
        assert bool(prompt_for(view)) == bool(help_for(view)) == bool(view.legal_actions)
        for offered in view.legal_actions[-3:]:
            typed = parse_action(describe(offered, rules=rules), view)
            assert describe(typed, rules=rules) == describe(offered, rules=rules)
    record = Record(4, rules, 1, actions=actions)
    check.validate(to_data(record))
    assert Table.resume(loads(dumps(record), Record, plugins=PLUGINS), [None] * 4).state == state


@every_rule
def test_it_means_the_same_in_any_order(name):
    rules = mix(name, 1)
    other = new_game(3, rules=Rules(*rules.plugins[::-1]), seed=2)
    for action, state in playout(new_game(3, rules=rules, seed=2), 1, 60):
        other = apply(other, action)
        assert (other.events, other.hands) == (state.events, state.hands)
        assert all(legal_actions(other, s) == legal_actions(state, s) for s in range(3))


@pytest.mark.slow
@every_rule
def test_every_bot_plays_under_it_and_only_the_random_one_resigns(name):
    bots = [strict(bot) for bot in (ExpertBot, CountingBot, HonestBot)]
    result = tournament(bots, rules=rules_of(f"{name} resign"), games=1, seed=1, max_steps=30)
    assert (result.failures, result.plugin_actions[-1]) == ((), ("resign", "Resign", 0))
    assert not tournament([RandomBot] * 4, rules=mix(name, 2), games=2, seed=1, max_steps=60).failed


@pytest.mark.slow
@every_rule
def test_a_person_can_play_it_at_the_terminal(name):
    first = describe(legal_actions(new_game(3, rules=rules_of(name), seed=1), 0)[0])
    typed, shown = f"?\nhint\nrules\npass\n{first}\nok\n#1\n\n" * 6, io.StringIO()
    terminal = Terminal(lang="en", stdin=io.StringIO(typed), stdout=shown)
    table = Table([terminal, CountingBot(seed=1), RandomBot(seed=1)], rules=rules_of(name), seed=1)
    table.run()
    assert "Penalties:" in shown.getvalue() and " to win" in shown.getvalue()
    assert any(action.seat == 0 for action in table.record.actions)


def test_a_hint_names_each_move_once_where_suits_do_not_matter():
    shown = io.StringIO()
    terminal = Terminal(lang="en", stdin=io.StringIO("hint\n"), stdout=shown)
    rules = rules_of("cheat hand-size:3")
    Table([terminal, CountingBot(seed=1), CountingBot(seed=2)], rules=rules, seed=3).run()
    moves = [line.split(":")[0] for line in shown.getvalue().splitlines() if " to win" in line]
    assert moves == ["  “play 6♣”", "  “pass”"]


@every_rule
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_the_tracker_is_right_and_samples_play_on(name, seed):
    rules, seat = mix(name, seed), [0, None, 1, 2][seed]
    check_tracker(rules, 3, seat, seed, steps=150 if seed else 40)
    check_samples(rules, 3, seat, seed, steps=90 if seed else 20, every=15)


@every_rule
def test_its_name_is_its_anchor_in_the_cookbook(name):
    page = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
    assert f"`{name}` {{#{name}}}\n" in page


@pytest.mark.slow
@every_rule
def test_it_passes_check_plugin(name):
    check_plugin(COOKBOOK[name]())
    check_plugin(COOKBOOK[name](), alongside=rules_of("drop resign jokers play-on"), games=14)


@pytest.mark.slow
def test_the_cookbook_is_strictly_typed():
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    result = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in COOKBOOK if name != "liars-deck"])
def test_it_is_right_in_a_match(name):
    check_plugin(COOKBOOK[name](), alongside=rules_of("match resign hand-size:2"), games=14)
