import asyncio
import itertools
import json
import pickle
import re
import subprocess
import sys
import traceback
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace
from typing import ClassVar

import attrs
import pytest

from bluffstopp import (
    BluffstoppError,
    Challenge,
    Challenged,
    InvalidInput,
    Pass,
    Play,
    Rules,
    Turn,
    hookimpl,
    load_rules,
)
from bluffstopp.arena import GameFailed, _running, compare, table_for, tournament
from bluffstopp.bots import CountingBot, HonestBot, RandomBot
from bluffstopp.table import FrontendError
from bluffstopp.variants import Accuse, Add, Drop, HandSize, IDoubtIt

SHORT = Rules(HandSize(2))
INSTANT = Rules(HandSize(1))
MIXED = [HonestBot, RandomBot, RandomBot]


class Moody(HonestBot):
    """Fails in about a third of its games."""

    name = "moody"

    def __init__(self, *, seed):
        super().__init__(seed=seed)
        self.fails = seed % 3 == 0

    @hookimpl
    def observe(self):
        if self.fails:
            raise ValueError("bad\x1b[2Jmood")


def choosing(answer):
    class Bot:
        @hookimpl
        def choose_action(self, view):
            return answer(view)

    return lambda seed: Bot()


class Backwards(Executor):
    """Finishes jobs in the wrong order, a full window at a time."""

    def __init__(self, jobs):
        self.left, self.waiting, self.most = jobs, [], 0

    def submit(self, function, *args):
        self.waiting.append((future := Future(), function, args))
        self.left -= 1
        self.most = max(self.most, len(self.waiting))
        if len(self.waiting) == _running.IN_FLIGHT or not self.left:
            while self.waiting:
                job, function, args = self.waiting.pop()
                job.set_result(function(*args))
        return future


def test_the_counts_are_those_of_the_records():
    rules = load_rules("drop", "jokers", "hand-size:cards=3")
    result = tournament(MIXED, rules=rules, games=11, seed=3, max_steps=40)
    seen = Counter()
    for game in range(result.games):
        record = result.record(game)
        player = [result.names.index(record.meta[f"name.{seat}"]) for seat in range(3)]
        states = list(record.states())
        for action in record.actions:
            seen[type(action)] += 1
            if isinstance(action, Play):
                seen["plays", player[action.seat]] += 1
                seen["bluffs", player[action.seat]] += action.card.code not in (
                    action.claim.code,
                    "JOKER",
                )
        for event in (e for state in states for e in state.events if isinstance(e, Challenged)):
            seen["challenges", player[event.seat]] += 1
            seen["catches", player[event.seat]] += event.bluff
            seen["caught", player[event.claimant]] += event.bluff
        seen.update(turns=states[-1].turn_number, steps=len(record.actions))
        if outcome := states[-1].outcome:
            seen["wins", player[outcome.winner]] += 1
            seen["done"] += 1
            seen["seat", outcome.winner] += 1
            seen["first"] += outcome.winner == 0
    for name in ("wins", "plays", "bluffs", "caught", "challenges", "catches"):
        assert getattr(result, name) == tuple(seen[name, p] for p in range(3)), name
    assert result.wins_by_seat == tuple(seen["seat", s] for s in range(3)) != result.wins
    assert json.loads(result.to_json())["wins_by_seat"] == list(result.wins_by_seat)
    assert re.search(rf"seat 2 +{100 * seen['seat', 2] / 11:.1f}% \[", str(result))
    assert 0 < result.unfinished == 11 - seen["done"] < 11
    assert result.plugin_actions == (("drop", "Drop", seen[Drop]), ("drop", "Accuse", seen[Accuse]))
    figures = result.statistics
    assert figures.win_rates[0].value == result.wins[0] / 11
    assert figures.turns.value == seen["turns"] / 11
    assert figures.steps.value == seen["steps"] / 11
    assert figures.first_seat_edge.value == pytest.approx(seen["first"] / seen["done"] - 1 / 3)
    assert "met the limit of 40 steps" in result.warnings[0]


