import gc
import weakref

import pytest

from bluffstopp import (
    Accept,
    BluffstoppError,
    Challenge,
    IllegalAction,
    OpeningShown,
    Pass,
    Play,
    Played,
    Rules,
    events_for,
    hookimpl,
    load_rules,
    view_for,
)
from bluffstopp.bots import HonestBot, RandomBot
from bluffstopp.codec import Record, dumps, loads
from bluffstopp.table import FrontendError, Status, Table, load_frontend
from bluffstopp.variants import Accuse, Drop, DropRule

from support import BLUFF, Recorder, card, table_of


def honest(players=3):
    return [HonestBot(seed=seat) for seat in range(players)]


def test_bots_play_a_game_to_its_end_and_all_are_told():
    watcher, actions = Recorder(), []
    table = Table(honest(), seed=1, spectators=[watcher], on_action=actions.append)
    assert table.run(max_steps=5) is Status.LIMIT
    assert len(actions) == 5
    assert table.run() is table.run() is Status.OVER
    states = list(table.record.states())
    assert (states[-1], tuple(actions)) == (table.state, table.record.actions)
    assert watcher.events == [event for state in states for event in events_for(state, None)]
    assert watcher.calls[0] == ("game_started", view_for(states[0], None), ())


def test_a_table_without_a_seed_records_the_one_it_drew():
    table = Table([None, None])
    assert next(table.record.states()) == table.state != Table([None, None]).state


def test_run_waits_for_outside_seats_but_asks_the_others_in_a_window():
    table = table_of(None, None, HonestBot())
    assert table.run() is Status.WAITING
    table.seat(0).submit(BLUFF, turn_number=1)
    assert table.state.to_act == (1, 2)  # Submitting asks nobody.
    assert table.run(seats=[0, 1]) is Status.WAITING
    assert table.state.to_act == (1, 2)
    assert table.run() is Status.WAITING
    assert table.state.to_act == (1,)


def test_a_frontend_that_will_submit_later_is_asked_once_for_each_decision():
    later = Recorder()
    table = table_of(None, later, None, rules=Rules(DropRule()))
    table.seat(0).submit(BLUFF, turn_number=1)
    table.run()
    table.seat(2).submit(Accept(2), turn_number=1)
    table.run()
    assert later.count("choose_action") == 1
    for asked, action in enumerate([Accuse(1, 0), Accept(1)], 2):
        table.seat(1).submit(action, turn_number=1)
        assert table.run() is Status.WAITING
        assert later.count("choose_action") == asked


def refusal(seat, action, turn_number):
    with pytest.raises(IllegalAction) as caught:
        seat.submit(action, turn_number=turn_number)
    return caught.value.code, str(caught.value)


def test_another_seats_action_is_refused_before_it_is_looked_at():
    table = table_of(None, None)
    not_held = Play(0, card("AS"), card("QH"))
    assert refusal(table.seat(1), BLUFF, 1) == refusal(table.seat(1), not_held, 9)
    for seat, action in ((1, BLUFF), (None, BLUFF), (1, Pass(True))):
        assert refusal(table.seat(seat), action, 1)[0] == "wrong-seat"
    assert refusal(table.seat(0), "pass", 1)[0] == "not-an-action"
    assert table.record.actions == ()


def test_a_late_challenge_never_hits_the_next_play():
    table = table_of(None, HonestBot(), None)
    table.seat(0).submit(Play(0, card("3S"), card("6H")), turn_number=1)
    table.seat(2).submit(Accept(2), turn_number=1)
    table.run()
    assert Challenge(2) in table.seat(2).view().legal_actions
    assert refusal(table.seat(2), Challenge(2), 1)[0] == "stale"


