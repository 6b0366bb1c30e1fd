"""Games whose claims differ from the base game's in kind."""

import attrs

import bluffstopp as bs
from bluffstopp.variants import DealAll, FreeOpening, NoPassing, RankClaims, SeveralCards

RANKS, SUITS = list(bs.Rank), list(bs.Suit)


@attrs.frozen
class Countdown:
    """Aces on the first turn, kings on the second, and so on."""

    name = "countdown"

    @bs.hookimpl
    def includes(self):
        return [RankClaims()]

    @bs.hookimpl
    def claims(self, state):
        return [card for card in bs.DECK if card.rank == RANKS[-state.turn_number % 13]]


@attrs.frozen
class FullCountdown:
    name = "full-countdown"

    @bs.hookimpl
    def includes(self):
        return [Countdown(), DealAll(), FreeOpening(), SeveralCards(most=4), NoPassing()]


@attrs.frozen
class Plays:
    count: int


@attrs.frozen
class SuitInMind:
    """Each play moves the suit on, and any card of that suit is true."""

    name = "suit-in-mind"
    types = (Plays,)
    has_secrets = False

    @bs.hookimpl
    def react(self, state, event):
        if isinstance(event, bs.Played):
            yield bs.Remember(Plays((state.memory(Plays) or Plays(0)).count + 1))

    @bs.hookimpl
    def claims(self, state):
        suit = SUITS[(state.memory(Plays) or Plays(0)).count % 4]
        return [card for card in bs.DECK if card.suit == suit]

    @bs.hookimpl
    def is_truthful(self, card, claim):
        return card.suit == claim.suit


@attrs.frozen
class Adjacent:
    """Claim the same rank, or one up or down."""

    name = "adjacent"

    @bs.hookimpl
    def includes(self):
        return [RankClaims()]

    @bs.hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in bs.DECK if (card.rank - top.rank) % 13 in (12, 0, 1)]


def is_red(card):
    return card.suit in (bs.Suit.DIAMONDS, bs.Suit.HEARTS)


@attrs.frozen
class Colours:
    """Claim the other colour, and any card of that colour is true."""

    name = "colours"

    @bs.hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in bs.DECK if is_red(card) != is_red(top)]

    @bs.hookimpl
    def is_truthful(self, card, claim):
        return is_red(card) == is_red(claim)


STRANGERS = [Countdown, FullCountdown, SuitInMind, Adjacent, Colours]
