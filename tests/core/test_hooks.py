"""How plugins are checked, asked and blamed."""

import itertools
import pickle
import types
from typing import ClassVar

import attrs
import pluggy
import pytest

from bluffstopp import (
    DECK,
    JOKER,
    Action,
    Challenge,
    Emit,
    Event,
    Hand,
    InvalidInput,
    Move,
    Offence,
    Pass,
    Penalize,
    Phase,
    PluginError,
    Remember,
    Rules,
    TakePile,
    Turn,
    TurnStarted,
    Zone,
    apply,
    events_for,
    legal_actions,
    new_game,
    view_for,
)
from bluffstopp.variants import DropRule, HandSize, Jokers, PlayOn

from support import card, cards, deal, lay, passes, play, rule


def sized(name, size, **options):
    return rule(name, options, hand_size=lambda self: size)


def test_a_later_plugin_is_asked_first_and_none_passes_the_question_on():
    assert Rules(sized("a", 3), sized("b", 4)).hand_size(2) == 4
    assert Rules(sized("a", 3), sized("b", None)).hand_size(2) == 3
    assert Rules(sized("a", None)).hand_size(2) == 7


def test_tryfirst_and_trylast_move_a_plugin_but_the_base_rules_stay_last():
    assert Rules(sized("a", 3, tryfirst=True), sized("b", 4)).hand_size(2) == 3
    assert Rules(sized("a", 3), sized("b", 4, trylast=True)).hand_size(2) == 3
    assert Rules(sized("b", 4, trylast=True)).hand_size(2) == 4


def test_a_wrapper_adjusts_the_answer_of_all_the_rest():
    def hand_size(self, players):
        return (yield) + players

    more = rule("more", {"wrapper": True}, hand_size=hand_size)
    assert Rules(more).hand_size(2) == 9
    assert Rules(more, sized("a", 3)).hand_size(2) == 5


@pytest.mark.parametrize("wrapper", [False, True])
def test_the_order_of_asking_is_pluggys(wrapper):
    def plain(self):
        calls.append(self.name)

    def wrapping(self):
        calls.append(self.name)
        return (yield)

    marks = [{}, {"tryfirst": True}, {"trylast": True}]
    for chosen in itertools.product(marks, repeat=4):
        manager, calls, plugins = pluggy.PluginManager("bluffstopp"), [], []
        for name, options in zip("abcd", chosen, strict=True):
            is_wrapper = wrapper and name != "b"
            hook = copy_of(wrapping if is_wrapper else plain)
            plugins.append(rule(name, options | {"wrapper": is_wrapper}, deck=hook))
            manager.register(plugins[-1], name)
        Rules(*plugins).deck()
        assert calls == [impl.plugin_name for impl in manager.hook.deck.get_hookimpls()][::-1]


def copy_of(function):
    return types.FunctionType(function.__code__, globals(), closure=function.__closure__)


def test_an_optional_hook_may_be_one_that_this_release_lacks():
    later = rule(options={"optionalhook": True}, new_deal=lambda self, x: 1, deck=lambda self: [])
    assert Rules(later).deck() == ()


def test_marks_are_read_however_pluggy_keeps_them(monkeypatch):
    def hand_size(self):
        return (yield) + 1

    plugin = rule(options={"wrapper": True}, hand_size=hand_size)
    hand_size.elsewhere = types.SimpleNamespace(**vars(hand_size).pop("bluffstopp_impl"))

    def parse(self, plugin, name):
        mark = getattr(getattr(plugin, name), "elsewhere", None)
        return mark and vars(mark)

    monkeypatch.setattr(pluggy.PluginManager, "parse_hookimpl_opts", parse)
    assert Rules(plugin).hand_size(2) == 8