def test_an_unnoticed_drop_moves_no_count_and_calls_no_hook_of_another_seat():
    own, other, watcher, actions = Recorder(), Recorder(), Recorder(), []
    rules = Rules(DropRule(notice=0))
    table = table_of(own, other, rules=rules, spectators=[watcher], on_action=actions.append)
    table.run()

    def outside():
        return table.seat(1).snapshot(), table.seat(None).snapshot(), other.calls + watcher.calls

    before, count = outside(), table.seat(0).snapshot()[1]
    table.seat(0).submit(Drop(0, card("3S")), turn_number=1)
    table.run()
    assert outside() == before
    assert table.seat(0).events(since=count) == (own.events[-1],)
    assert actions == [Drop(0, card("3S"))]


def test_an_illegal_choice_is_explained_and_asked_again():
    choices = iter([Accept(0), Pass(1), "pass", BLUFF])
    frontend = Recorder(choose=lambda view: next(choices))
    table = table_of(frontend, None)
    assert table.run() is Status.WAITING
    errors = [call[1] for call in frontend.calls if call[0] == "action_rejected"]
    assert [error.code for error in errors] == ["wrong-phase", "wrong-seat", "not-an-action"]
    assert all(error.__traceback__ is error.__context__ is None for error in errors)
    assert table.record.actions == (BLUFF,)


def test_a_frontend_that_keeps_choosing_illegally_can_be_replaced():
    stubborn = Recorder(choose=lambda view: Accept(0))
    table = table_of(stubborn, HonestBot())
    with pytest.raises(FrontendError, match=r"seat 0\) chose illegally 10 times"):
        table.run()
    assert stubborn.count("choose_action") == 10
    table.replace(0, HonestBot())
    assert table.run() is Status.OVER


def test_when_a_frontend_or_the_host_raises_the_rest_are_served_and_the_game_goes_on():
    def fail(value):
        if isinstance(value, Played | Play):
            raise KeyError("3♠")

    faulty, sound = Recorder(observe=fail), Recorder()
    table = table_of(faulty, sound, on_action=fail)
    with pytest.raises(FrontendError, match="on_action raised KeyError") as caught:
        table.seat(0).submit(BLUFF, turn_number=1)
    assert isinstance(caught.value.__cause__, KeyError)
    assert caught.value.__notes__ == [
        "Also: the frontend 'Recorder' (seat 0) raised KeyError in observe"
    ]
    table.seat(1).submit(Challenge(1), turn_number=1)
    assert [tuple(f.events) for f in (faulty, sound)] == [table.seat(n).events() for n in (0, 1)]


def test_a_frontend_that_raises_when_choosing_is_asked_again_by_the_next_run():
    answers = iter([0, 1])
    table = table_of(Recorder(choose=lambda view: 1 / next(answers) and BLUFF), None)
    with pytest.raises(FrontendError) as caught:
        table.run()
    assert (caught.value.seat, caught.value.hook) == (0, "choose_action")
    table.run()
    assert table.record.actions == (BLUFF,)


def test_ctrl_c_in_a_hook_loses_no_event():
    def interrupt(event):
        if isinstance(event, OpeningShown):
            raise KeyboardInterrupt

    other = Recorder()
    table = table_of(Recorder(observe=interrupt), other)
    with pytest.raises(KeyboardInterrupt):
        table.run()
    assert table.run() is Status.WAITING
    assert tuple(other.events) == table.seat(1).events()


def test_submit_and_run_from_inside_hooks_keep_the_order():
    def pounce(event):
        if isinstance(event, Played):
            table.seat(1).submit(Challenge(1), turn_number=1)
            assert table.run() is Status.WAITING

    def choose(view):
        table.seat(0).submit(BLUFF, turn_number=1)
        table.run()
        return Pass(0)  # Overtaken by its own submit.

    frontends, actions = [Recorder(choose=choose), Recorder(observe=pounce), Recorder()], []
    table = table_of(*frontends, on_action=actions.append)
    assert table.run() is Status.WAITING
    assert actions == [BLUFF, Challenge(1)]
    assert [tuple(f.events) for f in frontends] == [table.seat(n).events() for n in range(3)]
    assert frontends[0].count("action_rejected") == 0


