"""What a seat remembers of its events, for its observations."""

import bluffstopp as bs
from bluffstopp.variants import Accused, Added, Dropped, Glimpsed, PileCleared

from ._actions import PLACE


class Memory:
    """What a seat remembers of its events. Cards are keyed by their index in `CARDS`."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat = seat
        self.shown = [0] * players  # How many of each seat's plays were challenged.
        self.caught = [0] * players  # How many of those were bluffs.
        self._forget_the_deal()

    def _forget_the_deal(self) -> None:
        self.in_pile: dict[int, int] = {}
        self.claimed: dict[int, int] = {}
        self.seen_taken: list[dict[int, int]] = [{} for _ in self.shown]
        self.dropped = [0] * len(self.shown)
        self._last_claim: bs.Card | None = None

    def observe(self, event: bs.Event) -> None:
        match event:
            case bs.Accepted() | bs.Passed():
                pass
            case bs.TurnStarted():
                self.dropped[event.seat] = 0
            case bs.Played():
                _count(self.in_pile if event.card else self.claimed, event.card or event.claim, 1)
                self._last_claim = event.claim
            case bs.Challenged():
                self._see_challenge(event)
            case bs.PileTaken():
                self._see_pile_taken(event)
            case bs.OpeningShown(card) | Added(_, bs.Card() as card):
                _count(self.in_pile, card, 1)
            case Added() if self._last_claim:
                _count(self.claimed, self._last_claim, 1)
            case bs.DealStarted():
                self._forget_the_deal()
            case bs.StockRefilled() | PileCleared() | bs.Moved(source=bs.Zone.PILE, cards=None):
                self.in_pile, self.claimed = {}, {}
            case bs.Moved(source, target, _, _, cards):
                for card in cards or ():
                    change = (target is bs.Zone.PILE) - (source is bs.Zone.PILE)
                    _count(self.in_pile, card, change)
            case Dropped(seat) | Glimpsed(suspect=seat):
                self.dropped[seat] = 1
            case bs.WentOut(seat) | bs.Eliminated(seat) | Accused(suspect=seat):
                self.dropped[seat] = 0

    def _see_challenge(self, event: bs.Challenged) -> None:
        self.shown[event.claimant] += 1
        self.caught[event.claimant] += event.bluff
        if event.claimant != self.seat:
            _count(self.claimed, event.claim, -len(event.cards))
            taken = self.seen_taken[event.claimant]
            for card in event.cards:
                _count(self.in_pile, card, 1)
                if PLACE[card.code] in taken:
                    _count(taken, card, -1)

    def _see_pile_taken(self, event: bs.PileTaken) -> None:
        for card in event.cards or ():
            for taken in self.seen_taken:
                taken.pop(PLACE[card.code], None)
        if event.seat != self.seat:
            taken = self.seen_taken[event.seat]
            for place, count in self.in_pile.items():
                taken[place] = taken.get(place, 0) + count
        self.in_pile, self.claimed = {}, {}


def _count(counts: dict[int, int], card: bs.Card, change: int) -> None:
    place = PLACE[card.code]
    if count := counts.pop(place, 0) + change:
        counts[place] = count
