"""The table under real threads. Timeouts only turn a hang into a failure."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bluffstopp import Accept, Challenge, IllegalAction, Played, events_for, load_rules, view_for
from bluffstopp.bots import HonestBot, RandomBot
from bluffstopp.table import Status, Table

from support import BLUFF, Recorder, table_of

PATIENCE = 30


@pytest.fixture
def pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as threads:
        yield threads
    sys.setswitchinterval(interval)


def test_of_many_simultaneous_challenges_exactly_one_counts(pool):
    def challenge(table, start, seat):
        start.wait(PATIENCE)
        try:
            table.seat(seat).submit(Challenge(seat), turn_number=1)
        except IllegalAction as error:
            return error.code
        return "counted"

    for _ in range(25):
        table, start = table_of(*[None] * 7), threading.Barrier(6)
        table.seat(0).submit(BLUFF, turn_number=1)
        calls = [pool.submit(challenge, table, start, seat) for seat in range(1, 7)]
        assert sorted(call.result(PATIENCE) for call in calls) == ["counted", *["stale"] * 5]
        assert len(table.record.actions) == 2


class Gate:
    """Holds the first caller until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def hold(self):
        self.reached.set()
        assert self.opened.wait(PATIENCE)


@pytest.mark.parametrize(("meanwhile", "asked"), [(Challenge(2), 1), (Accept(2), 2)])
def test_an_overtaken_choice_is_not_made(pool, meanwhile, asked):
    gate = Gate()
    slow = Recorder(choose=lambda view: gate.hold() or Challenge(1) if view.claimant == 0 else None)
    table = table_of(None, slow, None)
    table.seat(0).submit(BLUFF, turn_number=1)
    running = pool.submit(table.run)
    assert gate.reached.wait(PATIENCE)
    assert table.run() is Status.WAITING  # It is being asked already.
    table.seat(2).submit(meanwhile, turn_number=1)
    gate.opened.set()
    assert running.result(PATIENCE) is Status.WAITING
    assert sum(isinstance(action, Challenge) for action in table.record.actions) == 1
    views = [call[1] for call in slow.calls if call[0] == "choose_action"]
    assert sum(view.turn_number == 1 for view in views) == asked
    assert slow.count("action_rejected") == 0


def test_the_choice_of_a_replaced_frontend_is_thrown_away(pool):
    gate = Gate()
    table = table_of(Recorder(choose=lambda view: gate.hold() or BLUFF), None)
    running = pool.submit(table.run)
    assert gate.reached.wait(PATIENCE)
    table.replace(0, None)
    gate.opened.set()
    assert (running.result(PATIENCE), table.record.actions) == (Status.WAITING, ())


def test_a_slow_observer_blocks_no_submit_and_nobody_chooses_before_hearing(pool):
    gate = Gate()
    slow = Recorder(observe=lambda event: isinstance(event, Played) and gate.hold())
    chooser = Recorder()
    table = table_of(slow, None, chooser)
    playing = pool.submit(table.seat(0).submit, BLUFF, turn_number=1)
    assert gate.reached.wait(PATIENCE)
    running = pool.submit(table.run)
    table.seat(1).submit(Accept(1), turn_number=1)
    assert table.seat(2).view().to_act == (2,)
    gate.opened.set()
    assert (playing.result(PATIENCE), running.result(PATIENCE)) == (None, Status.WAITING)
    assert [call[0] for call in chooser.calls[-3:]] == ["observe", "observe", "choose_action"]


def test_a_thread_for_each_seat_plays_one_consistent_game(pool):
    def bot(seat):
        brain = (HonestBot if seat else RandomBot)(seed=seat)
        return Recorder(choose=brain.choose_action)

    def drive(seat):
        while len(actions) < 300 and table.run(max_steps=20, seats=[seat]) is not Status.OVER:
            snapshots.append((seat, *table.seat(seat).snapshot()))
            threading.Event().wait(0.0002)

    frontends, actions, snapshots = [bot(seat) for seat in range(4)], [], []
    table = Table(frontends, rules=load_rules("drop"), seed=3, on_action=actions.append)
    for call in [pool.submit(drive, seat) for seat in range(4)]:
        call.result(PATIENCE)
    assert tuple(actions) == table.record.actions
    assert [tuple(f.events) for f in frontends] == [table.seat(n).events() for n in range(4)]
    counts, moments = [0] * 4, set()
    for state in table.record.states():
        for seat in range(4):
            counts[seat] += len(events_for(state, seat))
            moments.add((seat, view_for(state, seat), counts[seat]))
    assert state == table.state
    assert set(snapshots) <= moments
