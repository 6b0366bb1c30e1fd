"""Styles for `ExpertBot` to spar with. They use only the public API."""

import functools
import random

from bluffstopp import Accept, Challenge, Challenged, Pass, Phase, Play, Rank, Zone, hookimpl
from bluffstopp.bots import CardTracker
from bluffstopp.variants import Accuse, Drop, Glimpsed


def height(card):
    return card.rank or 15


class Style:
    """A counting player with dials. It always challenges a last card or a provable bluff.

    `stuck` and `wanton` are its chances to bluff without and with a true card, `aim` says which
    claim it then makes, and `whim` and `aces` are its chances to challenge without proof.
    """

    def __init__(self, *, seed, stuck=1, wanton=0, aim="any", whim=0, aces=0.75, drops=0, **more):
        self.luck = random.Random(seed)
        self.stuck, self.wanton, self.aim, self.whim, self.aces = stuck, wanton, aim, whim, aces
        self.drops, self.glimpsed = drops, set()
        self.high_first = more.get("high_first", False)
        self.near_out = more.get("near_out", 0)
        self.accuses = more.get("accuses", 0)

    @hookimpl
    def game_started(self, view, history):
        self.seat, self.tracker = view.seat, CardTracker(view, history)

    @hookimpl
    def observe(self, event):
        self.tracker.observe(event)
        if isinstance(event, Glimpsed):
            self.glimpsed.add(event.suspect)

    @hookimpl
    def choose_action(self, view):
        for suspect in range(view.players):
            if Accuse(view.seat, suspect) in view.legal_actions and (
                suspect in self.glimpsed or self.by_chance(self.accuses)
            ):
                self.glimpsed.discard(suspect)
                return Accuse(view.seat, suspect)
        if view.phase is Phase.WINDOW:
            return Challenge(view.seat) if self.doubts(view) else Accept(view.seat)
        drop = Drop(view.seat, min(view.hand, key=height))
        if drop in view.legal_actions and self.by_chance(self.drops):
            return drop
        return self.play(view)

    def by_chance(self, chance):
        return self.luck.random() < chance

    def doubts(self, view):
        claim, left = view.to_beat, view.hand_sizes[view.on_turn]
        may_be = self.tracker.last_played()
        if left == 0 or not any(view.rules.is_truthful(card, claim) for card in may_be):
            return True
        grounds = self.whim, self.aces * (claim.rank is Rank.ACE), self.near_out * (left == 1)
        return any(map(self.by_chance, grounds))

    def play(self, view):
        hand = sorted(view.hand, key=height)
        true = [card for card in hand if card in view.claims]
        bluffs = len(hand) > 1 and self.by_chance(self.wanton if true else self.stuck)
        if true and not bluffs:
            card = true[-1] if len(hand) == 2 or self.high_first else true[0]
            return Play(view.seat, card, card)
        if Pass(view.seat) in view.legal_actions and not (bluffs and view.claims):
            return Pass(view.seat)
        in_pile = self.tracker.known(Zone.PILE)
        claims = [claim for claim in view.claims if claim not in in_pile and claim != hand[0]]
        claims = claims or list(view.claims)
        self.luck.shuffle(claims)
        if self.aim == "held":  # Nobody can disprove a card that is still in this hand.
            claims.sort(key=lambda claim: (claim not in hand, claim.rank is Rank.ACE, -claim.rank))
        elif self.aim != "any":
            claims.sort(key=height, reverse=self.aim == "high")
        return Play(view.seat, hand[0], claims[0])


class Adaptive(Style):
    """Challenges as often as it has seen the others bluff, and stops bluffing when caught."""

    def __init__(self, *, seed):
        super().__init__(seed=seed, aim="held", wanton=0.4, whim=0.3, aces=0.3)

    @hookimpl
    def observe(self, event):
        super().observe(event)
        if isinstance(event, Challenged) and event.claimant != self.seat:
            self.whim += 0.35 * (event.bluff - self.whim)
        elif isinstance(event, Challenged):
            self.stuck, self.wanton = self.stuck * 0.75, self.wanton * 0.5


def style(**dials):
    return functools.partial(Style, **dials)


STYLES = {
    "never bluffs": style(stuck=0),
    "always bluffs": style(wanton=1),
    "always challenges": style(whim=1),
    "never bluffs, always challenges": style(stuck=0, whim=1),
    "random claims": style(wanton=0.5, whim=0.3),
    "lowest claim": style(aim="low"),
    "highest claim": style(aim="high", high_first=True),
    "claims cards that it holds": style(aim="held", wanton=0.8, near_out=0.8),
    "challenges only with proof": style(aces=0),
    "wary": style(stuck=0.5, whim=0.25, near_out=0.7),
    "adaptive": Adaptive,
}

DROP_STYLES = {
    "never drops": style(),
    "always drops": style(drops=1),
    "drops and accuses on a hunch": style(drops=0.4, accuses=0.15),
}
