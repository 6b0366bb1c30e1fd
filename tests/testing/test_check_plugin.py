"""`check_plugin` against a broken plugin of each kind, and sound ones that look suspicious."""

import datetime
import itertools
import random
import re
import time
from typing import ClassVar

import attrs
import pytest

from bluffstopp import (
    ALL,
    DECK,
    Accepted,
    Action,
    Card,
    DrawCards,
    Drew,
    Eliminated,
    Emit,
    Event,
    Face,
    GameOver,
    Hand,
    Move,
    Moved,
    OpeningShown,
    Outcome,
    Passed,
    Played,
    PublicEvent,
    Rank,
    Remember,
    State,
    Suit,
    Turn,
    WentOut,
    Zone,
    hookimpl,
    load_rules,
)
from bluffstopp.testing import check_plugin
from bluffstopp.testing._check import inspected
from bluffstopp.variants import Decks, DropRule, Jokers, NoPassing, PlayOn, Resignation

from support import card, rule

# `rule` makes classes that cannot be pickled by name.
pytestmark = pytest.mark.filterwarnings("ignore:.*defined inside a function")


@attrs.frozen
class Box:
    value: object


@attrs.frozen
class Bit:
    on: bool


@attrs.frozen
class Sly:
    top: Card = attrs.field(eq=False, repr=False)


@attrs.frozen
class Told(PublicEvent):
    card: Card


@attrs.frozen
class Peeked(Event):
    seat: int
    card: Card

    def seen_by(self, seat):
        return self if seat == self.seat else None


@attrs.frozen
class Blanked(Event):
    card: Card

    def seen_by(self, seat):
        return Blanked(None)


@attrs.frozen
class Do(Action):
    mark: int = 0


@attrs.frozen
class Counted(PublicEvent):
    value: int


TYPES = (Counted, Box, Bit, Sly, Told, Peeked, Blanked, Do)


def broken(**hooks):
    return rule("broken", types=TYPES, **hooks)


def on(cls, effects):
    return lambda self, state, event: effects(state, event) if isinstance(event, cls) else None


def red(cards):
    return bool(cards) and cards[0].suit in (Suit.HEARTS, Suit.DIAMONDS)


def next_hand(state):
    return state.hands[state.left_of(state.on_turn)]


def mutate(self, state):
    object.__setattr__(state, "passes", 9)


def failure(plugin, **options):
    with pytest.raises(AssertionError) as caught:
        check_plugin(plugin, **options)
    return " ".join(str(caught.value).split())


def advice(plugin, games=1):
    """The advice about a plugin that passes. It must pass in silence: warnings are errors."""
    check_plugin(plugin, games=games)
    return "\n".join(inspected(plugin, [], games).advice())


COUNTER = itertools.count()
BROKEN = {
    "exception": ({"may_pass": lambda self: 1 / 0}, "may_pass: it raised ZeroDivisionError"),
    "on a late turn": (
        {"is_over": lambda self, state: 1 / 0 if state.turn_number > 90 else None},
        "Zero",
    ),
    "on a last card": ({"react": on(WentOut, lambda s, e: s.hands[e.seat][0])}, "IndexError"),
    "on an empty stock": ({"react": on(Drew, lambda s, e: s.stock[0] and None)}, "IndexError"),
    "for a spectator": ({"note": lambda self, seat: Bit(seat > 0)}, "for a spectator"),
    "in describe": ({"note": lambda self: Bit(True), "describe": lambda self: [][0]}, "describe"),
    "nonsense": ({"leader": lambda self: 99}, "leader: it named a seat outside"),
    "refused offer": (
        {"extra_actions": lambda self, seat: [Do(seat, next(COUNTER))], "perform": lambda self: []},
        "which was then refused",
    ),
    "stuck": (
        {
            "next_turn": lambda self, state: Turn(0),
            "claims": lambda self: [],
            "first_turn": lambda self: Turn(0),
        },
        "the game is stuck",
    ),
    "randomness": ({"leader": lambda self: random.Random().randrange(2)}, "impure"),
    "rare randomness": ({"may_pass": lambda self: random.random() < 1e-9 or None}, "randomness"),
    "clock": ({"may_pass": lambda self: time.time() < 0 or None}, "uses a clock"),
    "calendar": ({"may_pass": lambda self: datetime.date.today().year < 0 or None}, "a clock"),
    "own memory": ({"note": lambda self: Box(next(COUNTER))}, "impure"),
    "mutation": ({"is_over": mutate}, "mutates the state"),
    "unhashable": ({"react": on(Played, lambda s, e: [Remember(Box([]))])}, "cannot be hashed"),
    "unpicklable": ({"note": lambda self: Box(lambda: 1)}, "cannot be pickled"),
    "no JSON": ({"react": on(Played, lambda s, e: [Emit(Blanked(e.card))])}, "JSON"),
    "unlisted": ({"note": lambda self: Unlisted()}, "not listed in its `types`"),
}


