"""The web example's rooms in this process, with bots and clients that the tests control."""

import asyncio
import contextlib
import functools
import importlib
import json
import sys
import types

import pytest

from bluffstopp import Accept, Card, Pass, Play, hookimpl
from bluffstopp.bots import HonestBot
from bluffstopp.host import Pace
from bluffstopp.variants import Drop

import virtual_time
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
        return web.room.Room(files.path("t"), game, web.hosting.Times(Pace(**pace)))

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
    async with asyncio.timeout(3000):
        yield guest
    running.cancel()


async def frame_of(guest):
    return json.loads(await guest.outbox.get())


def test_a_bots_drop_adds_no_frame_and_no_pause(web, room):
    async def watch(*actions):
        playing = room(Scripted(*actions))
        async with guest_in(web, playing) as north:
            frames = [(await frame_of(north), virtual_time.now()) for _ in range(2)]
        assert playing.game.table.record.actions[1:] == actions
        assert frames[-1][1] == 1.2
        return frames

    play = Play(1, NINE, NINE)
    assert virtual_time.run(watch(Drop(1, THREE), play)) == virtual_time.run(watch(play))


def test_a_persons_drop_does_not_restart_the_clock(web, room):
    async def play():
        playing = room(None, people=2)
        async with guest_in(web, playing, 1) as east:
            await asyncio.sleep(20)
            await playing.act(east, Drop(1, THREE), 2, None)
            return [(await frame_of(east))["clock"] for _ in range(3)]

    assert virtual_time.run(play())[1:] == [{"left": 90, "total": 90}, {"left": 70, "total": 90}]


def test_only_time_without_players_makes_a_table_expire(web, room):
    async def play():
        playing, guest = room(None, people=2, window=None, turn=None), web.guest.Guest()
        playing.times = web.hosting.Times(keep=100)
        running = asyncio.create_task(playing.run())
        await asyncio.sleep(99)
        await playing.enter(guest, "token-1")
        await asyncio.sleep(1000)
        await playing.leave(guest)
        await running
        return virtual_time.now()

    assert virtual_time.run(play()) == 99 + 1000 + 100


def test_the_claim_that_is_made_for_a_person_does_not_name_their_card(web, tmp_path):
    async def claim_with(jack):
        files.stage("t", [jack, "2C"], people=2, rules=rules, opening="10D")
        game = web.game.Game.load(files.path("t"), [])
        playing = web.room.Room(files.path("t"), game, web.hosting.Times(away=600))
        async with guest_in(web, playing, 1) as east:
            return [await frame_of(east) for _ in range(2)]

    files, rules = Server(tmp_path), ["rank-claims", "hand-size:1"]
    first, second = (virtual_time.run(claim_with(jack)) for jack in ("JS", "JH"))
    assert first == second
    assert first[-1]["view"]["to_beat"] == "JC"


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

    virtual_time.run(play())


@pytest.mark.parametrize("choices", [[], [None]], ids=["raises", "chooses nothing"])
def test_a_bot_that_fails_is_replaced(web, room, caplog, choices):
    async def play():
        async with guest_in(web, room(Scripted(*choices), bot=0)) as north:
            while (frame := await frame_of(north))["view"]["claimant"] is None:
                pass
            return frame

    assert virtual_time.run(play())["view"]["claimant"] == 1
    assert "A bot failed" in caplog.text


def test_an_endless_game_stops_and_can_be_dealt_again(web, room, monkeypatch):
    monkeypatch.setattr(web.limits, "TURNS", 3)

    async def play():
        playing = room(None, people=2, bot=1, window=1, turn=1)
        async with guest_in(web, playing) as north:
            while not (frame := await frame_of(north))["over"]:
                pass
            assert (frame["view"]["turn_number"], frame["view"]["outcome"]) == (4, None)
            await playing.again(north)
            await playing.start(north)
            lobby, dealt = await frame_of(north), await frame_of(north)
            assert lobby["view"] is None
            assert (dealt["afresh"], dealt["view"]["on_turn"]) == (True, 1)

    virtual_time.run(play())


@pytest.mark.parametrize("rule", [plugin.name for plugin in PLUGINS])
def test_bots_and_an_idle_person_play_every_cookbook_rule(web, tmp_path, monkeypatch, caplog, rule):
    monkeypatch.setattr(web.limits, "TURNS", 8)
    monkeypatch.setattr(web.game, "ExpertBot", functools.partial(web.game.ExpertBot, seed=1))
    files = Server(tmp_path)
    rules = [rule, "resign", "hand-size:cards=3"]
    files.stage("t", [""] * 4, people=1, rules=rules, opening=None)
    game = web.game.Game.load(files.path("t"), PLUGINS)

    async def play():
        times = web.hosting.Times(Pace(bot=1, window=1, turn=1))
        async with guest_in(web, web.room.Room(files.path("t"), game, times)) as north:
            while not (frame := await frame_of(north))["over"]:
                pass
            return frame

    assert virtual_time.run(play())["timeouts"] > 0
    assert caplog.text == ""
    assert files.record("t").actions == game.table.record.actions


def test_a_person_gets_time_to_say_last_card_before_a_bot_catches_them(web, tmp_path):
    class Catcher(HonestBot):
        @hookimpl
        def interject(self, view):
            return view.anytime_actions[0]

    files = Server(tmp_path)
    files.stage("t", ["9H 3S", "", ""], people=2, rules=["last-card", "hand-size:cards=2"])
    game = web.game.Game.load(files.path("t"), PLUGINS)
    game.table.replace(2, Catcher())

    async def play():
        playing = web.room.Room(files.path("t"), game, web.hosting.Times(away=600))
        async with guest_in(web, playing) as north:
            await asyncio.sleep(1)
            await playing.act(north, Play(0, NINE, NINE), 1, None)
            await playing._hosting.submit(1, Accept(1), 1)
            while "Bot 3 caught you" not in str((await frame_of(north))["log"]):
                pass
            return virtual_time.now()

    assert virtual_time.run(play()) >= 1 + 12
