"""The host on a virtual clock. In each game, seat 0 is to beat the five of hearts."""

import asyncio
import contextlib
import threading

import attrs
import pytest
from last_card import Catch, SayLastCard
from sneak import Sneak

import bluffstopp as bs
from bluffstopp import Accept, Challenge, IllegalAction, InvalidInput, Pass, Play, hookimpl
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot
from bluffstopp.host import Host, Pace
from bluffstopp.table import FrontendError, Status, Table
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Add, Done, Drop, Resign

from cookbook import COOKBOOK, rules_of
from support import card, rule
from virtual_time import now, run, spend

NINE, THREE = card("9H"), card("3S")
TRUE = Play(0, NINE, NINE)


class Game:
    """A running host, with the time of each action and of each seat's updates."""

    def __init__(self, *seats, rules="", hands=("9H 3S",), **pace):
        rules = rules_of(rules) if isinstance(rules, str) else rules
        hands = [*hands, *[""] * (len(seats) - len(hands))]
        deck = stacked_deck(hands, "5H", rules=rules)
        self.made, self.updates = [], {}
        self.table = Table(seats, rules=rules, seed=1, deck=deck, on_action=self.note)
        self.host = Host(self.table, pace=Pace(**pace))

    def note(self, action):
        self.made.append((now(), action))

    async def listen(self, seat):
        self.updates[seat] = []
        async for update in self.host.updates(seat):
            self.updates[seat].append((now(), update))

    def play(self, *script, until):
        """Submit each action at its time, and stop the host at `until`."""

        async def main():
            running = asyncio.create_task(self.host.run())
            seats = [*range(self.table.state.players), None]
            listening = asyncio.gather(*map(self.listen, seats))
            for time, step in script:
                await asyncio.sleep(time - now())
                if isinstance(step, bs.Action):
                    turn = self.table.state.turn_number
                    await self.host.submit(step.seat, step, turn_number=turn)
                else:
                    step(self.table)
            await asyncio.sleep(until - now())
            running.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await running
            await listening

        run(main())
        return self


class Scripted:
    """Makes these moves, thinking for 0.2 seconds over each, and then accepts or passes."""

    def __init__(self, *actions):
        self.actions = list(actions)

    @hookimpl
    def choose_action(self, view):
        spend(0.2)
        if self.actions and self.actions[0] in view.legal_actions:
            return self.actions.pop(0)
        return Accept(view.seat) if view.phase is bs.Phase.WINDOW else Pass(view.seat)


class Eager(HonestBot):
    """Takes any anytime action at the first chance."""

    @hookimpl
    def choose_action(self, view):
        return next(iter(view.anytime_actions), None) or super().choose_action(view)

    @hookimpl
    def interject(self, view):
        return view.anytime_actions[0]


def test_each_move_takes_the_pace_and_the_bots_in_a_window_share_one_pause():
    game = Game(Scripted(TRUE), Scripted(), Scripted(), Scripted()).play(until=4)
    accepts = [(2.4, Accept(seat)) for seat in (1, 2, 3)]
    assert game.made == [(1.2, TRUE), *accepts, (3.6, Pass(1))]


def test_people_answer_first_and_an_answer_gives_the_others_no_more_time():
    game = Game(None, Scripted(Challenge(1)), None, None).play((1, TRUE), (5, Accept(3)), until=15)
    assert game.made[1:] == [(5, Accept(3)), (13, Accept(2)), (14.2, Challenge(1))]
    assert [update.deadline for _, update in game.updates[2]][:4] == [None, 13, 13, None]
    assert {update.deadline for _, update in game.updates[None]} == {None}


def test_a_person_whose_time_is_up_gets_the_honest_move():
    game = Game(None, HonestBot()).play(until=91)
    assert game.made == [(90, TRUE)]
    assert game.updates[0][0][1].deadline == 90


def test_the_honest_move_lays_all_its_cards_at_once():
    game = Game(None, None, rules="rank-claims several-cards", hands=["6H 6S 6C 2C 3C 4C 5C"]).play(
        until=91
    )
    assert [(time, type(action)) for time, action in game.made] == [
        (90, Play),
        (90, Add),
        (90, Add),
        (90, Done),
    ]


def test_without_a_limit_a_person_is_waited_for():
    game = Game(None, None, turn=None, window=None).play((5000, TRUE), until=10_000)
    assert game.made == [(5000, TRUE)]
    assert {update.deadline for seat in (0, 1) for _, update in game.updates[seat]} == {None}


