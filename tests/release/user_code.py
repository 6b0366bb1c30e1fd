"""Ordinary code of a user: rules, a bot, a frontend, a table, a host and a test.

`.ci/run` checks it with mypy and pyright against the installed wheel, and `test_typing.py` runs it.
"""

import asyncio
from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar, assert_type

import attrs

import bluffstopp as bs
from bluffstopp import Action, Pass, Rules, View, hookimpl
from bluffstopp.arena import tournament
from bluffstopp.bots import CardTracker, HonestBot
from bluffstopp.codec import Record, dumps, loads
from bluffstopp.frontends import describe, menu, narrate, parse_actions
from bluffstopp.host import Host, Pace
from bluffstopp.table import FrontendHooks, Status, Table
from bluffstopp.testing import check_plugin, position
from bluffstopp.variants import Jokers, Match, Scores


@attrs.frozen
class FiveForBluffing:
    name: ClassVar[str] = "five-for-bluffing"

    @hookimpl
    def penalty_for(self, offence: bs.Offence) -> bs.Penalty | None:
        return bs.DrawCards(5) if offence == bs.Offence.BLUFF else None


@attrs.frozen
class BareName:
    name = "bare-name"
    cards: int = attrs.field(default=3, validator=bs.between(1, 9))

    @hookimpl
    def hand_size(self) -> int:
        return self.cards


@attrs.frozen
class TensDraw(bs.RuleHooks):
    name: ClassVar[str] = "tens-draw"
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def turn_ending(self, result: bs.TurnResult) -> Iterator[bs.Effect]:
        if result.stood and result.claim and result.claim.rank == 10:
            yield bs.Penalize(result.seat, bs.Offence("ten"), bs.DrawCards(1))

    @hookimpl(wrapper=True)
    def next_turn(self) -> Generator[None, bs.Turn, bs.Turn]:
        return (yield)


class Passer:
    def __init__(self, *, seed: int | None = None) -> None:
        self.seed = seed

    @hookimpl
    def game_started(self, view: View, history: Sequence[bs.Event]) -> None:
        self.tracker = CardTracker(view, history)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        for action in (*view.true_plays(), Pass(view.seat), bs.Accept(view.seat)):
            if action in view.legal_actions:
                return action
        return view.legal_actions[0]


class Logger(FrontendHooks):
    def __init__(self) -> None:
        self.lines: list[str] = []

    @hookimpl
    def observe(self, event: bs.Event) -> None:
        self.lines += narrate([event])


async def host_a_game() -> None:
    host = Host(Table([None, HonestBot()], seed=1), pace=Pace(bot=0, window=0, turn=0))
    running = asyncio.create_task(host.run(max_steps=10))
    async for update in host.updates(0):
        assert_type(update.view.seat, int)
        assert describe(update.view) and menu(update.view).prompt
    assert await running is Status.LIMIT


def test_everything() -> None:
    rules = Rules(Jokers(), FiveForBluffing(), BareName(), TensDraw(), Match(deals=2))
    variants = [Jokers(), Match()]
    assert len(Rules(*variants).deck()) == 54
    check_plugin(BareName(), alongside=[FiveForBluffing()], games=1)

    table = Table([Passer(), HonestBot()], rules=rules, seed=1, spectators=[Logger()])
    assert table.run() is Status.OVER
    assert_type(table.state.memory(Scores), Scores | None)
    assert_type(table.seat(None).view().seat, None)
    assert loads(dumps(table.record), Record, plugins=[FiveForBluffing, BareName, TensDraw])

    view = bs.view_for(position(["3S", "4S"], to_beat="5H"), 0)
    assert parse_actions("pass", view)[0] == Pass(view.seat)
    assert tournament([Passer, HonestBot], games=2, seed=1).games == 2
    asyncio.run(host_a_game())