@pytest.mark.parametrize(
    "rules", [Rules(IDoubtIt()), load_rules("rank-claims,several-cards,deal-all")], ids=repr
)
def test_a_play_of_several_cards_is_one_play_and_any_false_card_makes_it_a_bluff(rules):
    records = []
    bots = [RandomBot, RandomBot]
    result = tournament(bots, rules=rules, games=4, seed=1, max_steps=200, on_game=records.append)
    plays, adds, catches = [], 0, 0
    for record in records:
        laid = []
        for action in record.actions:
            if isinstance(action, Play):
                claim, laid = action.claim, []
            if isinstance(action, Play | Add):
                laid.append(action.card.rank == claim.rank)
            if isinstance(action, Play):
                plays.append(laid)
            adds += isinstance(action, Add)
            catches += isinstance(action, Challenge) and not all(laid)
    assert any(laid[0] and not all(laid) for laid in plays)
    assert (sum(result.plays), sum(result.bluffs)) == (len(plays), sum(not all(p) for p in plays))
    assert sum(result.catches) == sum(result.caught) == catches
    assert ("several-cards", "Add", adds) in result.plugin_actions


def test_each_player_gets_each_seat_of_a_deal_and_new_neighbours():
    result = tournament(MIXED, games=1, seed=1, max_steps=1)
    records = [result.record(game) for game in range(30)]
    seatings = [tuple(record.meta[f"name.{s}"] for s in range(3)) for record in records]
    for start in range(0, 30, 3):
        assert len({record.seed for record in records[start : start + 3]}) == 1
        assert all(len(set(seat)) == 3 for seat in zip(*seatings[start : start + 3], strict=True))
    assert len({record.seed for record in records}) == 10
    assert set(seatings) == set(itertools.permutations(result.names))


def test_a_bots_seed_is_its_own():
    seeds = []

    def spy(*, seed):
        seeds.append(seed)
        return HonestBot(seed=seed)

    result = tournament([spy, spy], rules=INSTANT, games=4)
    assert len(set(seeds)) == 8 and max(seeds) < 2**32
    assert result.seed > 2**64 and result.record(0).seed > 2**64


def test_results_depend_on_the_seed_alone(monkeypatch):
    play = partial(
        compare, [Moody, RandomBot], [SHORT, INSTANT], games=61, max_steps=8, keep_going=True
    )
    alone = play(seed=5)
    assert alone != play(seed=6)
    monkeypatch.setattr(_running, "IN_FLIGHT", 4)
    monkeypatch.setattr(_running, "FEWEST_JOBS", 10)
    with ThreadPoolExecutor(3) as threads:
        assert play(seed=5, executor=threads) == alone
    backwards = Backwards(jobs=11)
    assert play(seed=5, executor=backwards).to_json() == alone.to_json()
    assert backwards.most == 4


def test_a_fresh_seed_is_reported_and_a_result_is_a_value():
    result = tournament([RandomBot] * 2, rules=INSTANT, games=2, max_steps=10)
    again = tournament([RandomBot] * 2, rules=INSTANT, games=2, max_steps=10, seed=result.seed)
    assert {result} == {again} == {pickle.loads(pickle.dumps(result))}


class SoreLoser(HonestBot):
    @hookimpl
    def choose_action(self, view):
        if view.hand_sizes[1 - view.seat] == 1:
            raise RuntimeError("I am losing")
        return super().choose_action(view)


def test_a_bot_cannot_raise_its_win_rate_by_failing_when_it_is_losing():
    play = partial(tournament, [SoreLoser, CountingBot], games=20, seed=2)
    with pytest.raises(GameFailed, match="I am losing"):
        play()
    result = play(keep_going=True)
    assert (result.games, result.wins, result.failed) == (20, (2, 0), 18)
    assert [rate.value for rate in result.statistics.win_rates] == [0.1, 0]
    seat_rates = re.findall(r"seat \d +([\d.]+)%", str(result))
    assert sum(map(float, seat_rates)) == 10
    assert re.search(r"Failed games +18\n", str(result))