def test_a_window_that_opens_without_an_event_has_its_whole_time():
    play = Play(0, THREE, card("6C"))
    game = Game(None, None, rules="cheat")
    done = lambda table: table.seat(0).submit(table.seat(0).view().legal_actions[0], turn_number=1)  # noqa: E731
    assert game.play((1, play), (50, done), until=70).made[-1] == (62, Accept(1))


def test_a_bot_takes_over_from_a_person_who_leaves():
    game = Game(None, None).play((10, lambda table: table.replace(0, HonestBot())), until=11)
    assert game.made == [(10, TRUE)]


LAST_CARD = {"rules": "last-card hand-size:2"}


@pytest.mark.parametrize("rules", ["last-card", "last-card next-player-challenges"])
def test_a_person_has_time_to_take_a_new_anytime_action(rules):
    def game():
        return Game(None, HonestBot(), Eager(), rules=f"{rules} hand-size:2")

    said = game().play((1, TRUE), (12, SayLastCard(0)), until=14)
    assert [action for _, action in said.made[:3]] == [TRUE, SayLastCard(0), Accept(1)]
    assert said.updates[0][1][1].deadline == 13
    assert (13, Catch(2, 0)) in game().play((1, TRUE), until=14).made


def test_the_time_for_an_offer_starts_when_the_play_is_complete():
    game = Game(None, Eager(), rules="last-card hand-size:2 several-cards")
    assert game.play((1, TRUE), (30, Done(0)), until=43).made[2:] == [(42, Catch(1, 0))]


def test_a_bot_cannot_punish_at_once_under_a_rule_with_secrets_either():
    secretive = type("Secretive", (COOKBOOK["last-card"],), {"has_secrets": True})
    rules = bs.Rules(attrs.frozen(secretive)(), bs.variants.HandSize(2))
    assert Game(None, Eager(), rules=rules).play((1, TRUE), until=14).made[1] == (13, Catch(1, 0))


def test_a_bot_calls_its_own_last_card_at_its_usual_pace():
    game = Game(Eager(), None, **LAST_CARD).play(until=3)
    assert game.made == [(1.2, TRUE), (2.4, SayLastCard(0))]


def test_to_accept_is_to_decline_an_offer():
    game = Game(HonestBot(), HonestBot(), None, **LAST_CARD).play((2, Accept(2)), until=4)
    assert game.made[-1] == (3.2, Accept(1))


def test_a_standing_action_such_as_resigning_pauses_nothing():
    game = Game(HonestBot(), HonestBot(), None, rules="resign next-player-challenges")
    assert [time for time, _ in game.play(until=3).made] == [1.2, 2.4]


def test_a_bots_hidden_and_visible_moves_share_one_pause():
    def game(*actions):
        return Game(Scripted(*actions), None, rules="drop:notice=0").play(until=5)

    dropping, twin = game(Drop(0, THREE), TRUE), game(TRUE)
    assert dropping.made == [(0.2, Drop(0, THREE)), (1.2, TRUE)]
    assert (dropping.updates[1], dropping.updates[None]) == (twin.updates[1], twin.updates[None])


def test_a_hidden_action_of_the_second_bot_in_a_window_shows_nowhere():
    def game(*actions):
        seats = None, Scripted(), Scripted(*actions)
        return Game(*seats, rules="sneak", hands=["9H", "", "3S"], window=0.5).play(
            (1, TRUE), until=3
        )

    sneaking, twin = game(Sneak(2, THREE)), game()
    assert Sneak(2, THREE) in sneaking.table.record.actions
    assert sneaking.updates[0] == twin.updates[0] and len(twin.updates[0]) > 2


@pytest.mark.parametrize("time", [0.5, 1.1, 1.5, 7])
def test_a_persons_hidden_action_moves_no_update_and_no_deadline(time):
    def game(*script):
        seats = Scripted(TRUE), None, None, Scripted()
        return Game(*seats, rules="sneak", hands=["9H", "3S"]).play(*script, until=15)

    sneaking, twin = game((time, Sneak(1, THREE))), game()
    assert len(sneaking.updates[1]) == len(twin.updates[1]) + 1
    for seat in (0, 2, 3, None):
        before_settling = [it for it in twin.updates[seat] if it[1].view.turn_number == 1]
        assert sneaking.updates[seat][: len(before_settling)] == before_settling
    assert [it for it in sneaking.made if type(it[1]) is not Sneak] == twin.made


@attrs.frozen
class Snap(bs.Action):
    pass