@attrs.frozen
class Unlisted:
    pass


LEAKS = {
    "note": {"note": lambda self, state: Box(state.stock[:1])},
    "core event": {"react": on(Passed, lambda s, e: [Emit(Drew(e.seat, 0, s.stock[:3]))])},
    "one bit in a note": {"note": lambda self, state: Bit(red(state.stock))},
    "field that == ignores": {
        "note": lambda self, state: Sly(state.stock[0]) if state.stock else None
    },
    "public event": {"react": on(Played, lambda s, e: [Emit(Told(e.card))])},
    "private event": {"react": on(Passed, lambda s, e: [Emit(Peeked(0, c)) for c in s.stock[:1]])},
    "late in the game": {
        "note": lambda self, state: Bit(state.turn_number > 40 and red(next_hand(state)))
    },
    "claims": {"claims": lambda self, state: DECK if red(state.stock) else None},
    "may_pass": {"may_pass": lambda self, state: False if card("AS") in next_hand(state) else None},
    "challengers": {
        "challengers": lambda self, state: [] if state.pile[-1] == state.to_beat else None
    },
    "visible_hand_size": {
        "visible_hand_size": lambda self, state, seat: int(card("AS") in state.hands[seat])
    },
    "extra_actions": {
        "extra_actions": lambda self, state, seat: [Do(seat)] * red(state.stock),
        "perform": lambda self: None,
    },
    "penalty": {"penalty_for": lambda self, state: DrawCards(1 + red(state.stock))},
}