def test_a_change_in_wins_counts_failed_games():
    @attrs.frozen
    class Faulty:
        name: ClassVar[str] = "faulty"

        @hookimpl
        def first_turn(self):
            raise KeyError("oops")

    rule_sets = [INSTANT, Rules(Faulty())]
    comparison = compare([HonestBot] * 2, rule_sets, games=4, seed=1, keep_going=True)
    assert [change.value for change in comparison.changes[0].win_rates] == [-0.5, -0.5]


def test_the_first_failed_game_raises_whichever_job_ends_first():
    play = partial(tournament, [HonestBot, Moody], rules=INSTANT, games=20, seed=2)
    first = play(keep_going=True).failures[0]
    records = []
    with pytest.raises(GameFailed) as alone:
        play(on_game=records.append)
    with pytest.raises(GameFailed) as backwards:
        play(executor=Backwards(jobs=10))
    assert alone.value.failure == backwards.value.failure == first
    assert [record.meta["game"] for record in records] == [str(n) for n in range(first.game + 1)]
    shown = "".join(traceback.format_exception(pickle.loads(pickle.dumps(alone.value))))
    assert f"GameFailed: game {first.game} of seed 2 failed under hand-size:cards=1: moody" in shown
    assert "raise ValueError" in shown and "keep_going=True" in shown and "\x1b" not in shown


def test_unfinished_games_count_in_the_length_and_even_one_is_reported():
    records = []
    play = partial(tournament, [HonestBot] * 2, rules=SHORT, games=30, seed=1)
    whole = play(on_game=records.append)
    longest = max(len(record.actions) for record in records)
    cut = play(max_steps=longest - 1)
    assert cut.unfinished >= 1
    steps_lost = (whole.statistics.steps.value - cut.statistics.steps.value) * 30
    assert steps_lost == pytest.approx(cut.unfinished)
    assert "met the limit" in cut.warnings[0]


def test_a_failing_bot_costs_only_its_games_and_can_be_reproduced():
    bots = [HonestBot, Moody]
    result = tournament(bots, rules=INSTANT, games=60, seed=2, keep_going=True)
    assert result.failed > len(result.failures) == 10
    assert sum(result.wins) == 60 - result.failed > 0
    failure = result.failures[0]
    assert (failure.player, failure.seed) == (1, 2)
    assert "raise ValueError" in failure.traceback
    assert f"game {failure.game} of seed 2: moody: observe raised ValueError" in str(result)
    assert "\x1b" not in str(result)
    assert "ValueError" in result.record(failure.game).meta["failure"]
    with pytest.raises(FrontendError):
        table_for(bots, failure.game, rules=INSTANT, seed=failure.seed).run()


class Unmarked:
    def __init__(self, seed): ...
    def choose_action(self, view): ...


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (choosing(lambda view: Pass(99)), "kept choosing illegally"),
        (choosing(lambda view: None), "gave no action"),
        (choosing(lambda view: 1 / 0), "choose_action raised ZeroDivisionError"),
        (lambda seed: 1 / 0, "ZeroDivisionError"),
        (lambda seed: None, "gave no action"),
        (Unmarked, "not marked with @hookimpl"),
    ],
)
def test_the_bot_at_fault_is_named(bot, message):
    result = tournament([HonestBot, bot, HonestBot], games=3, seed=1, keep_going=True)
    assert [(f.game, f.player) for f in result.failures] == [(0, 1), (1, 1), (2, 1)]
    assert message in result.failures[0].message
    assert [rate.value for rate in result.statistics.win_rates] == [0, 0, 0]
    assert "3 games of 3 failed" in str(result)


