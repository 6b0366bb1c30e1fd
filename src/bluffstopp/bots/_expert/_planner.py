"""Looks ahead from one decision: this seat's action, the answers, and the next play."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bluffstopp import Accept, Action, Card, Challenge, Pass, Phase, Play, State, View

from .._slots import PILE
from ._habits import PROOF, Occasion
from ._race import ELIMINATED, Cards, Race
from ._reader import Reader
from ._stakes import Stakes

# The chance to get the next lead from one opponent, after letting its claim stand.
_LEAD_WITH_A_CARD, _LEAD_BY_BLUFFING = 0.8, 0.3

HeldCards = tuple[Card, ...]


class Claim(NamedTuple):
    seat: int
    card: Card
    occasion: Occasion
    asked: Sequence[int]
    provable: bool = True


class Planner:
    """Rates the options of one decision. Every value here is this seat's chance to win."""

    def __init__(self, view: View, reader: Reader, stakes: Stakes, hidden: int = 0) -> None:
        """`hidden` is how many more cards the others believe that this seat holds."""
        assert view.seat is not None
        self._hidden, self._seats_after = hidden, functools.cache(stakes.seats_after)
        self.view, self.reader, self.stakes, self.me = view, reader, stakes, view.seat
        self.ladder, self.deck = reader.ladder, reader.known.slots.deck
        self.rivals = [seat for seat in self._seats_after(self.me) if seat != self.me]
        self.allies = stakes.allies(self.me)
        self.power = self.ladder.power
        self._challengers = stakes.challengers() if view.phase is Phase.TURN else self.rivals
        self._reply = functools.cache(reader.reply)
        self._doubt = functools.cache(self._doubt_uncached)
        self._lead = functools.cache(self._lead_uncached)
        self._verdict = functools.cache(self._verdict_uncached)
        self._answers = functools.cache(self._answers_uncached)
        self._covered = functools.cache(self._covered_uncached)
        self._exposed = functools.cache(self._exposed_uncached)
        self._impossible = functools.cache(self._impossible_uncached)

        self.race = Race(tuple(map(reader.cards_in, range(view.players))), reader.cards_in(PILE))

    def worst(self, hand: HeldCards) -> Card:
        return min(hand, key=self.power.__getitem__)

    def options(self) -> dict[Action, float]:
        """Return the value of each base action that is worth considering."""
        if self.view.phase is Phase.WINDOW:
            return self._window()
        return self.turn(self.race, self.view.hand)

    def turn(self, race: Race, hand: HeldCards) -> dict[Action, float]:
        """Return the options on this turn, supposing this `race` and this `hand`."""
        view, me = self.view, self.me
        options: dict[Action, float] = dict(self._plays(race, hand, view.claims))
        if Pass(me) in view.legal_actions:
            race = race.given(me, self.stakes.pass_cost(me))
            to_speak = len(self.rivals) - view.passes - (view.claimant in self.rivals)
            options[Pass(me)] = self._round(
                race, hand, view.to_beat, self.rivals[: max(0, to_speak)], view.claimant
            )
        return options

    def _window(self) -> dict[Action, float]:
        view, me, claimant, race = self.view, self.me, self.view.on_turn, self.race
        assert view.to_beat is not None
        truth, claimed = self.reader.truth, self.power.get(view.to_beat, 0.0)
        if_true = Race(race.hands, race.pile.plus(0, (1 - truth) * claimed))
        if_bluff = Race(race.hands, race.pile.plus(0, -truth * claimed))
        challenge = truth * self._verdict(if_true, claimant, me, False)
        challenge += (1 - truth) * self._verdict(if_bluff, claimant, me, True)
        accept = float(claimant in self.allies)
        if race.hands[claimant].size:
            seats = [seat for seat in self._seats_after(claimant) if seat != claimant]
            accept = self._round(race, view.hand, view.to_beat, seats, claimant)
        if (others := [seat for seat in view.to_act if seat != me]) and self.reader.open_play:
            # If this seat accepts, one of those who have yet to answer may still challenge.
            claim = Claim(claimant, view.to_beat, self.reader.open_play[1], others)
            true, bluff = (self._answered(race, claim, bluff, accept) for bluff in (False, True))
            accept = truth * true + (1 - truth) * bluff
        return {Challenge(me): challenge, Accept(me): accept}

    def _plays(
        self, race: Race, hand: HeldCards, claims: Sequence[Card]
    ) -> Iterator[tuple[Play, float]]:
        """Yield each true play, and each claim as a bluff with the worst card, with its value."""
        me, worst, held = self.me, self.worst(hand), set(hand)
        seems_left = len(self.view.hand) - 1 + self._hidden
        after: dict[Card, tuple[HeldCards, Race]] = {}
        for named in claims:
            occasion = self.reader.occasion(me, named, seems_left, self.view.to_beat is not None)
            true = [c for n in self.ladder.makers[named] if (c := self.deck[n]) in held]
            # Nobody can disprove a claim of a card that is still in this hand.
            claim = Claim(me, named, occasion, self._challengers, provable=not true)
            for card in dict.fromkeys([*true, worst]):
                if card not in after:
                    after[card] = without(hand, card), race.played(me, self.power[card])
                rest, played = after[card]
                value = float(me in self.allies)
                if played.hands[me].size:
                    value = self._round(played, rest, named, self.rivals, me)
                yield Play(me, card, named), self._answered(played, claim, card not in true, value)

    def standing(self, race: Race) -> float:
        """The value of `race` if the seat on turn gets the lead."""
        return self._lead(race, self.view.on_turn)

    def worth(self, state: State) -> float:
        """The value of a sampled state, judged more roughly than the options are."""
        if state.outcome:
            return float(self.me in state.outcome.winners)
        if self.me not in state.still_in:
            return float(self.me in state.finished)
        *hands, pile = (
            Cards(len(cards), sum(map(self.power.__getitem__, cards)))
            for cards in (*state.hands, state.pile)
        )
        hands = [ELIMINATED if s in state.eliminated else hand for s, hand in enumerate(hands)]
        race, claimant = Race(tuple(hands), pile), state.claimant
        value = self._lead(race, claimant if claimant in state.still_in else state.on_turn)
        is_open = Phase.WINDOW in (state.phase, state.interrupted) and state.pile
        if not is_open or claimant != self.me or state.to_beat is None:
            return value
        left = len(state.hands[self.me]) + self._hidden
        occasion = self.reader.occasion(self.me, state.to_beat, left, follows=True)
        claim = Claim(self.me, state.to_beat, occasion._replace(repeated=False), self.rivals)
        return self._answered(race, claim, state.rules.is_bluff(state), value)

    def _answered(self, race: Race, claim: Claim, bluff: bool, if_accepted: float) -> float:
        """The value of a window in which other seats answer."""
        value = if_accepted
        for seat in reversed(claim.asked):
            doubt = self._doubt(seat, claim.occasion)
            if bluff and claim.provable:
                proof = self.reader.can_disprove(seat, claim.card)
                doubt += proof * (self._doubt(seat, None) - doubt)
            value += doubt * (self._verdict(race, claim.seat, seat, bluff) - value)
        return value

    def _round(
        self,
        race: Race,
        hand: HeldCards,
        to_beat: Card | None,
        seats: Sequence[int],
        claimant: int | None,
    ) -> float:
        """The value when `seats` have their turns on `to_beat`. If all pass, `claimant` leads."""
        leader = claimant
        if leader is None or leader not in self.view.still_in:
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
        self, race: Race, hand: HeldCards, seat: int, to_beat: Card, true: float, bluff: float
    ) -> float:
        """The value of `seat` playing on `to_beat`, times the chance that it does."""
        caught, wrong, mine, theirs = self._answers(race, seat)
        covered = self._covered(hand, to_beat)
        gets_lead = _LEAD_WITH_A_CARD * covered + _LEAD_BY_BLUFFING * (1 - covered) * (
            len(hand) > 1
        )
        accept = theirs + (mine - theirs) * gets_lead / len(self.rivals)
        exposed = bluff * self._exposed(seat, to_beat)
        blind = bluff - exposed
        return exposed * max(caught, accept) + max(
            blind * caught + true * wrong, (blind + true) * accept
        )

    def _covered_uncached(self, hand: HeldCards, to_beat: Card) -> float:
        """The share of the claims on `to_beat` that a card in this hand would beat."""
        above = self.ladder.above[to_beat]
        return max([above.index(card) for card in hand if card in above], default=0) / len(above)

    def _answers_uncached(self, race: Race, seat: int) -> tuple[float, float, float, float]:
        """Return the values of four outcomes of a play by `seat`.

        They are: this seat wins a challenge, it loses one, it gets the lead, and `seat` does.
        """
        race = race.played(seat, race.hands[seat].quality)
        won, lost = (self._verdict(race, seat, self.me, bluff) for bluff in (True, False))
        return won, lost, self._lead(race, self.me), self._lead(race, seat)

    def _exposed_uncached(self, seat: int, to_beat: Card) -> float:
        """The share of the possible bluffs on `to_beat` that this seat could disprove."""
        above = self.ladder.above[to_beat]
        return len(self._impossible(seat).intersection(above)) / len(above)

    def _impossible_uncached(self, seat: int) -> set[Card]:
        """The claims that `seat` cannot make truthfully."""
        held = self.reader.cards.at[seat].__getitem__
        return {claim for claim, cards in self.ladder.makers.items() if not any(map(held, cards))}

    def _verdict_uncached(self, race: Race, claimant: int, challenger: int, bluff: bool) -> float:
        cost, leader = self.stakes.challenge(claimant, challenger, bluff, race.pile)
        return self._lead(race.given(claimant if bluff else challenger, cost), leader)

    def _lead_uncached(self, race: Race, leader: int) -> float:
        return race.chance(self.allies, leader, (self.me, *self.rivals), self.view.stock_size)

    def _doubt_uncached(self, seat: int, occasion: Occasion | None) -> float:
        """The chance that `seat` challenges on `occasion`. `None` means that it has proof."""
        habits = self.reader.habits[seat]
        return habits.doubt(occasion) if occasion else habits.doubting.mean(PROOF)


def without(hand: HeldCards, card: Card) -> HeldCards:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
