import asyncio
import random
import runpy
import shutil

import pytest

from bluffstopp import Accept, Challenge, IllegalAction, Phase
from bluffstopp.codec import Record

from cookbook import COOKBOOK, rules_of
from support import BLUFF, ROOT, table_of

Host = runpy.run_path(str(ROOT / "examples/asyncio_host.py"))["Host"]


def output(name, capsys):
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    return capsys.readouterr().out


def test_the_example_round_has_both_endings_and_a_game_has_a_winner(capsys):
    _, bluff, true, game = (
        output("example_round.py", capsys).replace("A whole", "The ex").split("The ex")
    )
    assert "Player 2 took the pile" in bluff
    assert "Player 3 got a free lead" in bluff
    assert "Player 3 took the pile" in true
    assert "Player 2 got a free lead" in true
    assert " won" in game


def test_the_host_example_runs(capsys):
    printed = output("asyncio_host.py", capsys)
    assert "restart: True" in printed
    assert "Outcome(winner=" in printed


@pytest.fixture
def path(tmp_path):
    table_of(None, None, None).record.save(tmp_path / "game.json")
    return tmp_path / "game.json"


async def until(done):
    async with asyncio.timeout(30):
        while not done():
            await asyncio.sleep(0.001)


def test_a_window_times_out_into_an_accept_also_after_a_restart(path):
    async def scenario():
        first = Host(path, 3, window_seconds=3600)
        first.submit(0, BLUFF, 1)
        first.submit(2, Accept(2), 1)
        host = Host(path, 3, window_seconds=0.01)
        assert host.table.state == first.table.state
        running = asyncio.create_task(host.run())
        await until(lambda: host.table.state.phase is Phase.TURN)
        running.cancel()
        with pytest.raises(IllegalAction, match="turn 1"):
            host.submit(1, Challenge(1), 1)

    asyncio.run(scenario())
    assert Record.load(path).actions == (BLUFF, Accept(2), Accept(1))


def test_a_game_that_the_host_of_0_3_0_saved_is_played_to_its_end(tmp_path):
    path = tmp_path / "game.json"
    shutil.copy(ROOT / "tests/release/0.3.0/asyncio_host.json", path)
    before = Record.load(path).actions
    host = Host(path, 3, window_seconds=3600)
    for seat in range(3):
        host.leave(seat)
    assert asyncio.run(host.run()).winners
    assert Record.load(path).actions[: len(before)] == before


def test_a_bot_takes_over_from_a_player_who_leaves(path):
    async def scenario():
        host = Host(path, 3, window_seconds=3600)
        running = asyncio.create_task(host.run())
        host.submit(0, BLUFF, 1)
        host.leave(2)
        await until(lambda: host.table.state.to_act == (1,))
        running.cancel()

    asyncio.run(scenario())
    assert Record.load(path).actions == (BLUFF, Accept(2))


@pytest.mark.parametrize(("choice_seconds", "phase"), [(3600, Phase.CHOICE), (0.01, Phase.TURN)])
def test_a_choice_has_a_timeout_of_its_own(tmp_path, choice_seconds, phase):
    async def scenario():
        host = Host(path, 3, 0.01, choice_seconds, rules)
        running = asyncio.create_task(host.run())
        host.submit(0, BLUFF, 1)
        await asyncio.sleep(0)  # The window's clock starts.
        host.submit(1, Challenge(1), 1)
        await asyncio.sleep(0.05)
        await until(lambda: host.table.state.phase is phase)
        assert not running.done()
        running.cancel()

    path, rules = tmp_path / "game.json", rules_of("winner-sets-penalty")
    table_of(None, None, None, rules=rules).record.save(path)
    asyncio.run(scenario())


@pytest.mark.parametrize("name", COOKBOOK)
def test_the_host_times_out_and_restarts_under_every_cookbook_rule(tmp_path, name):
    async def scenario():
        host, luck = Host(path, 4, 0.001, rules=rules), random.Random(1)
        running = asyncio.create_task(host.run())
        for _ in range(10):
            if (state := host.table.state).to_act:
                legal = host.table.seat(seat := state.to_act[0]).view().legal_actions
                host.submit(seat, luck.choice([legal[0], legal[-1]]), state.turn_number)
            if luck.random() < 0.5:
                await until(lambda: host.table.state.phase in (Phase.TURN, Phase.OVER))
        assert not running.done() or running.result()
        running.cancel()
        return host.table.state

    path, rules = tmp_path / "game.json", rules_of(name)
    Record(4, rules, seed=1).save(path)
    assert asyncio.run(scenario()) == Host(path, 4, 1, rules=rules).table.state