def test_a_failing_rule_is_named():
    @attrs.frozen
    class Faulty:
        name: ClassVar[str] = "faulty"

        @hookimpl
        def may_pass(self):
            raise KeyError("oops")

    with pytest.raises(GameFailed, match="failed under faulty: plugin") as caught:
        compare([HonestBot] * 2, [INSTANT, Rules(Faulty())], games=1, seed=1)
    assert caught.value.rules == Rules(Faulty())
    failure = caught.value.failure
    assert failure.player is None
    assert "'faulty', hook 'may_pass'" in failure.message and "oops" in failure.message


def test_the_first_seat_is_the_one_that_starts_and_games_can_be_drawn():
    @attrs.frozen
    class Brief:
        name: ClassVar[str] = "brief"

        @hookimpl
        def first_turn(self):
            return Turn(1, free_lead=True)

        @hookimpl
        def is_over(self):
            return True

    sets = [Rules(Brief(), HandSize(1)), Rules(Brief())]
    won, drawn = compare([HonestBot] * 2, sets, games=4, seed=1).results
    assert won.statistics.first_seat_edge.value == 0.5
    assert (drawn.drawn, drawn.wins, drawn.statistics.first_seat_edge) == (4, (0, 0), None)
    assert "no winner" in str(drawn)


def test_ctrl_c_is_raised():
    made = itertools.count()

    def bot(*, seed):
        if next(made) == 7:
            raise KeyboardInterrupt
        return HonestBot(seed=seed)

    steps = []
    with pytest.raises(KeyboardInterrupt):
        tournament([bot, HonestBot], rules=SHORT, games=100, keep_going=True, progress=steps.append)
    assert steps == [2, 2, 2]


def test_an_executor_that_breaks_stops_the_run():
    class Breaks(Executor):
        def __init__(self, jobs):
            self.jobs = jobs

        def submit(self, function, *args):
            future, self.jobs = Future(), self.jobs - 1
            if self.jobs < 0:
                future.set_exception(OSError("gone"))
            else:
                future.set_result(function(*args))
            return future

    with pytest.raises(BluffstoppError, match="the executor failed: OSError: gone"):
        tournament([HonestBot] * 2, rules=INSTANT, games=20, keep_going=True, executor=Breaks(3))


