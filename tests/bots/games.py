"""Games and third-party rules that the bots' tests share."""

import random
from typing import ClassVar

import attrs

from bluffstopp import (
    DECK,
    Action,
    Card,
    DrawCards,
    Hand,
    Move,
    Offence,
    Passed,
    Phase,
    Play,
    Remember,
    Rules,
    Turn,
    TurnStarted,
    Zone,
    apply,
    hookimpl,
    legal_actions,
    load_rules,
    new_game,
)
from bluffstopp.table import Table
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Resign

VARIANTS = [
    "",
    "three-card-penalty",
    "penalty-counts:bluff=9,wrong_challenge=2 clear-pile",
    "drop",
    "drop:notice=1 play-on pass-penalty",
    "drop:notice=0 hand-size:cards=2 three-card-penalty",
    "next-player-leads next-player-challenges free-opening",
    "must-follow jokers",
    "must-follow drop jokers:count=8 decks clear-pile",
    "no-passing decks play-on",
    "pass-penalty:cards=9 hand-size:cards=1",
    "rank-claims several-cards deal-all",
    "several-cards decks jokers drop must-follow",
]


@attrs.frozen
class Downhill:
    """Claims go down, and any card of the claimed rank is true."""

    name: ClassVar[str] = "downhill"

    @hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in DECK if card.suit == top.suit and card.rank < top.rank]

    @hookimpl
    def is_truthful(self, card, claim):
        return card.rank == claim.rank


@attrs.frozen
class Contrary:
    """A tiny deck, play to the right, hidden hand sizes, no passing and no true claim."""

    name: ClassVar[str] = "contrary"

    @hookimpl
    def deck(self):
        return DECK[:6] * 2

    @hookimpl
    def hand_size(self):
        return 2

    @hookimpl
    def next_turn(self, state):
        return Turn(state.right_of(state.on_turn), free_lead=state.passes > 0)

    @hookimpl
    def visible_hand_size(self):
        return 9

    @hookimpl
    def may_pass(self):
        return False

    @hookimpl
    def is_truthful(self):
        return False


@attrs.frozen
class Swap(Action):
    pass


@attrs.frozen
class Tally:
    passes: int


@attrs.frozen
class Draughty:
    """Moves cards in silence, offers an action, and has a penalty that needs its memory."""

    name: ClassVar[str] = "draughty"
    types: ClassVar[tuple[type, ...]] = (Swap, Tally)

    @hookimpl
    def extra_actions(self, state, seat):
        return [Swap(seat)] if state.stock and state.hands[seat] else None

    @hookimpl
    def perform(self, state, action):
        hand = Hand(action.seat)
        yield Move(state.hands[action.seat][:1], hand, Zone.DISCARDS)
        yield Move(state.stock[:1], Zone.STOCK, hand)

    @hookimpl
    def react(self, state, event):
        if isinstance(event, TurnStarted) and state.memory(Tally) is None:
            yield Remember(Tally(0))
        if isinstance(event, Passed):
            yield Remember(Tally(state.memory(Tally).passes + 1))
            yield Move(
                state.hands[event.seat][:1], Hand(event.seat), Hand(state.left_of(event.seat))
            )
            yield Move(state.pile[:1], Zone.PILE, Zone.STOCK)

    @hookimpl
    def penalty_for(self, state, offence):
        return DrawCards(state.memory(Tally).passes % 4) if offence == Offence.BLUFF else None


@attrs.frozen
class Forgiving:
    """A wrong challenge is free, by a memory that no sampled state has."""

    name: ClassVar[str] = "forgiving"
    types: ClassVar[tuple[type, ...]] = (Tally,)

    @hookimpl
    def react(self, event):
        return [Remember(Tally(0))] if isinstance(event, TurnStarted) else None

    @hookimpl
    def penalty_for(self, state, offence):
        is_free = state.memory(Tally) and offence == Offence.WRONG_CHALLENGE
        return DrawCards(0 if is_free else 20 if offence == Offence.WRONG_CHALLENGE else 3)


THIRD_PARTY = [
    Rules(Downhill()),
    Rules(Contrary()),
    Rules(Draughty()),
    Rules(Draughty(), *load_rules("drop", "jokers", "play-on").plugins),
]


def rules_of(text):
    return load_rules(*text.split())


def strict(bot):
    """The table asks again after an illegal choice, which would hide it."""

    class Strict(bot):
        @hookimpl
        def action_rejected(self, error):
            raise error

    return Strict


def scene(hands, opening, *actions, seat=None, variants="", plugins=()):
    """The view and events of `seat` (or else of the first to act) after a scripted start."""
    rules = rules_of(f"hand-size:cards={len(hands[0].split())} {variants}")
    rules = Rules(*rules.plugins, *plugins)
    deck = stacked_deck(hands, opening, rules=rules)
    table = Table([None] * len(hands), rules=rules, deck=deck, seed=0)
    for action in actions:
        table.seat(action.seat).submit(action, turn_number=table.state.turn_number)
    chair = table.seat(table.state.to_act[0] if seat is None else seat)
    return chair.view(), tuple(chair.events())


def choices(bot, *script, seeds=8, **options):
    """What the bot does at the end of a `scene`, for each of several seeds."""
    view, events = scene(*script, **options)
    chosen = []
    for seed in range(seeds):
        player = bot(seed=seed)
        player.game_started(view, events)
        chosen.append(player.choose_action(view))
    return chosen


def true(seat, card):
    return Play(seat, Card.parse(card), Card.parse(card))


def lively_game(players, rules, seed, steps):
    """The states of a random game in which every kind of action is common."""
    luck = random.Random(seed)
    state = new_game(players, rules=rules, seed=seed)
    yield state
    for _ in range(steps):
        if state.phase is Phase.OVER:
            return
        actions = legal_actions(state, luck.choice(state.to_act))
        if (
            luck.random() < 0.1
            and (others := legal_actions(state, luck.choice(state.still_in)))[1:]
        ):
            actions = others
        if Resign(actions[0].seat) in actions and luck.random() < 0.97:
            actions = [action for action in actions if not isinstance(action, Resign)] or actions
        action = luck.choice(actions[-9:] if luck.random() < 0.3 else actions)
        if isinstance(action, Play) and luck.random() < 0.5:
            true = Play(action.seat, action.card, action.card)
            action = true if true in actions else action
        if state.phase is Phase.WINDOW and action.seat in state.to_act and luck.random() < 0.6:
            action = actions[0]  # Accept, so that the pile can grow.
        state = apply(state, action)
        yield state