@pytest.mark.parametrize(("hooks", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_plugin_fails(hooks, words):
    report = failure(broken(**hooks))
    assert report.startswith("plugin 'broken' failed")
    assert words in report


@pytest.mark.parametrize("hooks", LEAKS.values(), ids=LEAKS)
def test_a_leak_is_found(hooks):
    report = failure(broken(**hooks))
    assert "leaks a hidden card to seat" in report or "leaks a hidden card to a spectator" in report


@attrs.frozen
class NoPassUnderAnAce:
    name: ClassVar[str] = "no-pass-under-an-ace"

    @hookimpl
    def may_pass(self, state):
        return False if state.stock and state.stock[0].rank == Rank.ACE else None


def test_the_reproduction_can_be_pasted_and_fails_alike():
    with pytest.raises(AssertionError, match="may_pass") as first:
        check_plugin(NoPassUnderAnAce(), alongside=[Jokers()])
    line = str(first.value).splitlines()[-1].strip()
    assert "games=1" in line
    with pytest.raises(AssertionError) as again:
        exec(line)
    assert str(again.value) == str(first.value)


def test_a_malformed_plugin_fails_too():
    assert "pass an instance" in failure(DropRule)


@attrs.frozen
class OpenStock:
    name: ClassVar[str] = "open-stock"
    types: ClassVar = (Box, Bit)
    reveals: ClassVar = (Box,)
    also_leaks: bool

    @hookimpl
    def note(self, state):
        return Box(state.stock[:1])

    @hookimpl
    def claims(self, state):
        return DECK if red(state.stock[self.also_leaks :]) else None


@pytest.mark.slow
def test_a_rule_may_reveal_what_it_declares_and_no_more():
    check_plugin(OpenStock(also_leaks=False), games=24)
    assert "view.claims differs" in failure(OpenStock(also_leaks=True))


@pytest.mark.slow
def test_moving_cards_blindly_is_no_leak():
    def react(self, state, event, chance):
        if isinstance(event, Passed) and (hand := next_hand(state)):
            victim = Hand(state.left_of(event.seat))
            yield Move([hand[chance.below(len(hand))]], victim, Hand(event.seat), Face.DOWN)

    check_plugin(rule(react=react), games=24)


@pytest.mark.slow
def test_it_warns_of_what_it_could_not_try():
    with pytest.warns(UserWarning) as caught:
        check_plugin(broken(extra_actions=lambda self: [], perform=lambda self: []), games=2)
    assert [
        str(warning.message).removeprefix("check_plugin('broken'): ") for warning in caught
    ] == [
        "the hook perform was never called",
        "the action Do was never offered",
        "it is defined inside a function, so its games cannot be pickled",
    ]


@pytest.mark.slow
def test_the_drop_rule_passes_a_short_check():
    check_plugin(DropRule(), games=12)


@pytest.mark.slow
def test_naming_a_card_aloud_is_no_leak():
    @attrs.frozen
    class Name(Action):
        card: Card

    def extra_actions(self, state, seat):
        return [Name(seat, other) for other in DECK[::6] if other not in state.hands[seat]]

    def perform(self, action):
        return [Emit(Told(action.card))]

    plugin = rule(types=(Name, Told), extra_actions=extra_actions, perform=perform)
    assert "one line lets bots search" in advice(plugin, games=12)


def noting(fact):
    return broken(note=lambda self, state: Box(fact(state)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "plugin",
    [
        noting(lambda state: sum(map(len, state.hands))),
        noting(lambda state: len(state.discards)),
        broken(react=on(Played, lambda s, e: [Emit(Counted(len(s.hands[e.seat])))])),
    ],
)
def test_a_rule_that_betrays_a_drop_fails(plugin):
    assert "betrays a hidden action" in failure(plugin, alongside=[DropRule()])


@pytest.mark.slow
def test_a_leak_of_a_card_that_the_viewer_once_saw_is_found():
    def note(self, state):
        return Bit(state.claimant is not None and Box(state.pile[-1:]) == state.memory(Box))

    react = on(OpeningShown, lambda s, e: [Remember(Box((e.card,)))])
    assert "laid face down" in failure(broken(note=note, react=react))


@pytest.mark.parametrize("fact", [lambda state: state._seed, lambda state: state._seed % 2])
def test_a_leak_of_the_seed_is_found(fact):
    assert "leaks the seed" in failure(noting(fact))


@pytest.mark.slow
def test_the_largest_tables_and_hands_are_reached():
    crash = broken(may_pass=lambda self, state: 1 / 0 if state.players == 8 else None)
    assert "game of 8 players" in failure(crash, alongside=[Decks()])
    leak = noting(lambda state: tuple(hand[0] for hand in state.hands if len(hand) > 20))
    assert "leaks a hidden card" in failure(leak)


@pytest.mark.parametrize(
    "event", [GameOver(Outcome(0, (0,))), WentOut(0), Drew(0, 2), Eliminated(1, 7), Accepted(0)]
)
def test_an_untrue_core_event_fails(event):
    assert "not true of the game" in failure(broken(react=on(Passed, lambda s, e: [Emit(event)])))


@pytest.mark.slow
def test_a_true_core_event_passes():
    def draw(state, event):
        cards = state.stock[:1]
        return [
            Move(cards, Zone.STOCK, Hand(event.seat)),
            Emit(Drew(event.seat, len(cards), cards)),
        ]

    check_plugin(rule(react=on(Passed, draw)), games=4)


SHARED = random.Random(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "hooks",
    [
        {"may_pass": lambda self, state: hash(f"turn {state.turn_number}") % 2 == 0 or None},
        {"note": lambda self: Box(next(iter({"one", "two", "three", "four"})))},
        {"may_pass": lambda self: random.Random().random() < 0 or None},
        {"may_pass": lambda self: SHARED.random() < 0 or None},
    ],
)
def test_a_rule_that_differs_from_run_to_run_fails(hooks):
    assert "impure" in failure(broken(**hooks), games=2)


@attrs.frozen
class Seen(PublicEvent):
    seat: int
    card: Card


def test_an_event_that_names_a_seat_and_shows_a_card_to_all_is_questioned(monkeypatch):
    plugin = rule(
        types=(Seen,), react=on(Passed, lambda s, e: [Emit(Seen(e.seat, c)) for c in s.stock[:1]])
    )
    type(plugin).reveals = (Seen,)
    assert "Seen names a seat" in advice(plugin)
    monkeypatch.setattr(Seen, "shown_to", ALL, raising=False)
    assert advice(plugin) == ""
    monkeypatch.setattr(Seen, "shown_to", ("seat",))
    assert "not in its `shown_to`" in failure(plugin)


def test_it_gives_advice_on_a_narrow_event():
    def react(self, event: Played):
        pass

    plugin = rule(react=react)
    type(plugin).has_secrets = False
    assert "gets every event" in advice(plugin)


@pytest.mark.slow
def test_what_a_rule_tells_the_bots_is_tried():
    @attrs.frozen
    class Forgetful(DropRule):
        @hookimpl
        def imagine(self):
            return None

    @attrs.frozen
    class Overconfident(DropRule):
        @hookimpl
        def track(self, event, seat):
            return [
                told for told in DropRule.track(self, event, seat) or () if isinstance(told, Moved)
            ]

    assert "sampled states" in failure(Forgetful())
    assert "is sure that" in failure(Overconfident())


def game_of(*parts):
    return rule("game", includes=lambda self: parts)


@pytest.mark.parametrize("case", ["mutation", "clock", "unlisted"])
def test_a_broken_part_fails_its_game(case):
    hooks, words = BROKEN[case]
    assert words in failure(game_of(broken(**hooks)))


@pytest.mark.slow
def test_a_part_may_reveal_and_may_be_overruled_but_may_not_leak():
    game = rule(includes=lambda self: [OpenStock(False), NoPassing()], may_pass=lambda self: True)
    assert advice(game, games=4) == ""
    assert "broken: the action Do was never offered" in advice(game_of(broken()))
    assert "leaks a hidden card" in failure(game_of(OpenStock(also_leaks=True)))


def test_options_may_not_choose_the_parts():
    @attrs.frozen
    class Fickle:
        name = "fickle"
        jokers: bool = False

        @hookimpl
        def includes(self):
            return [Jokers()] if self.jokers else []

    assert "option jokers changes the classes of its parts" in failure(Fickle())


def test_the_end_of_a_turn_is_watched():
    assert "not true" in failure(rule(turn_ending=lambda self: [Emit(Drew(0, 2))]))
    burning = rule(
        turn_ending=lambda self, state: [Move(state.stock[:1], Zone.STOCK, Zone.DISCARDS)]
    )
    assert advice(burning) == ""  # It hides a move, so it is not told to promise otherwise.
    type(burning).track = hookimpl(lambda self: None)
    type(burning).imagine = hookimpl(lambda self: None)
    assert "`track` must answer" in failure(burning)


def test_a_count_of_open_cards_that_depends_on_a_hidden_card():
    counting = rule(open_cards=lambda self, state: 1 + red(state.pile[-1:]))
    assert "view.open_cards differs" in failure(counting)


def test_words_for_the_reader_are_tried():
    words = broken(note=lambda self: Bit(True), describe=lambda self, reader: reader and 1 / 0)
    assert "describe" in failure(words)


@pytest.mark.slow
def test_a_hand_size_that_serves_only_some_tables_passes():
    check_plugin(rule(hand_size=lambda self, players: 32 // players), games=4)


def test_a_hook_that_only_an_ordinary_game_reaches_gives_no_warning():
    def extra_actions(self, state, seat):
        return [Do(seat)] if not state.rules.plugins[1:] else []

    # Game 2 is played with a large draw, which is a second rule.
    rare = rule(types=(Do,), extra_actions=extra_actions, perform=lambda self: None)
    check_plugin(rare, games=1, seed=2)


def giving_to(receiver):
    def give(state, event):
        to = Hand(receiver(state, event.seat))
        return [Move(state.hands[event.seat][1:2], Hand(event.seat), to, Face.DOWN)]

    return rule(react=on(Passed, give))


@pytest.mark.slow
@pytest.mark.parametrize("leaving", [Resignation(), PlayOn()])
def test_a_seat_that_has_left_gets_no_cards(leaving):
    blindly = giving_to(lambda state, seat: (seat + 1) % state.players)
    assert "has left the game, but was given cards" in failure(blindly, alongside=[leaving])
    check_plugin(giving_to(State.left_of), alongside=[leaving], games=2)


@pytest.mark.slow
def test_an_eliminated_seat_wins_only_with_a_partner():
    def fewest(self, state):
        return Outcome(min(range(state.players), key=lambda seat: len(state.hands[seat])), ())

    def all_win(self, state):
        first, *others = state.eliminated + state.finished + state.still_in
        return Outcome(first, (), tuple(others))

    assert "is eliminated, but wins" in failure(rule(outcome=fewest), alongside=[Resignation()])
    check_plugin(rule(outcome=all_win), alongside=[Resignation()], games=2)


@pytest.mark.parametrize("part", ["suit", "rank"])
def test_claims_may_not_depend_on_what_the_meaning_leaves_out(part):
    def meaning(self, card):
        return getattr(card, part)

    assert "that its meaning leaves out" in failure(rule(meaning=meaning))
    assert advice(rule(meaning=meaning, claims=lambda self: DECK)) == ""


def test_it_suggests_meaning_where_the_same_cards_make_several_claims_true():
    by_rank = rule(is_truthful=lambda self, card, claim: card.rank == claim.rank)
    assert "2♣ 2♦ 2♥ 2♠ true, but players hear each as a whole card" in advice(by_rank)
    assert advice(rule(is_truthful=lambda self, card: card.rank == 2 or None)) == ""


@pytest.mark.slow
def test_a_seat_must_be_told_of_a_change_to_its_hand():
    def swapping(face):
        def react(self, state, event):
            if isinstance(event, Passed) and state.stock:
                hand = Hand(event.seat)
                yield Move(state.stock[:1], Zone.STOCK, hand, face)
                yield Move(state.hands[event.seat][:1], hand, Zone.STOCK, face)

        return rule(react=react)

    assert re.search(r"seat \d got \S+ and lost \S+, but no event tells", failure(swapping(None)))
    check_plugin(swapping(Face.DOWN), games=3)


@pytest.mark.parametrize("name", ["burn", "first_turn", "turn_limit"])
def test_a_later_deal_must_start_as_a_first_one_would(name):
    def counting(field):
        def react(self, state, event):
            if isinstance(event, OpeningShown) and getattr(state, field) == 0:
                yield Move(state.stock[:1], Zone.STOCK, Zone.DISCARDS, Face.UP)

        return {
            "burn": rule(react=react),
            "first_turn": rule(may_pass=lambda _, state: getattr(state, field) > 1 and None),
            "turn_limit": rule(is_over=lambda _, state: getattr(state, field) > 3 or None),
        }[name]

    short_match = load_rules("match", "hand-size:1")
    problem = failure(counting("turn_number"), alongside=short_match)
    assert "does not start as a first deal would" in problem
    check_plugin(counting("turn_in_deal"), alongside=short_match, games=1)