def test_a_newcomer_gets_the_history_and_the_old_one_nothing_more():
    old, new = Recorder(), Recorder()
    table = table_of(None, old)
    table.seat(0).submit(BLUFF, turn_number=1)
    table.run()
    told, (view, count) = list(old.calls), table.seat(1).snapshot()
    table.replace(1, new)
    assert new.calls == [("game_started", view, table.seat(1).events())]
    table.run()
    table.seat(1).submit(Accept(1), turn_number=1)
    assert (new.count("choose_action"), tuple(new.events)) == (1, table.seat(1).events(count))
    assert old.calls == told


def test_a_resumed_table_is_the_same_game():
    rules = load_rules("drop", "three-card-penalty")
    table = Table([RandomBot(seed=n) for n in range(3)], rules=rules, seed=4)
    table.run(max_steps=120)
    record = loads(dumps(table.record.upto(60)), Record)
    late = Recorder()
    resumed = Table.resume(record, [late, None, None])
    history = resumed.seat(0).events()
    for action in table.record.actions[60:]:
        resumed.seat(action.seat).submit(action, turn_number=resumed.state.turn_number)
    assert (resumed.state, resumed.record) == (table.state, table.record)
    assert late.calls[0][2] == history
    assert (*history, *late.events) == table.seat(0).events()


def test_a_table_keeps_no_old_state():
    table = Table(honest(), seed=1)
    first = weakref.ref(table.state)
    table.run(max_steps=3)
    gc.collect()
    assert first() is None


class Misspelt:
    @hookimpl
    def chose_action(self):
        pass


class Async:
    @hookimpl
    async def observe(self):
        pass


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Table([Misspelt(), None]), "Did you mean 'choose_action'"),
        (lambda: Table([Async(), None]), "async"),
        (lambda: Table([HonestBot, None]), r"an instance: HonestBot\(\)"),
        (lambda: Table(["honest", None]), "an object with hooks"),
        (lambda: Table([print, None]), "an object with hooks"),
        (lambda: Table([None] * 2, deck=5), "deck must be a list"),
        (lambda: Table(3), "seats must be a list"),
        (lambda: Table([None] * 8), "at most 7"),
        (lambda: Table([None] * 2, on_action="save"), "a function"),
        (lambda: Table.resume(Record(3, Rules(), 1), [None] * 2), "3 seats, but 2"),
        (lambda: table_of(None, None).seat(True), "seat cannot be True"),
        (lambda: table_of(None, None).run(seats=[2]), "seat cannot be 2"),
        (lambda: table_of(None, None).seat(0).events(-1), "from 0 up"),
        (lambda: load_frontend("honset"), "Did you mean 'honest'"),
    ],
)
def test_bad_input(make, words):
    with pytest.raises(BluffstoppError, match=words):
        make()


def test_frontends_load_by_name():
    assert load_frontend("honest") is HonestBot
    assert load_frontend("Recorder", plugins=[Recorder]) is Recorder


def test_frontends_that_play_on_from_their_hooks_meet_the_limit():
    def eager(seat):
        def observe(_):
            view = table.seat(seat).view()
            if view.legal_actions:  # The last is a challenge in a window, and else nearly a bluff.
                table.seat(seat).submit(view.legal_actions[-1], turn_number=view.turn_number)

        return Recorder(observe=observe)

    table = table_of(eager(0), eager(1))
    assert table.run(max_steps=10) is Status.LIMIT
    assert len(table.record.actions) == 11
    restless = Recorder(choose=lambda view: other.replace(0, restless))
    other = table_of(restless, None)
    assert other.run(max_steps=10) is Status.LIMIT


def test_the_record_holds_a_plugins_action_as_it_was_offered():
    table = table_of(None, None, rules=Rules(DropRule()))
    table.seat(0).submit(BLUFF, turn_number=1)
    table.seat(1).submit(Accuse(1, 0.0), turn_number=1)
    assert loads(dumps(table.record), Record).actions[-1] == Accuse(1, 0)
