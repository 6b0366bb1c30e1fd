import threading

import attrs
import pytest
from sneak import Sneak
from winner_sets_penalty import SetPenalty

from bluffstopp import (
    Action,
    Challenge,
    Emit,
    IllegalAction,
    Pass,
    Phase,
    PublicEvent,
    Rules,
    events_for,
    hookimpl,
)
from bluffstopp.bots import HonestBot, RandomBot
from bluffstopp.table import FrontendError, Status, Table
from bluffstopp.variants import Done, Resign, Resignation

from cookbook import rules_of
from support import BLUFF, Recorder, card, rule, table_of


class Interjector(Recorder):
    def __init__(self, asked, answer=lambda view: None, **options):
        super().__init__(**options)
        self.asked, self.answer = asked, answer

    @hookimpl
    def interject(self, view):
        self.calls.append(("interject", view))
        self.asked.append(view.seat)
        return self.answer(view)


def test_it_asks_once_from_the_seat_that_acted_and_before_those_who_are_to_act():
    asked = []
    seats = [
        Interjector(asked, choose=lambda view: asked.append(f"choose {view.seat}"))
        for _ in range(4)
    ]
    table = table_of(*seats, rules=Rules(Resignation()))
    table.seat(0).submit(Pass(0), turn_number=1)
    table.seat(1).submit(Pass(1), turn_number=2)
    assert table.run() is table.run() is Status.WAITING
    assert asked == [1, 3, 0, "choose 2"]


def test_a_seat_without_a_legal_action_is_not_asked():
    asked = []
    Table([HonestBot(seed=1), Interjector(asked), HonestBot(seed=1)], seed=1).run()
    assert asked == []


def test_a_hidden_action_calls_no_hook_of_another_seat():
    other = Interjector([])
    table = table_of(None, None, other, rules=rules_of("sneak"))
    table.run()
    before = list(other.calls), table.seat(2).snapshot()
    table.seat(1).submit(Sneak(1, card("9H")), turn_number=1)
    table.run()
    assert (other.calls, table.seat(2).snapshot()) == before


@attrs.frozen
class Shout(Action):
    pass


@attrs.frozen
class Shouted(PublicEvent):
    pass


def test_endless_interjections_meet_the_limit():
    plugin = rule(
        anytime_actions=lambda self, seat: [Shout(seat)], perform=lambda self: [Emit(Shouted())]
    )
    table = table_of(
        HonestBot(), Interjector([]), Interjector([], lambda view: Shout(2)), rules=Rules(plugin)
    )
    assert (table.run(50), len(table.record.actions)) == (Status.LIMIT, 50)


def test_an_anytime_action_may_come_from_any_turn_of_the_deal_so_far():
    table = table_of(None, None, None, rules=Rules(Resignation()))
    table.seat(0).submit(Pass(0), turn_number=1)
    for action, turn_number in [(Resign(0), 0), (Resign(0), 3), (Pass(1), 1)]:
        with pytest.raises(IllegalAction) as caught:
            table.seat(action.seat).submit(action, turn_number=turn_number)
        assert caught.value.code == "stale"
    table.seat(0).submit(Resign(0), turn_number=1)
    assert table.state.eliminated == (0,)


def test_an_illegal_interjection_is_rejected():
    table = table_of(None, None, Interjector([], lambda view: Pass(2)), rules=Rules(Resignation()))
    table.seat(0).submit(Pass(0), turn_number=1)
    with pytest.raises(FrontendError, match="not-to-act") as failed:
        table.run()
    assert failed.value.hook == "interject"


def test_a_frontend_finishes_its_play_before_the_others_are_asked():
    asked = []
    steps = iter([BLUFF, Done(0), None])
    first = Interjector(asked, choose=lambda view: asked.append("choose") or next(steps))
    table = table_of(first, None, Interjector(asked), rules=rules_of("several-cards resign"))
    table.run()
    assert asked[:2] == ["choose", "choose"]


def test_a_frontend_that_put_off_its_answer_is_asked_about_a_choice():
    later = Recorder(lambda view: SetPenalty(1, 4) if view.phase is Phase.CHOICE else None)
    table = table_of(None, later, rules=rules_of("winner-sets-penalty"))
    table.seat(0).submit(BLUFF, turn_number=1)
    table.run()
    table.seat(1).submit(Challenge(1), turn_number=1)
    table.run()
    assert len(table.state.hands[0]) == 6 + 4


def test_threads_play_choices_and_interjections_into_one_game():
    class Busy(RandomBot):
        @hookimpl
        def interject(self, view):
            return view.legal_actions[0] if view.turn_number % 3 == view.seat else None

    table = Table([Busy(seed=n) for n in range(3)], rules=rules_of("cheat last-card sneak"), seed=1)
    threads = [threading.Thread(target=table.run, args=[60]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    states = list(table.record.states())
    assert states[-1] == table.state and len(states) > 20
    assert table.seat(1).events() == tuple(e for state in states for e in events_for(state, 1))
