"""The web example's rooms in this process, with bots and clients that the tests control."""

import asyncio
import contextlib
import importlib
import json
import sys
import time
import types

import pytest

from bluffstopp import Accept, Card, Pass, Play, hookimpl
from bluffstopp.variants import Drop

from examples.web_server import EXAMPLE, PLUGINS, Server

pytestmark = pytest.mark.slow

NINE, THREE = Card.parse("9H"), Card.parse("3S")


@pytest.fixture
def web(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    names = [path.stem for path in EXAMPLE.glob("*.py")]
    yield types.SimpleNamespace(**{name: importlib.import_module(name) for name in names})
    for name in names:
        del sys.modules[name]


@pytest.fixture
def room(web, tmp_path):
    """North is a person and has passed. Seat 1, which holds 9H and 3S, is to play."""
    files = Server(tmp_path)

    def room(frontend, *, people=1, **pace):
        rules = ["drop:notice=0"]
        files.stage("t", ["", "9H 3S"], people=people, rules=rules, actions=[Pass(0)])
        game = web.game.Game.load(files.path("t"), [])
        game.table.replace(1, frontend)
        return web.room.Room(files.path("t"), game, web.clock.Pace(**pace))

    return room


class Scripted:
    def __init__(self, *actions):
        self.actions = list(actions)

    @hookimpl
    def choose_action(self):
        return self.actions.pop(0)


@contextlib.asynccontextmanager
async def guest_in(web, room, seat=0):
    guest = web.guest.Guest()
    await room.enter(guest, f"token-{seat}")
    running = asyncio.create_task(room.run())
    async with asyncio.timeout(30):
        yield guest
    running.cancel()


async def frame_of(guest):
    return json.loads(await guest.outbox.get())


def test_a_bots_drop_adds_no_frame_and_no_pause(web, room, monkeypatch):
    async def watch(*actions):
        playing, pauses = room(Scripted(*actions), bot=0.4), []
        move_for = playing.game.move_for
        monkeypatch.setattr(playing.game, "move_for", lambda s: (pauses.append(s), move_for(s)))
        began = time.monotonic()
        async with guest_in(web, playing) as north:
            frames = [await frame_of(north) | {"clock": None} for _ in range(2)]
        assert time.monotonic() - began >= 0.39  # A quick bot is held back for the whole pause.
        assert playing.game.table.record.actions[1:] == actions
        return frames, pauses

    play = Play(1, NINE, NINE)
    assert asyncio.run(watch(Drop(1, THREE), play)) == asyncio.run(watch(play))


def test_a_persons_drop_does_not_restart_the_clock(web, room):
    game = room(None, people=2).game
    clock = web.clock.Clock(game, web.clock.Pace())
    time.sleep(0.2)
    before, _ = clock.next_due({0, 1})
    game.table.seat(1).submit(Drop(1, THREE), turn_number=2)
    clock.note_moves()
    assert clock.next_due({0, 1})[0] <= before


def test_a_client_that_falls_behind_is_hung_up_on_while_the_rest_play(web, room, monkeypatch):
    monkeypatch.setattr(web.limits, "UNSENT_FRAMES", 4)

    async def play():
        playing, stuck = room(None, people=2, bot=0, window=0, turn=0), web.guest.Guest()
        await playing.enter(stuck, "token-1")
        async with guest_in(web, playing) as north:
            while not (await frame_of(north))["over"]:
                pass
            assert north.is_open
            assert not stuck.is_open
            assert stuck.outbox.qsize() == 5

    asyncio.run(play())


@pytest.mark.parametrize("choices", [[], [None]], ids=["raises", "chooses nothing"])
def test_a_bot_that_fails_is_replaced(web, room, caplog, choices):
    async def play():
        async with guest_in(web, room(Scripted(*choices), bot=0)) as north:
            await frame_of(north)
            return await frame_of(north)

    assert asyncio.run(play())["view"]["claimant"] == 1
    assert "A bot failed" in caplog.text


def test_an_endless_game_stops_and_can_be_dealt_again(web, room, monkeypatch):
    monkeypatch.setattr(web.limits, "TURNS", 3)

    async def play():
        playing = room(None, people=2, bot=0, window=0, turn=0)
        async with guest_in(web, playing) as north:
            while not (frame := await frame_of(north))["over"]:
                pass
            assert (frame["view"]["turn_number"], frame["view"]["outcome"]) == (4, None)
            await playing.again(north)
            await playing.start(north)
            lobby, dealt = await frame_of(north), await frame_of(north)
            assert lobby["view"] is None
            assert (dealt["afresh"], dealt["view"]["on_turn"]) == (True, 1)

    asyncio.run(play())


@pytest.mark.parametrize("rule", [plugin.name for plugin in PLUGINS])
def test_bots_and_an_idle_person_play_every_cookbook_rule(web, tmp_path, monkeypatch, caplog, rule):
    monkeypatch.setattr(web.limits, "TURNS", 8)
    files = Server(tmp_path)
    rules = [rule, "resign", "hand-size:cards=3"]
    files.stage("t", [""] * 4, people=1, rules=rules, opening=None)
    game = web.game.Game.load(files.path("t"), PLUGINS)

    async def play():
        pace = web.clock.Pace(bot=0, window=0, turn=0)
        async with guest_in(web, web.room.Room(files.path("t"), game, pace)) as north:
            while not (frame := await frame_of(north))["over"]:
                pass
            return frame

    assert asyncio.run(play())["timeouts"] > 0
    assert caplog.text == ""
    assert files.record("t").actions == game.table.record.actions


def test_a_bot_acts_out_of_turn_while_the_game_waits_for_a_person(web, tmp_path):
    class Catcher:
        @hookimpl
        def interject(self, view):
            return view.anytime_actions[0]

    files = Server(tmp_path)
    files.stage("t", ["9H 3S", "", ""], people=2, rules=["last-card", "hand-size:cards=2"])
    game = web.game.Game.load(files.path("t"), PLUGINS)
    game.table.replace(2, Catcher())

    async def play():
        playing = web.room.Room(files.path("t"), game, web.clock.Pace(bot=0, window=600, away=600))
        async with guest_in(web, playing) as north:
            await frame_of(north)
            game.table.seat(0).submit(Play(0, NINE, NINE), turn_number=1)
            game.table.seat(2).submit(Accept(2), turn_number=1)
            await playing.enter(web.guest.Guest(), "token-1")
            return await frame_of(north), await frame_of(north)

    before, after = asyncio.run(play())
    assert [offer["en"] for offer in before["offers"]] == ["last card"]
    assert after["log"][0]["en"].startswith("Bot 3 caught you")