def test_hand_size_can_ask_the_rules():
    halves = rule(hand_size=lambda self, rules: len(rules.deck()) // 2 - 1)
    assert Rules(halves, Jokers(8)).hand_size(2) == 29


@pytest.mark.parametrize(
    ("size", "most"),
    [(lambda self, players: 32 // players, 32), (lambda s, players: 6 - players, 5)],
)
def test_a_table_that_would_get_no_cards_is_not_served(size, most):
    rules = Rules(rule(hand_size=size))
    assert rules.player_counts() == tuple(range(2, most + 1))
    with pytest.raises(InvalidInput, match=f"at most {most} players"):
        new_game(most + 2, rules=rules)


def test_an_error_names_the_table_size():
    rules = Rules(rule(hand_size=lambda self, players: {2: 0, 3: 5, 4: 5}[players]))
    with pytest.raises(PluginError, match="'hand_size': it raised KeyError, for 5 players"):
        rules.player_counts()
    with pytest.raises(InvalidInput, match=r"cannot deal for 2 players, only for 3, 4$"):
        new_game(2, rules=Rules(rule(hand_size=lambda self, players: 5 * (players in (3, 4)))))


def test_additions_come_in_the_order_of_the_names():
    @attrs.frozen
    class Mark:
        text: str

    a, b = (rule(name, note=lambda self: Mark(self.name)) for name in "ab")
    assert view_for(deal(["", ""], b, a), 0).notes == (Mark("a"), Mark("b"))
    assert view_for(deal(["", ""]), 0).note(Mark) is None


def test_rules_are_values():
    rules = Rules(DropRule(4), Jokers())
    assert rules.plugins == (DropRule(4), Jokers())
    assert {rules} == {Rules(DropRule(4), Jokers())} == {pickle.loads(pickle.dumps(rules))}
    assert rules != Rules(Jokers(), DropRule(4))
    assert b"pluggy" not in pickle.dumps(rules)
    with pytest.raises(AttributeError):
        rules.plugins = ()


def test_a_toy_deck_gives_toy_claims_and_its_order_is_no_matter():
    toy = cards("2H 3H 4H 5H 6H 2S")
    one, other = (Rules(toy_deck(d), HandSize(2)) for d in (toy, toy[::-1]))
    assert new_game(2, rules=one, seed=1).hands == new_game(2, rules=other, seed=1).hands
    assert one.claims(deal(["", ""], *one.plugins, opening="4H")) == cards("5H 6H")


def toy_deck(deck):
    return rule(deck=lambda self: deck)


def test_a_window_with_nobody_to_ask_closes_at_once():
    for answer in ([], [0]):  # The claimant is never asked.
        state = lay(deal(["9H", ""], challengers(answer)), "9H")
        assert (state.phase, state.on_turn) == (Phase.TURN, 1)


def challengers(seats):
    return rule(challengers=lambda self: seats)


def test_an_answer_that_names_a_seat_that_is_out_means_the_next_one_in():
    always_0 = rule(
        next_turn=lambda self: Turn(0), leader=lambda self: 0, challengers=lambda self: [0, 3]
    )
    state = play(deal(["9H", "JH", "", ""], always_0, HandSize(1), PlayOn()), "9H")
    assert (state.finished, state.on_turn) == ((0,), 1)
    state = lay(state, "JH", "QH")
    assert state.to_act == (3,)
    assert apply(state, Challenge(3)).on_turn == 1


def test_an_order_of_play_that_only_names_a_seat_that_is_out_still_ends():
    state = deal(["9H", "", ""], rule(next_seat=lambda self: 0), HandSize(1), PlayOn())
    assert play(state, "9H").on_turn == 1


def test_a_plugin_may_keep_the_state_that_it_is_given():
    def keep(self, state):
        kept.append((state, state.turn_number, state.to_act))

    kept = []
    play(deal(["9H", ""], rule(react=keep, next_turn=lambda self, state: keep(self, state))), "9H")
    assert len(kept) == 8
    assert all((state.turn_number, state.to_act) == (turn, to_act) for state, turn, to_act in kept)


@attrs.define
class Mutable:
    name: ClassVar[str] = "mutable"


@attrs.frozen
class Nameless:
    name: str = "a field, not a class variable"


@attrs.frozen
class Clash:
    name: ClassVar[str] = "clash"
    hand_size: int = 5


@attrs.frozen
class Unmarked:
    name: ClassVar[str] = "unmarked"

    def may_pass(self):
        return False


@attrs.frozen
class Listy:
    name: ClassVar[str] = "listy"
    ranks: list


@attrs.frozen
class Undecided(Event):
    pass


async def later(self):
    pass


@pytest.mark.parametrize(
    ("plugins", "words"),
    [
        ([rule(may_pas=lambda self: True)], "'test-rule', hook 'may_pas'.*Did you mean 'may_pass'"),
        ([rule(claims=lambda self, stat: ())], "hook 'claims'.*Did you mean 'state'"),
        ([rule(claims=lambda self, **all: ())], "plain argument"),
        ([rule(claims=later)], "async"),
        ([rule(options={"wrapper": True}, claims=lambda self: ())], "must yield"),
        ([rule(options={"wrapper": True}, react=lambda self: (yield))], "only a question"),
        ([rule(options={"hookwrapper": True}, claims=lambda self: (yield))], "use wrapper=True"),
        ([rule("two words")], "name must be"),
        ([rule(types=(Mutable,))], "Mutable must be decorated"),
        ([rule(types=(Undecided,))], "must say who sees it"),
        ([rule(types=Undecided)], "tuple of classes"),
        ([DropRule(3), DropRule(4)], "'drop': it is listed twice"),
        ([DropRule], r"pass an instance: DropRule\(\)"),
        (["drop"], "load_rules"),
        ([[DropRule()]], "one by one"),
        ([Mutable()], "immutable"),
        ([Nameless()], "class-level name"),
        ([Clash()], "'hand_size': a field is named like"),
        ([Unmarked()], "not marked with @hookimpl"),
        ([Listy([])], "options must be immutable"),
    ],
)
def test_a_malformed_plugin_is_refused_when_the_rules_are_built(plugins, words):
    with pytest.raises(PluginError, match=words):
        Rules(*plugins)


@attrs.frozen
class Wave(Action):
    pass


def exercise(*plugins):
    state = new_game(2, rules=Rules(*plugins), deck=None, seed=0)
    view_for(state, 0)
    state = passes(state, 2)
    state = apply(apply(state, legal_actions(state, 0)[0]), Challenge(1))
    state.rules.describe(state.events[0], "en", ["A", "B"])


@pytest.mark.parametrize(
    ("hook", "answer"),
    [
        *(("deck", ["QH"]), ("deck", itertools.repeat(JOKER)), ("hand_size", 0)),
        *(("hand_size", True), ("has_opening_card", 1), ("first_turn", 0), ("claims", "QH")),
        *(("claims", []), ("may_pass", "yes"), ("challengers", [2]), ("challengers", 1)),
        *(
            ("is_truthful", 0),
            ("penalty_for", 3),
            ("next_turn", Turn(-1)),
            ("leader", True),
            ("next_seat", 2),
        ),
        *(("next_turn", Turn(0, "free")), ("is_over", 0), ("visible_hand_size", -1)),
        *(("describe", 5), ("extra_actions", [Pass(0)]), ("extra_actions", [Wave(1)])),
        *(("extra_actions", {Wave(0)}), ("note", "text"), ("note", Listy([]))),
        *(("react", Remember(Wave(0))), ("react", [Wave(0)]), ("react", [Remember(Mutable())])),
        *(("react", [Emit(Wave(0))]), ("react", [Move(DECK, Hand(9), Zone.PILE)])),
        *(("react", [Move(["QH"], Zone.STOCK, Zone.PILE)]), ("react", [Move([], 0, "pile")])),
        *(("react", [Penalize(0, "bluff", TakePile())]), ("react", [Penalize(0, Offence("x"), 3)])),
    ],
)
def test_nonsense_is_blamed_on_its_plugin_and_hook(hook, answer):
    with pytest.raises(PluginError) as caught:
        exercise(
            rule("guilty", **{hook: lambda self: answer}), rule("idle", note=lambda self: None)
        )
    assert (caught.value.plugin, caught.value.hook) == ("guilty", hook)
    assert "QH" not in str(caught.value)


def test_an_exception_is_blamed_on_the_plugin_that_raised_it_not_on_those_around():
    def claims(self):
        return (yield)

    asks = rule("asks", may_pass=lambda self, state: bool(state.rules.claims(state)))
    wraps = rule("wraps", {"wrapper": True}, claims=claims)
    with pytest.raises(PluginError, match="'guilty', hook 'claims': it raised Zero") as caught:
        exercise(rule("guilty", claims=lambda self: 1 / 0), wraps, asks)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_wrapper_that_forgets_to_return():
    with pytest.raises(PluginError, match="a wrapper must return"):
        exercise(rule(options={"wrapper": True}, claims=lambda self: (yield) and None))


def test_an_action_needs_perform():
    state = deal(["", ""], rule(extra_actions=lambda self, seat: [Wave(seat)]))
    with pytest.raises(PluginError, match="'perform': it offers an action but lacks"):
        apply(state, Wave(0))


def test_an_action_that_two_plugins_offer_is_listed_once_and_performed_by_the_first():
    def waver(name):
        return rule(
            name,
            extra_actions=lambda self, seat: [Wave(seat), Wave(seat)],
            perform=lambda self: performed.append(self.name),
        )

    performed = []
    state = deal(["", ""], waver("b"), waver("a"), opening="AH")
    assert list(legal_actions(state, 0)) == [Pass(0), Wave(0)]
    assert apply(state, Wave(0)) == state
    assert performed == ["a"]


def test_a_faulty_seen_by_is_blamed_on_the_plugin():
    @attrs.frozen
    class Odd(Event):
        def seen_by(self, seat):
            return True if seat else card("none")

    react = lambda self, event: [Emit(Odd())] if isinstance(event, TurnStarted) else None  # noqa: E731
    state = deal(["", ""], rule(types=(Odd,), react=react))
    for seat, words in enumerate(["raised InvalidInput", "must return an event or None"]):
        with pytest.raises(PluginError, match=f"'test-rule', hook 'seen_by': Odd.seen_by {words}"):
            events_for(state, seat)


@pytest.mark.parametrize("hook", ["extra_actions", "react", "claims"])
def test_a_hook_that_yields_cannot_also_return_its_answer(hook):
    def answer(self):
        yield from ()
        return ["what would be lost"]

    with pytest.raises(PluginError, match=f"'{hook}'.*`yield from"):
        legal_actions(new_game(2, rules=Rules(rule(**{hook: answer}))), 0)


def test_a_hook_that_yields_may_return_nothing():
    def extra_actions(self):
        yield from ()
        return []

    rules = Rules(rule(extra_actions=extra_actions))
    assert legal_actions(new_game(2, rules=rules, seed=1), 0)[-1] == Pass(0)
