"""Looks ahead from one decision: this seat's action, the answers, and the next play."""

import functools
import math
from collections.abc import Iterator, Sequence

from bluffstopp import Accept, Action, Card, Challenge, Offence, Pass, Phase, Play, View

from ._habits import PROOF, Occasion, doubts
from ._race import Race, burden, weight
from ._reader import Reader
from ._stakes import Stakes
from ._tuning import T

Hand = tuple[Card, ...]


class Planner:
    """Every value here is this seat's chance to win."""

    def __init__(self, view: View, reader: Reader, stakes: Stakes) -> None:
        assert view.seat is not None
        self.view, self.reader, self.stakes, self.me = view, reader, stakes, view.seat
        self.ladder, self.deck = reader.ladder, reader.known.slots.deck
        self.rivals = [seat for seat in self._seats_after(self.me) if seat != self.me]
        self.weights = {card: weight(rung) for card, rung in self.ladder.card_rung.items()}
        self._challengers = stakes.challengers() if view.phase is Phase.TURN else self.rivals
        self._reply = functools.cache(reader.reply)
        self._doubt = functools.cache(self._doubt_uncached)
        self._lead = functools.cache(self._lead_uncached)
        self._verdict = functools.cache(self._verdict_uncached)
        self._answers = functools.cache(self._answers_uncached)
        self._exposed = functools.cache(self._exposed_uncached)

        sizes = [max(0, len(row)) for row in reader.known.slots.at[: view.players]]
        weights = [self.weights[card] for card in self.deck]
        burdens = []
        for size, held in zip(sizes, reader.cards.at, strict=False):
            mean = sum(map(math.prod, zip(held, weights, strict=True))) / (sum(held) or 1)
            burdens.append((size - 1) * (mean or 1))
        self.race = self.holding(Race(tuple(sizes), tuple(burdens), view.pile_size), view.hand)

    def holding(self, race: Race, hand: Hand, laid: int = 0) -> Race:
        weights = [self.weights[card] for card in hand]
        return race.with_hand(self.me, len(hand), burden(weights), laid)

    def worst(self, hand: Hand) -> Card:
        return max(hand, key=self.weights.__getitem__)

    def standing(self, race: Race) -> float:
        """A rough value of `race`, whoever gets the lead."""
        return (self._lead(race, self.me) + self._lead(race, self.rivals[0])) / 2

    def options(self, hand: Hand | None = None, penalty: int = 0) -> dict[Action, float]:
        """The base actions worth a thought. On a turn, suppose this `hand` and `penalty`."""
        view, me = self.view, self.me
        if view.phase is Phase.WINDOW:
            return self._window()
        hand = view.hand if hand is None else hand
        options: dict[Action, float] = dict(self._plays(self.race, hand, view.claims, penalty))
        if Pass(me) in view.legal_actions:
            race = self.holding(self.race, hand).given(me, penalty + self.stakes.pass_cost(me))
            to_speak = len(self.rivals) - view.passes - (view.claimant in self.rivals)
            options[Pass(me)] = self._round(
                race, hand, view.to_beat, self.rivals[: max(0, to_speak)], view.claimant
            )
        return options

    def _window(self) -> dict[Action, float]:
        view, me, claimant, race = self.view, self.me, self.view.on_turn, self.race
        truth = self.reader.truth
        caught = self._verdict(race, claimant, me, True)
        challenge = truth * self._verdict(race, claimant, me, False) + (1 - truth) * caught
        accept = 0.0
        if race.sizes[claimant]:
            seats = [seat for seat in self._seats_after(claimant) if seat != claimant]
            accept = self._round(race, view.hand, view.to_beat, seats, claimant)
        # Those who have yet to answer may run the risk instead.
        assert view.to_beat is not None
        others = [seat for seat in view.to_act if seat != me]
        true, bluff = (
            self._window_on(race, claimant, view.to_beat, others, bluff, accept, 1.0)
            for bluff in (False, True)
        )
        return {Challenge(me): challenge, Accept(me): truth * true + (1 - truth) * bluff}

    def _plays(
        self, race: Race, hand: Hand, claims: Sequence[Card], penalty: int = 0
    ) -> Iterator[tuple[Play, float]]:
        """Each true play, and each claim as a bluff over the worst card."""
        worst, held = self.worst(hand), set(hand)
        after: dict[Card, tuple[Hand, Race]] = {}
        for claim in claims:
            true = [c for n in self.ladder.makers[claim] if (c := self.deck[n]) in held]
            for card in dict.fromkeys([*true, worst]):
                if card not in after:
                    rest = without(hand, card)
                    after[card] = rest, self.holding(race, rest, laid=1).given(self.me, penalty)
                rest, played = after[card]
                value = 1.0
                if played.sizes[self.me]:
                    value = self._round(played, rest, claim, self.rivals, self.me)
                # Nobody can disprove a claim of a card that is still in this hand.
                bluff, provable = card not in true, not true
                value = self._window_on(
                    played, self.me, claim, self._challengers, bluff, value, provable
                )
                yield Play(self.me, card, claim), value

    def _window_on(
        self,
        race: Race,
        claimant: int,
        claim: Card,
        asked: Sequence[int],
        bluff: bool,
        if_accepted: float,
        provable: float,
    ) -> float:
        """The value of a window in which the other seats in `asked` answer."""
        hidden = claimant == self.me and self.reader.known.laps.own is not None
        occasion = self.reader.occasion(claim, max(0, race.sizes[claimant]) + hidden)
        if claimant != self.me:
            occasion = occasion._replace(repeated=False)
        value = if_accepted
        for seat in reversed(asked):
            doubt = self._doubt(seat, occasion)
            if bluff and provable:
                doubt += (self._doubt(seat, None) - doubt) * self.reader.can_disprove(seat, claim)
            value += doubt * (self._verdict(race, claimant, seat, bluff) - value)
        return value

    def _round(
        self,
        race: Race,
        hand: Hand,
        to_beat: Card | None,
        seats: Sequence[int],
        claimant: int | None,
    ) -> float:
        """The value when `seats` have their turns on `to_beat`. If all pass, `claimant` leads."""
        leader = claimant
        if leader is None or leader in self.view.finished:
            leader = self._seats_after(seats[-1] if seats else self.me)[0]
        value = self._lead(race, leader)
        for seat in reversed(seats if to_beat else ()):
            assert to_beat is not None
            if seat == self.me:
                plays = self._plays(race, hand, self.ladder.above[to_beat])
                value = max([value, *(worth for _, worth in plays)])
                continue
            true, bluff = self._reply(seat, to_beat)
            if true or bluff:
                value *= 1 - true - bluff
                value += self._overtaken(race, hand, seat, to_beat, true, bluff)
        return value

    def _overtaken(
        self, race: Race, hand: Hand, seat: int, to_beat: Card, true: float, bluff: float
    ) -> float:
        """The value of `seat` playing on `to_beat`, times the chance that it does."""
        caught, wrong, mine, theirs = self._answers(race, seat)
        above = self.ladder.above[to_beat]
        # The chance to get the lead back is better with a card that beats the coming claim.
        top = next((n for n in range(len(above) - 1, -1, -1) if above[n] in hand), 0)
        covered = top / len(above)
        grip = T.grip1 * covered + T.grip0 * (1 - covered) * (len(hand) > 1)
        accept = theirs + (mine - theirs) * grip / len(self.rivals)
        exposed = bluff * self._exposed(seat, to_beat)
        blind = bluff - exposed
        return exposed * max(caught, accept) + max(
            blind * caught + true * wrong, (blind + true) * accept
        )

    def _answers_uncached(self, race: Race, seat: int) -> tuple[float, float, float, float]:
        """After a play by `seat`: a challenge won, one lost, this seat's lead, and its lead."""
        race = race.played(seat)
        won, lost = (self._verdict(race, seat, self.me, bluff) for bluff in (True, False))
        return won, lost, self._lead(race, self.me), self._lead(race, seat)

    def _exposed_uncached(self, seat: int, to_beat: Card) -> float:
        """The share of its possible bluffs on `to_beat` that this seat would see through."""
        held, makers = self.reader.cards.at[seat], self.ladder.makers
        above = self.ladder.above[to_beat]
        share = sum(not any(held[n] for n in makers[claim]) for claim in above) / len(above)
        return share + (1 - share) * T.spot

    def _verdict_uncached(self, race: Race, claimant: int, challenger: int, bluff: bool) -> float:
        loser, offence = (
            (claimant, Offence.BLUFF) if bluff else (challenger, Offence.WRONG_CHALLENGE)
        )
        race = race.given(loser, self.stakes.cost(loser, offence, race.pile))
        return self._lead(race, self.stakes.leader(claimant, challenger, bluff))

    def _lead_uncached(self, race: Race, leader: int) -> float:
        return race.chance(self.me, leader, self.rivals)

    def _doubt_uncached(self, seat: int, occasion: Occasion | None) -> float:
        """The chance that `seat` challenges on this occasion, or (`None`) with proof."""
        return self.reader.habits[seat].doubting.mean(doubts(occasion) if occasion else PROOF)

    def _seats_after(self, seat: int) -> list[int]:
        seats = [(seat + step) % self.view.players for step in range(1, self.view.players + 1)]
        return [seat for seat in seats if seat not in self.view.finished]


def without(hand: Hand, card: Card) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
