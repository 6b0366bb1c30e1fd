"""What may be claimed on this turn and on those to come, and so how strong each card is."""

import functools
import operator
from typing import NamedTuple

import attrs

import bluffstopp as bs
from bluffstopp import DECK, JOKER, Card, State
from bluffstopp._core import announced_claim, plugins_with

from .._card_candidates import numbers, union
from .._knowledge import true_cards
from ._penalty_costs import ask, played_on
from ._win_chance import power

RUNGS = 12
_FACES = (*DECK, JOKER)
# If the claims on these cards are as on an earlier turn, all claims are taken to be.
_PROBES = (None, *map(Card.parse, ("2C", "8H", "AS")))
_EARLY = 5  # The rungs that a card loses if it is true too early to go out with.


class Ladder:
    """The claims of one turn. Cards are numbered as in `Slots`.

    Attributes:
        announced: For a claim, the first one that means the same, such as Q♣ for any queen.
        above: For a card to beat (`None`: a free lead), those of them that may follow, by rung.
        true_above: For a card to beat, the cards that make each of those true, as bits.
        answers: For a card to beat, the cards that can follow each of those, as bits.
        rung: For a claim, how easily it is beaten: from 0 (an ace) to `RUNGS` (a two).
        makers: For a claim, the cards that make it true.
        followers: For a card to beat, the cards that can follow it truthfully.
        card_rung: For a card, the best rung at which it is true, or twice `RUNGS` if it never is.
        is_lead_free: Whether a seat with the lead can play any card truthfully.
        has_top: Whether some claim cannot be beaten. If not, no card ever wins the lead.
    """

    def __init__(self, rules: bs.Rules, claims_above: tuple[tuple[Card, ...], ...]) -> None:
        deck = rules.deck()
        above = dict(zip((None, *_FACES), claims_above, strict=True))
        legal = tuple(sorted(set[Card]().union(*claims_above)))
        true = {face: true_cards(rules, face) for face in _FACES}
        can_follow = {top: union(true[claim] for claim in above[top]) for top in above}

        self.announced = {face: face for face in _FACES}
        self.announced |= {claim: announced_claim(rules, claim, legal) for claim in legal}
        most_claims = max(len(above[face]) for face in DECK) or 1
        self.rung = {face: RUNGS * min(1, len(above[face]) / most_claims) for face in _FACES}
        self.above: dict[Card | None, list[Card]] = {}
        self.true_above: dict[Card | None, list[int]] = {}
        self.answers: dict[Card | None, list[int]] = {}
        for top, claims in above.items():
            distinct = {self.announced[claim] for claim in claims}
            self.above[top] = sorted(distinct, key=lambda claim: (-self.rung[claim], claim))
            self.true_above[top] = [true[claim] for claim in self.above[top]]
            self.answers[top] = [can_follow[claim] for claim in self.above[top]]
        self.makers = {face: tuple(numbers(true[face])) for face in _FACES}
        self.followers = {top: tuple(numbers(cards)) for top, cards in can_follow.items()}
        self.card_rung: list[float] = [2 * RUNGS] * len(deck)
        for claim in legal:
            for card in self.makers[claim]:
                self.card_rung[card] = min(self.card_rung[card], self.rung[claim])
        self.is_lead_free = len(self.followers[None]) == len(deck)
        self.has_top = any(not above[claim] for claim in legal)

    def __deepcopy__(self, _memo: object) -> "Ladder":
        return self  # It never changes.


class Forecast(NamedTuple):
    """The coming turns, from the next one on."""

    ladders: list[Ladder]
    forced: list[int]  # The true cards, as bits, if there is no choice of claim. Otherwise 0.
    own: list[list[float]]  # For each turn of one seat, the rung of each card.

    def power(self, last: int) -> list[float]:
        """Return each card's power, if the seat could go out on its own turn number `last`."""
        if len(self.own) < 2:
            return list(map(power, self.ladders[0].card_rung))
        # A last card must be true, so a card loses a rung for each turn that it would be late.
        last %= len(self.own)
        costs = [_EARLY if turn < last else turn - last for turn in range(len(self.own))]
        rungs_by_card = zip(*self.own, strict=True)
        best_rungs = [min(map(operator.add, rungs, costs)) for rungs in rungs_by_card]
        # So that the weakest card is like a two.
        lift = max(0, min(RUNGS, max(best_rungs) - RUNGS))
        return [power(max(0, rung - lift)) for rung in best_rungs]


