"""A family of simple opponents with many dials, each from 0 to 1, for finding a bot's tells."""

import random

from bluffstopp import Accept, Challenge, Pass, Phase, Play, TurnStarted, Zone, hookimpl
from bluffstopp.bots import CardTracker
from bluffstopp.variants import Accuse, Drop, Glimpsed

BANDS = ("2-7", "8-J", "Q-K", "A")
DIALS = (
    # The chance that it challenges, by the claim's rank and by whether it was a free lead.
    *(f"doubt {band} {how}" for how in ("lead", "follow") for band in BANDS),
    # Towards 1 it doubts more, and towards 0 less, when the claimant has so many cards left.
    *("doubt 1 left", "doubt 2 left", "doubt big pile"),
    # The chance that it bluffs: with no true card, with one, on a free lead, and with two cards.
    *("bluff stuck", "bluff anyway", "bluff lead", "bluff last but one"),
    # How high it claims, whether it claims a card that it holds, and how high its true plays are.
    *("height follow", "height lead", "claim held", "true follow", "true lead"),
    *("drop", "accuse", "accuse near out"),
)


def band_of(card):
    return BANDS[(card.rank > 7) + (card.rank > 11) + (card.rank > 13)]


def at_height(options, dial, rng):
    """One of the sorted options, near the place that the dial points to."""
    place = round((dial + rng.gauss(0, 0.08)) * (len(options) - 1))
    return options[min(len(options) - 1, max(0, place))]


class DialBot:
    """It also counts cards, and always challenges a last card and a claim that cannot be true."""

    name = "dials"

    def __init__(self, dials, *, seed):
        self.dials, self.rng = dict(zip(DIALS, dials, strict=True)), random.Random(seed)
        self.is_lead, self.glimpsed, self.weighed = False, set(), set()

    @hookimpl
    def game_started(self, view, history):
        self.tracker = CardTracker(view, history)

    @hookimpl
    def observe(self, event):
        self.tracker.observe(event)
        if isinstance(event, TurnStarted):
            self.is_lead = event.to_beat is None
            self.glimpsed.discard(event.seat)
            self.weighed.discard(event.seat)
        elif isinstance(event, Glimpsed):
            self.glimpsed.add(event.suspect)

    def chance(self, dial):
        return self.rng.random() < self.dials[dial]

    @hookimpl
    def choose_action(self, view):
        if action := self.drop_or_accuse(view):
            return action
        if view.phase is Phase.WINDOW:
            return Challenge(view.seat) if self.doubts(view) else Accept(view.seat)
        return self.play(view)

    def drop_or_accuse(self, view):
        for other in set(view.still_in) - self.weighed:
            if other == view.seat and view.hand:
                action, is_wanted = Drop(other, min(view.hand, key=rank)), self.chance("drop")
            else:
                hunch = "accuse near out" if view.hand_sizes[other] == 1 else "accuse"
                action, is_wanted = (
                    Accuse(view.seat, other),
                    other in self.glimpsed or self.chance(hunch),
                )
            if action in view.legal_actions:
                self.weighed.add(other)
                if is_wanted:
                    return action
        return None

    def doubts(self, view):
        left = view.hand_sizes[view.on_turn]
        if left == 0 or view.to_beat not in self.tracker.last_played():
            return True
        chance = self.dials[f"doubt {band_of(view.to_beat)} {'lead' if self.is_lead else 'follow'}"]
        if left < 3:
            chance += 2 * self.dials[f"doubt {left} left"] - 1
        if view.pile_size > 4:
            chance += 2 * self.dials["doubt big pile"] - 1
        return self.rng.random() < chance

    def play(self, view):
        seat, true, how = view.seat, view.true_plays(), "lead" if self.is_lead else "follow"
        if not view.claims or (len(view.hand) == 1 and not true):
            return Pass(seat)
        if len(view.hand) == 2:
            bluffs = self.chance("bluff last but one") and (self.is_lead or not true)
        else:
            bluffs = len(view.hand) > 1 and self.chance(
                "bluff lead" if self.is_lead else "bluff anyway" if true else "bluff stuck"
            )
        if not bluffs and true:
            return (
                true[-1]
                if len(view.hand) == 2
                else at_height(true, self.dials[f"true {how}"], self.rng)
            )
        if not bluffs and Pass(seat) in view.legal_actions:
            return Pass(seat)
        card, in_pile = min(view.hand, key=rank), self.tracker.known(Zone.PILE)
        claims = [claim for claim in view.claims if claim not in in_pile] or list(view.claims)
        held = [claim for claim in claims if claim in view.hand and claim != card]
        claims = held if held and self.chance("claim held") else claims
        claims = sorted(self.rng.sample(claims, len(claims)), key=rank)
        return Play(seat, card, at_height(claims, self.dials[f"height {how}"], self.rng))


def rank(card):
    return card.rank