def test_a_comparison_shows_changes_and_warns_of_unused_actions(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    dropping = load_rules("hand-size:cards=2", "drop:penalty=4")
    comparison = compare([HonestBot] * 2, [SHORT, dropping, Rules()], games=20, seed=1)
    assert comparison.results[0] == tournament([HonestBot] * 2, rules=SHORT, games=20, seed=1)
    same, longer = comparison.changes
    assert same.turns.value == 0 and same.turns.high < 1e-3
    assert longer.turns.low > 0
    assert [len(result.warnings) for result in comparison.results] == [0, 2, 0]
    text = str(comparison)
    assert "(hand-size:cards=2 drop:penalty=4): the bots never used Accuse" in text
    assert next(line for line in text.splitlines() if line.startswith("Turns")).endswith("] *")
    data = json.loads(comparison.to_json())["results"][1]
    assert load_rules(*data["rules"]) == dropping
    assert (data["seed"], data["plugin_actions"]) == ("1", {"drop": {"Drop": 0, "Accuse": 0}})


@pytest.mark.parametrize("width", [70, 80, 120])
def test_a_comparison_fits_the_terminal_and_loses_no_figure(monkeypatch, width):
    class Wordy(HonestBot):
        name = "a-bot-whose-name-is-much-longer-than-any-title-in-the-table"

    added = ["jokers", "drop", "jokers,three-card-penalty,penalty-counts:bluff=3,wrong_challenge=2"]
    rule_sets = [SHORT, *(load_rules("hand-size:2", text) for text in added)]
    comparison = compare([Wordy, HonestBot], rule_sets, games=4)
    monkeypatch.setenv("COLUMNS", "1000")
    wide = str(comparison)
    monkeypatch.setenv("COLUMNS", str(width))
    fitted = str(comparison)
    assert max(map(len, fitted.splitlines())) <= width < max(map(len, wide.splitlines()))
    figures = re.compile(r"\S+ +\[.*?\]").findall
    assert Counter(figures(fitted)) == Counter(figures(wide))


def test_one_deal_bounds_no_length():
    result = tournament([HonestBot] * 2, rules=SHORT, games=2, seed=1)
    assert json.loads(result.to_json())["statistics"]["turns"]["high"] is None
    assert "[0.0, ?]" in str(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": [HonestBot]}, "two bots or more"),
        ({"bots": HonestBot}, "must be a list"),
        ({"bots": [HonestBot, HonestBot()]}, r"bots\[1\] must be a class"),
        ({"bots": [HonestBot, lambda: None]}, "made with seed="),
        ({"bots": [HonestBot] * 8}, "too many"),
        ({"games": 0}, "games must be"),
        ({"max_steps": True}, "max_steps must be"),
        ({"seed": "1"}, "seed must be"),
        ({"rules": "drop"}, "rules must be"),
        ({"executor": 2}, "get_executor"),
        ({"workers": 0}, "workers must be"),
        ({"workers": 2, "executor": Executor()}, "not both"),
        ({"keep_going": "no"}, "keep_going must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InvalidInput, match=message):
        tournament(**{"bots": [HonestBot] * 2, "games": 2} | arguments)


def test_a_lambda_cannot_reach_another_process():
    play = partial(tournament, [HonestBot, lambda seed: HonestBot()], games=2)
    with ProcessPoolExecutor(1) as pool, pytest.raises(InvalidInput, match="partial"):
        play(executor=pool)
    with pytest.raises(InvalidInput, match="partial"):
        play(workers=2)


@pytest.mark.slow
def test_one_process_needs_nothing_that_pyodide_lacks():
    program = """
import sys, threading
sys.modules.update(dict.fromkeys(["_multiprocessing", "_posixshmem"]))
threading.Thread.start = None
from bluffstopp._cli import main
sys.exit(main("arena honest honest --games 2 --workers 1 --time-limit 0".split()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout[:7]) == (0, "", "2 games")


@pytest.mark.parametrize("argument", ["time_limit", "workers"])
def test_threads_and_processes_are_refused_in_pyodide(monkeypatch, argument):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(InvalidInput, match="Pyodide lacks"):
        tournament([HonestBot] * 2, games=2, **{argument: 5})


def test_on_game_gets_each_record_without_another_play():
    records, made = [], []

    def bot(*, seed):
        made.append(seed)
        return HonestBot(seed=seed)

    result = tournament([bot, HonestBot], rules=SHORT, games=6, seed=1, on_game=records.append)
    assert len(made) == 6
    assert records == [result.record(game) for game in range(6)]


@pytest.mark.parametrize("error", [asyncio.CancelledError, SystemExit, GeneratorExit])
def test_whatever_a_bot_raises_costs_one_game(error):
    class Raises(HonestBot):
        @hookimpl
        def choose_action(self):
            raise error

    result = tournament([Raises, HonestBot], games=2, seed=1, keep_going=True)
    assert (result.failed, result.failures[0].message.endswith(error.__name__)) == (2, True)


@pytest.mark.slow
def test_a_game_past_its_time_limit_names_the_bot_and_the_line():
    class Spins(HonestBot):
        @hookimpl
        def choose_action(self):
            while True:
                pass

    result = tournament([HonestBot, Spins], games=1, seed=1, time_limit=0.5, keep_going=True)
    [failure] = result.failures
    assert (failure.player, "time limit" in failure.message) == (1, True)
    assert "in choose_action" in failure.traceback


def test_a_notebook_shows_the_table():
    result, shown = tournament([HonestBot] * 2, rules=SHORT, games=2, seed=1), []
    result._repr_pretty_(SimpleNamespace(text=shown.append), False)
    assert shown == [str(result)]