class Outlook:
    """Keeps a sample in step with the events, as claims may depend on the turn or on a memory."""

    def __init__(self, state: State) -> None:
        self._state, self._may_change = state, bool(plugins_with(state.rules, "claims"))
        self._ladders: dict[object, Ladder] = {}
        self._forecasts: dict[object, Forecast] = {}
        self.ladder = self._ladder_of(state)

    def observe(self, event: bs.Event) -> None:
        if self._may_change:
            self._state = state = ask(lambda: _after(self._state, event), self._state)
            if isinstance(event, bs.TurnStarted):
                turn_in_deal = state.turn_in_deal + event.turn_number - state.turn_number
                turn = attrs.evolve(
                    state,
                    on_turn=event.seat,
                    turn_number=event.turn_number,
                    turn_in_deal=turn_in_deal,
                )
                self.ladder = self._ladder_of(turn)

    def restart(self, state: State) -> None:
        """Go on from a sample of a new deal."""
        self._state = state

    def forecast(self, state: State, seat: int) -> Forecast:
        """Go on from a new sample, and play it further to see what `seat` can expect."""
        if not self._may_change:
            return Forecast([self.ladder], [0], [])
        if state.phase is bs.Phase.TURN:
            self.ladder = self._ladder_of(state)
        self._state = state
        later = _next_turn(state)
        key = self.ladder, self._ladder_of(later), later.on_turn, _claims(later, later.to_beat)
        if key not in self._forecasts:
            self._forecasts[key] = self._play_further(later, seat)
        return self._forecasts[key]

    def _play_further(self, state: State, seat: int) -> Forecast:
        forecast = Forecast([], [], [])
        for _ in range((RUNGS + 1) * state.players):
            ladder = self._ladder_of(state)
            true_cards_by_claim = ladder.true_above[state.to_beat]
            forced = true_cards_by_claim[0] if len(true_cards_by_claim) == 1 else 0
            forecast.ladders.append(ladder)
            forecast.forced.append(forced)
            if state.on_turn == seat and all(forecast.forced):
                cards = range(len(ladder.card_rung))
                forecast.own.append([RUNGS if forced >> card & 1 else 2 * RUNGS for card in cards])
            elif state.on_turn == seat:
                forecast.own.append(ladder.card_rung)
                if set(forecast.ladders) == {self.ladder}:
                    break  # The claims follow from the card to beat alone.
            state = _next_turn(state)
        return forecast

    def _ladder_of(self, state: State) -> Ladder:
        if (key := tuple(_claims(state, card) for card in _PROBES)) not in self._ladders:
            if len(self._ladders) + len(self._forecasts) > 200:  # They must not grow without end.
                self._ladders, self._forecasts = {}, {}
            claims = tuple(_claims(state, card) for card in (None, *_FACES))
            self._ladders[key] = _ladder(state.rules, claims)
        return self._ladders[key]


_ladder = functools.lru_cache(maxsize=64)(Ladder)


def _claims(state: State, top: Card | None) -> tuple[Card, ...]:
    """Return what may be claimed on `top`. A rule may fail on a card that it never meets."""
    claims = ask(lambda: state.rules.claims(attrs.evolve(state, to_beat=top)), None)
    if claims is not None:
        return claims
    return tuple(card for card in DECK if not top or card.beats(top))


def _after(state: State, event: bs.Event) -> State:
    """Return the sample after the base action that caused `event`."""
    match event:
        case bs.Played(seat, claim):
            action: bs.Action = bs.Play(seat, state.rules.deck()[0], claim)
        case bs.Challenged(seat, cards=cards):
            action, state = bs.Challenge(seat), attrs.evolve(state, pile=(*state.pile, *cards))
        case bs.Passed(seat) | bs.Accepted(seat):
            action = bs.Pass(seat) if isinstance(event, bs.Passed) else bs.Accept(seat)
        case _:
            return state
    return played_on(bs.apply(played_on(_restocked(state)), action))


def _next_turn(state: State) -> State:
    return played_on(_restocked(state), lambda later: later.turn_number == state.turn_number)


def _restocked(state: State) -> State:
    """Return the sample with the deck's first cards in each hand, so that nobody goes out."""
    return attrs.evolve(state, hands=(state.rules.deck()[:3],) * state.players)