def test_an_offer_that_depends_on_a_hidden_card_does_not_show_in_the_pace():
    def snap(self, state, seat):
        may_snap = state.to_beat == NINE and card("9S") in state.hands[seat]
        return [Snap(seat)] if may_snap else []

    def times(hand):
        parts = (
            rule(anytime_actions=snap, perform=lambda self: []),
            bs.variants.NextPlayerChallenges(),
        )
        game = Game(
            HonestBot(), HonestBot(), None, rules=bs.Rules(*parts), hands=["9H", "2C", hand]
        )
        return game.play(until=15).made[:2]

    assert times("9S") == times("2S")


def test_updates_start_with_all_events_and_end_with_the_run_however_slow_the_reader():
    table = Table([HonestBot(seed=1), CountingBot(seed=1)], seed=1)
    host = Host(table)

    async def read(seconds):
        updates = []
        async for update in host.updates(0):
            updates.append(update)
            await asyncio.sleep(seconds)
        return updates

    async def timed_run():
        return await host.run(), now()

    async def main():
        return *await asyncio.gather(timed_run(), read(0), read(1000)), await read(0)

    (status, ended), quick, slow, late = run(main())
    assert status is Status.OVER and ended < 1000
    assert (len(slow), len(late)) == (2, 1) and len(quick) > 10
    for updates in (quick, slow, late):
        assert sum((update.events for update in updates), ()) == table.seat(0).events()
        assert updates[-1].view == table.seat(0).view()


def test_it_stops_and_raises_as_a_table_does():
    class Broken:
        @hookimpl
        def choose_action(self):
            raise KeyError

    class Silent:
        @hookimpl
        def choose_action(self):
            return None

    class Wrong:
        @hookimpl
        def choose_action(self):
            return Accept(0)

    async def main():
        table = Table([Broken(), HonestBot(seed=1)], seed=1)
        host = Host(table)
        with pytest.raises(FrontendError, match="raised KeyError"):
            await host.run()
        table.replace(0, Wrong())
        with pytest.raises(FrontendError, match="illegally"):
            await host.run()
        table.replace(0, Silent())
        assert await host.run() is Status.WAITING
        table.replace(0, HonestBot(seed=2))
        assert (await host.run(3), len(table.record.actions)) == (Status.LIMIT, 3)
        assert await host.run() is Status.OVER

    run(main())


def test_bad_arguments_are_refused():
    table = Table([None, None], seed=1)
    for call in (
        lambda: Pace(bot=None),
        lambda: Pace(window=-1),
        lambda: Pace(turn=float("nan")),
        lambda: Host(table.state),
        lambda: Host(table, pace=1),
        lambda: Host(table).updates(2),
        lambda: run(Host(table).submit(2, Pass(2), turn_number=1)),
        lambda: run(Host(table).run(-1)),
    ):
        with pytest.raises(InvalidInput):
            call()

    async def main():
        host = Host(table)
        running = asyncio.create_task(host.run())
        with pytest.raises(IllegalAction, match="only for itself"):
            await host.submit(1, Pass(0), turn_number=1)
        await asyncio.sleep(0)
        with pytest.raises(InvalidInput, match="already running"):
            await Host(table).run()
        running.cancel()

    run(main())


def test_a_bot_thinks_outside_the_loop_and_makes_no_move_after_a_cancel():
    is_thinking, may_answer = threading.Event(), threading.Event()

    class Slow(HonestBot):
        @hookimpl
        def choose_action(self, view):
            is_thinking.set()
            assert may_answer.wait(30)
            return super().choose_action(view)

    table = Table([Slow(), None, None], rules=rules_of("resign"), seed=1)

    async def main():
        host = Host(table, pace=Pace(bot=0))
        running = asyncio.create_task(host.run())
        await asyncio.to_thread(is_thinking.wait, 30)
        await host.submit(2, Resign(2), turn_number=1)
        running.cancel()
        await asyncio.wait([running])
        again = asyncio.create_task(Host(table, pace=Pace(bot=0)).run(1))
        await asyncio.sleep(0.01)
        assert table.record.actions == (Resign(2),)
        may_answer.set()
        return await again

    assert asyncio.run(main()) is Status.LIMIT
    assert len(table.record.actions) == 2


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*COOKBOOK, "match drop resign", "i-doubt-it"])
def test_bots_and_idle_people_play_under_every_rule(rules):
    table = Table(
        [None, ExpertBot(seed=1), CountingBot(seed=1), None], rules=rules_of(rules), seed=1
    )
    status = run(Host(table).run(25))
    assert status is Status.OVER or len(table.record.actions) == 25
