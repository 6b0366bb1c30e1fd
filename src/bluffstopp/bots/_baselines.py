"""The simple bots that others are measured against."""

import functools
import random
from collections import deque
from collections.abc import Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs
from bluffstopp import Accept, Action, Card, Challenge, Event, Pass, Phase, Play, View, hookimpl
from bluffstopp._core import awaited_of, bluff_claims, height, lowest_true_claims, non_plays

from ._card_candidates import PILE
from ._knowledge import Knowledge, true_cards
from ._sampling import random_from, reseed

_ACES_CHALLENGED = 0.75


class RandomBot:
    """Picks any legal action when it is to act, each as likely as the next. It may resign.

    Args:
        seed: The same seed gives the same choices.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.bots import RandomBot
        >>> from bluffstopp.testing import position
        >>> view = view_for(position(["3S 9H", "4C KH"], to_beat="7H"), 0)
        >>> RandomBot(seed=1).choose_action(view) in view.legal_actions
        True
    """

    name: ClassVar[str] = "random"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)

    @hookimpl
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Reseed from the length of `history`, so a resumed game does not repeat its draws."""
        reseed(self._rng, history)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        """Return one of `view.legal_actions`, at random."""
        return self._rng.choice(view.legal_actions)


class HonestBot:
    """Plays its lowest true card, and never challenges or bluffs unless the rules force it to.

    It adds all its true cards to its claim, where a rule allows that. It answers any other choice
    at random, and takes no other action of a rule.

    Args:
        seed: The same seed gives the same choices.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.testing import position
        >>> hands = ["3S 9H QH", "4C KH"]
        >>> HonestBot().choose_action(view_for(position(hands, to_beat="7H"), 0))
        Play(seat=0, card=Card.parse('9H'), claim=Card.parse('9H'))
        >>> HonestBot().choose_action(view_for(position(hands, to_beat="7D"), 0))
        Pass(seat=0)
    """

    name: ClassVar[str] = "honest"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)

    @hookimpl
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Reseed from the length of `history`, so a resumed game does not repeat its draws."""
        reseed(self._rng, history)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        """Return the first that is legal of: accept, the lowest true play, pass, a bluff."""
        if view.phase is Phase.CHOICE:
            return _answer_choice(view, self._rng)
        if view.phase is Phase.WINDOW:
            return _answer(view.seat, is_challenge=not may_accept(view))
        if plays := view.true_plays():
            return plays[0]
        if Pass(view.seat) in view.legal_actions:
            return Pass(view.seat)
        claim = self._rng.choice(bluff_claims(view.rules, view.claims))
        return Play(view.seat, min(view.hand, key=height), claim)


class CountingBot:
    """A baseline that keeps track of the cards.

    It plays its lowest true card (of its last two, the higher). With none, it plays its lowest
    card under a random claim that it does not know to be in the pile, but bluffs its last card
    only if it cannot pass. It challenges a claim that it knows is false, a last card, and three
    in four of the aces that may be false. It treats a rule's actions as
    [`HonestBot`][bluffstopp.bots.HonestBot] does.

    Args:
        seed: The same seed gives the same choices.

    Examples:
        Seat 0 claims the king of hearts, which the bot holds.

        >>> from bluffstopp import Card, Play, apply, view_for
        >>> from bluffstopp.bots import CountingBot
        >>> from bluffstopp.testing import position
        >>> state = position(["3S 9H", "4C KH"], to_beat="7H")
        >>> state = apply(state, Play(0, Card.parse("3S"), Card.parse("KH")))
        >>> CountingBot().choose_action(view_for(state, 1))
        Challenge(seat=1)
    """

    name: ClassVar[str] = "counting"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)
        self._known: Knowledge | None = None
        self._unread: deque[Event] = deque()

    @hookimpl
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Start counting the cards, from the events in `history`."""
        reseed(self._rng, history)
        self._known = Knowledge(view)
        self._unread = deque(history)

    @hookimpl
    def observe(self, event: Event) -> None:
        """Take note of the seat's next event."""
        # It is counted at the next choice, since another thread may be choosing right now.
        if self._known:
            self._unread.append(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        """Return its action. If the events do not lead to `view`, it counts from the view."""
        while self._known and self._unread:
            self._known.observe(self._unread.popleft())
        known = self._known if self._known and self._known.is_for(view) else Knowledge(view)
        known.reconcile(view)
        return choose_by_counting(view, known, self._rng)


def choose_by_counting(view: View, known: Knowledge, rng: random.Random) -> Action:
    if view.phase is Phase.CHOICE:
        return _answer_choice(view, rng)
    if view.phase is Phase.WINDOW:
        return _answer(view.seat, is_challenge=_doubts(view, known, rng) or not may_accept(view))

    # Of its last two cards it plays the higher, which is the likelier to win the lead.
    cards = sorted(view.hand, key=height)
    if len(cards) == 2:
        cards.reverse()
    true_claims = lowest_true_claims(view.rules, view.claims)
    for card in cards:
        if card in true_claims:
            return Play(view.seat, card, true_claims[card])

    in_pile = known.certain(PILE)
    claims = bluff_claims(view.rules, view.claims)
    believable = [claim for claim in claims if not _is_used_up(claim, in_pile, view.rules)]
    prefers_to_pass = len(view.hand) == 1 or not believable
    if prefers_to_pass and Pass(view.seat) in view.legal_actions:
        return Pass(view.seat)
    return Play(view.seat, min(view.hand, key=height), rng.choice(believable or claims))


def may_accept(view: View) -> bool:
    """Return whether the seat, which is to answer a play, may accept it."""
    return type(non_plays(view.legal_actions)[0]) is Accept


def _is_used_up(claim: Card, in_pile: int, rules: bs.Rules) -> bool:
    """Return whether every card that would make `claim` true is among those `in_pile`."""
    return not true_cards(rules, claim) & ~in_pile


def _answer_choice(view: View, rng: random.Random) -> Action:
    """Choose at random, but under the seat's own open claim name only cards that make it true."""
    options = awaited_of(view.legal_actions)
    claim = view.to_beat
    is_own_play_open = view.interrupted is Phase.WINDOW and view.on_turn == view.seat
    if claim is None or not is_own_play_open:
        return rng.choice(options)
    truthful = []
    without_cards = []
    for action in options:
        cards = cards_named(action)
        if not cards:
            without_cards.append(action)
        elif any(view.rules.is_truthful(card, claim) for card in cards):
            truthful.append(action)
    return rng.choice(truthful or without_cards or options)


@functools.cache  # Building an action is slower than looking it up.
def _answer(seat: int, *, is_challenge: bool) -> Action:
    return Challenge(seat) if is_challenge else Accept(seat)


def cards_named(action: Action) -> list[Card]:
    return [value for value in attrs.astuple(action, recurse=False) if isinstance(value, Card)]


def _doubts(view: View, known: Knowledge, rng: random.Random) -> bool:
    assert view.to_beat is not None
    if view.hand_sizes[view.on_turn] == 0:
        return True
    if (is_true := known.is_true(view.to_beat, view.open_cards)) is not None:
        return not is_true
    return view.to_beat.rank is bs.Rank.ACE and rng.random() < _ACES_CHALLENGED
