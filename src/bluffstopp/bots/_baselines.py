"""The simple bots that others are measured against."""

from collections.abc import Sequence
from typing import ClassVar

from bluffstopp import Accept, Action, Challenge, Event, Pass, Phase, Play, Rank, View, hookimpl
from bluffstopp._core import height

from ._knowledge import Knowledge
from ._sampling import random_from
from ._slots import PILE

_ACES_CHALLENGED = 0.75


class RandomBot:
    """Picks any legal action, each as likely as the next.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "random"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        return self._rng.choice(view.legal_actions)


class HonestBot:
    """Plays its lowest true card, never challenges, and bluffs only when it cannot pass.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "honest"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        assert view.seat is not None
        if Accept(view.seat) in view.legal_actions:
            return Accept(view.seat)
        if plays := view.true_plays():
            return plays[0]
        if Pass(view.seat) in view.legal_actions:
            return Pass(view.seat)
        return Play(view.seat, min(view.hand, key=height), self._rng.choice(view.claims))


class CountingBot:
    """A baseline that keeps track of the cards.

    It plays its lowest true card (of its last two, the higher). With none, it sheds its lowest
    card under a random claim that it does not know to be in the pile, but bluffs its last card
    only if it cannot pass. It challenges a claim that it knows is false, a last card, and three
    aces in four. It uses no plugin's actions.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "counting"

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random_from(seed)
        self._known: Knowledge | None = None

    @hookimpl
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        self._known = Knowledge(view)
        for event in history:
            self._known.observe(event)

    @hookimpl
    def observe(self, event: Event) -> None:
        if self._known:
            self._known.observe(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        assert view.seat is not None
        known = self._known if self._known and self._known.is_for(view) else Knowledge(view)
        known.reconcile(view)
        if view.phase is Phase.WINDOW:
            return Challenge(view.seat) if self._doubts(view, known) else Accept(view.seat)
        if plays := view.true_plays():
            return plays[-1] if len(view.hand) == 2 else plays[0]
        in_pile = known.slots.cards(known.certain(PILE))
        claims = [claim for claim in view.claims if claim not in in_pile]
        if (len(view.hand) == 1 or not claims) and Pass(view.seat) in view.legal_actions:
            return Pass(view.seat)
        return Play(view.seat, min(view.hand, key=height), self._rng.choice(claims or view.claims))

    def _doubts(self, view: View, known: Knowledge) -> bool:
        claim, may_be = view.to_beat, known.last_played()
        assert claim is not None
        if view.hand_sizes[view.on_turn] == 0:
            return True
        likeliest_first = [claim, *may_be] if claim in may_be else may_be
        if not any(view.rules.is_truthful(card, claim) for card in likeliest_first):
            return True
        return claim.rank is Rank.ACE and self._rng.random() < _ACES_CHALLENGED
