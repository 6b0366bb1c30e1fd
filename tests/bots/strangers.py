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
    def meaning(self, card):
        return card.suit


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
class Colour:
    is_red: bool


@attrs.frozen
class Colours:
    """Claim the other colour, and any card of that colour is true."""

    name = "colours"
    types = (Colour,)

    @bs.hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in bs.DECK if is_red(card) != is_red(top)]

    @bs.hookimpl
    def meaning(self, card):
        return Colour(is_red(card))


@attrs.frozen
class LedSuit:
    """All must claim the suit that was led, and nobody may pass."""

    name = "led-suit"

    @bs.hookimpl
    def includes(self):
        return [DealAll(), FreeOpening(), NoPassing()]

    @bs.hookimpl
    def meaning(self, card):
        return card.suit

    @bs.hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in bs.DECK if card.suit == top.suit]


STRANGERS = [Countdown, FullCountdown, SuitInMind, Adjacent, Colours, LedSuit]


# The two games below have several deals. They played no part in tuning the expert.


@attrs.frozen
class Lives:
    lasting = True
    left: tuple[int, ...]


@attrs.frozen
class ThreeLives:
    """Claims go by rank. A lost challenge costs a life and ends the deal. Going out wins."""

    name = "three-lives"
    types = (Lives,)
    has_secrets = False

    @bs.hookimpl
    def includes(self):
        return [RankClaims(), NoPassing()]

    @bs.hookimpl
    def turn_ending(self, state, result):
        if result.loser is None:
            return
        left = list((state.memory(Lives) or Lives((3,) * state.players)).left)
        left[result.loser] -= 1
        yield bs.Remember(Lives(tuple(left)))
        if not left[result.loser]:
            yield bs.Eliminate(result.loser)
        yield bs.NewDeal(result.loser)


@attrs.frozen
class Wins:
    lasting = True
    count: tuple[int, ...]


@attrs.frozen
class FirstToTwo:
    """Claim the next suit. The first to go out in two deals wins."""

    name = "first-to-two"
    types = (Wins,)
    has_secrets = False

    @bs.hookimpl
    def meaning(self, card):
        return card.suit

    @bs.hookimpl
    def claims(self, state):
        top = state.to_beat
        return top and [card for card in bs.DECK if card.suit == SUITS[SUITS.index(top.suit) - 1]]

    @bs.hookimpl
    def game_ending(self, state, outcome):
        count = list((state.memory(Wins) or Wins((0,) * state.players)).count)
        count[outcome.winner] += 1
        yield bs.Remember(Wins(tuple(count)))
        if max(count) < 2:
            yield bs.NewDeal(outcome.winner)


SEVERAL_DEALS = [ThreeLives, FirstToTwo]
