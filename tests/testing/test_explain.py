import pytest

import bluffstopp as bs
from bluffstopp import Accept, Challenge, Pass, Play, Rules, load_rules
from bluffstopp.testing import explain, position

from cookbook import rules_of
from support import card, lay, playout, rule

WILD = rule("wild-twos", is_truthful=lambda self, card: True if card.rank == 2 else None)
BY_RANK = rule("rank-only", is_truthful=lambda self, card, claim: card.rank == claim.rank)
BLUFF = Play(0, card("2C"), card("QH"))


def start(*plugins, rules=None):
    rules = rules or Rules(*plugins)
    return position(["2C 9H", "4C KH"], to_beat="5H", pile="5H", rules=rules)


def flat(text):
    return " ".join(text.split())


def test_an_overruled_wild_card():
    assert explain(bs.apply(start(WILD, BY_RANK), BLUFF), Challenge(1)).splitlines() == [
        "State     turn 1 (seat 0), Q♥ claimed by seat 0; seat 1 must answer",
        "Cards     seat 0: 9♥ | seat 1: 4♣ K♥ | pile: 5♥ 2♣ | 47 in the stock",
        "Action    Challenge(seat=1)",
        "Question  is_truthful(card=2♣, claim=Q♥) is False",
        "            rank-only  said False       <- counts",
        "            wild-twos  would say True   <- overruled: rank-only is asked first",
        "            base game  would say False",
        "Event     Challenged(seat=1, claimant=0, claim=Q♥, card=2♣, bluff=True)",
        "Event     PileTaken(seat=0, count=2, cards=5♥ 2♣)",
        "Event     TurnStarted(seat=1, turn_number=2, to_beat=None)",
        "Result    turn 2 (seat 1), a free lead; seat 1 must move",
    ]


@pytest.mark.parametrize(
    "effect",
    [
        bs.EndTurn(),
        bs.Forget(bs.Hand),
        bs.Move([], bs.Zone.STOCK, bs.Hand(0)),
        bs.Penalize(0, bs.Offence("none"), bs.DrawCards(0)),
    ],
)
def test_only_the_effect_that_did_nothing_is_marked(effect):
    effects = [effect, bs.Remember(bs.Turn(1))]
    idle = rule(react=lambda self, event: effects if isinstance(event, bs.Played) else None)
    *_, first, mark, second, _ = explain(start(idle), BLUFF).splitlines()
    assert type(effect).__name__ in first and "did nothing" in mark and "Remember" in second


def test_an_end_of_the_turn_that_works_is_not_marked():
    state = start(rules=rules_of("take-the-pile"))
    text = explain(state, bs.legal_actions(state, 0)[-1])
    assert "take-the-pile.perform: EndTurn()" in text and "did nothing" not in text


@pytest.mark.parametrize("action", [None, Pass(0)])
def test_why_a_pass_is_not_legal(action):
    state = position(
        ["2C 3C 4C 5D JOKER", "5C"], to_beat="5H", rules=load_rules("jokers,must-follow")
    )
    text = flat(explain(state, action))
    assert text.count("may_pass() is False must-follow said False <- counts") == 1
    assert "is_truthful(card=Joker, claim=6♥) is True" in text and "4 more questions" in text
    assert ("Illegal must-play" in text) == (action is not None)


def test_a_wrapper_has_the_last_word():
    def penalty_for(self):
        return bs.DrawCards((yield).count * 2)

    double = rule("double", {"wrapper": True}, penalty_for=penalty_for)
    state = lay(start(double, *load_rules("three-card-penalty").plugins), "2C", "QH")
    text = flat(explain(state, Challenge(1)))
    assert "said DrawCards(3) <- changed by double" in text
    assert "double (wrapper) changed it to DrawCards(6) <- counts" in text


def test_hooks_that_did_not_fire_are_named():
    quiet = rule("quiet", react=lambda self: None, next_turn=lambda self: None)
    state = bs.apply(start(quiet), BLUFF)
    assert flat(explain(state, Challenge(1))).endswith(
        "No answer quiet.react Not asked quiet.next_turn"
    )
    assert "quiet said nothing base game said Turn(seat=1)" in flat(explain(state, Accept(1)))


def test_parts_and_the_end_of_a_turn_are_told():
    part = rule("part", turn_ending=lambda self: [bs.Eliminate(1)])
    text = explain(start(rule("game", includes=lambda self: [part])), Pass(0))
    assert "part.turn_ending: Eliminate(1)" in text and "the game is over" in text


def test_a_failure_is_told_but_not_that_of_an_unasked_rule():
    broken, strict = rule("broken", may_pass=lambda self: 1 / 0), rule(may_pass=lambda self: True)
    assert "Failed plugin 'broken'" in flat(explain(start(strict, broken), Pass(0)))
    text = explain(start(broken, strict), Pass(0))
    assert "would say an error (ZeroDivisionError)" in text and "Failed" not in text


def test_a_hook_that_asks_its_own_question_is_cut_short():
    text = explain(start(rule(claims=lambda self, state: state.rules.claims(state))))
    assert "RecursionError" in text and len(text.splitlines()) < 30


def test_bad_arguments():
    assert "not-an-action" in explain(start(), "pass")
    with pytest.raises(bs.InvalidInput, match="expected a State"):
        explain(bs.view_for(start(), 0))


@pytest.mark.parametrize("seed", range(3))
def test_it_tells_the_events_of_the_real_game(seed):
    rules = rules_of("drop:notice=0.5 several-cards jokers rolled-penalty resign must-follow")
    before = bs.new_game(3, rules=rules, seed=seed)
    for action, after in playout(before, seed, 60):
        lines = explain(before, action).splitlines() + explain(after).splitlines()
        told = [line.split()[1].partition("(")[0] for line in lines if line.startswith("Event")]
        assert told == [type(event).__name__ for event in after.events]
        assert max(map(len, lines)) <= 100
        before = after
