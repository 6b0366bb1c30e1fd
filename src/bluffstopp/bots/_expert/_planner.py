"""Looks ahead from one decision: this seat's action, the answers, and the next play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import bluffstopp as bs
from bluffstopp import Accept, Action, Card, Challenge, Pass, Play, State, View

from .._baselines import may_accept
from .._card_candidates import PILE, STOCK, numbers, union
from .._knowledge import true_cards
from ._claim_forecast import Ladder
from ._inference import Reader
from ._opponent_styles import PROOF, Occasion
from ._penalty_costs import Stakes
from ._win_chance import (
    CROWD,
    DUEL,
    ELIMINATED,
    SHEDDING,
    Cards,
    Race,
    chance_to_win,
    given,
    log_odds,
    played,
    shifted,
)

# The chance to get the next lead from one opponent, after letting its claim stand.
_LEAD_WITH_A_CARD, _LEAD_BY_BLUFFING = 0.8, 0.3
_MANY_CLAIMS = 13  # With more to choose from, rating every bluff takes too long.
_FORESIGHT = 0.6  # The weight of a game that is played out, beside that of the race.
# So that games do not go in circles, laying a card loses so much in log-odds for each time that the
# seat has lately laid it from the same hand. Passes and answers never do, or stalling would pay.
BOREDOM = 1.5

Chances = dict[Action, float]
Repeats = Counter[Card | Action]  # Cards laid and accusations made lately, from the same hand.


class Claim(NamedTuple):
    seat: int
    card: Card
    occasion: Occasion
    cards: int = 1  # How many lie under it.


class Planner:
    """Rates the options of one decision. Every value here is this seat's chance to win.

    A card is its number in `Slots`, and a hand has those bits set. Turn 0 is the next one.
    """

    def __init__(self, view: View, reader: Reader, stakes: Stakes) -> None:
        self.view, self.reader, self.stakes, self.me = view, reader, stakes, view.seat
        self.deck, self.hand = reader.known.slots.deck, union(reader.known.slots.at[self.me])
        # The options of one decision ask the same things many times.
        self._seats_after = cache(stakes.seats_after)
        self._ruling = cache(stakes.verdict)
        self._reply = cache(self._reply_uncached)
        self._doubt = cache(self._doubt_uncached)
        self._lead = cache(self._lead_uncached)
        self._verdict = cache(self._verdict_uncached)
        self._answers = cache(self._answers_uncached)
        self._played = cache(played)
        self._can_disprove = cache(reader.can_disprove)
        self._occasion = cache(reader.occasion)
        self.rivals = [seat for seat in self._seats_after(self.me) if seat != self.me]
        self.allies, self._seats = stakes.allies(self.me), (self.me, *self.rivals)
        # It never challenges a partner, or a claim that is proved true, unless it must.
        self.never_challenges = reader.truth == 1 or view.on_turn in self.allies
        self._challengers = stakes.challengers() if view.claims else self.rivals
        self._hidden = stakes.seems_to_hold(self.me) - len(view.hand)
        self._must_play = stakes.forbids_passing()

        self._forecast = forecast = reader.outlook.forecast(stakes.state, self.me)
        turns_left = 0 if self.reader.lays_several else len(view.hand) - 1 - bool(view.claims)
        self.power = forecast.power(max(0, turns_left))
        self.race = tuple(reader.cards_in(p, self.power) for p in (*range(view.players), PILE))
        self._to_draw = reader.cards_in(STOCK if view.stock_size else PILE, self.power)

        self._is_lead_free, is_duel = forecast.ladders[0].is_lead_free, len(self.rivals) == 1
        is_lead_vital = self._is_lead_free and forecast.ladders[0].has_top
        if reader.lays_several or not is_lead_vital:
            self._weights: tuple[float, ...] = SHEDDING
        else:
            self._weights = DUEL if is_duel else CROWD
        # Whether each of two players knows the other's cards, and every claim that must be made.
        is_fixed = self._must_play and all(forecast.forced) and not self._is_lead_free
        self.foresees = is_fixed and is_duel and view.stock_size < 3

    def options(self) -> Chances:
        """Return the value of each base action that is worth considering."""
        if self.view.phase is bs.Phase.WINDOW and self.me in self.view.to_act:
            return self._window()
        claims = {self.reader.ladder.announced[claim]: claim for claim in self.view.claims[::-1]}
        return self.turn(self.race, self.hand, self._promising(list(claims.values())))

    def _promising(self, claims: list[Card]) -> list[Card]:
        """Return the claims to rate: the true ones, and of many bluffs the safest at each rung."""
        if len(claims) <= _MANY_CLAIMS:
            return claims
        ladder, rules = self.reader.ladder, self.view.rules
        true = [claim for claim in claims if self.hand & true_cards(rules, claim)]
        bluffs_by_rung: dict[float, list[Card]] = {}
        for claim in claims:
            if claim not in true:
                bluffs_by_rung.setdefault(ladder.rung[claim], []).append(claim)

        def risk(claim: Card) -> float:
            return sum([self._can_disprove(seat, claim, 1) for seat in self.rivals])

        return [*true, *(min(bluffs, key=risk) for bluffs in bluffs_by_rung.values())]

    def turn(self, race: Race, hand: int, claims: Sequence[Card]) -> Chances:
        """Return the value of a pass and of plays under `claims`, supposing `race` and `hand`."""
        view, me, plays = self.view, self.me, self._plays(race, hand, claims, 0)
        options: Chances = {Play(me, self.deck[n], c): value for n, c, value in plays}
        if Pass(me) in view.legal_actions:
            race = given(race, me, *self.cost(self.stakes.pass_penalty(me), race))
            to_speak = max(0, len(self.rivals) - view.passes - (view.claimant in self.rivals))
            seats = self.rivals[:to_speak]
            options[Pass(me)] = self._round(race, hand, view.to_beat, seats, view.claimant, 0)
        return options

    def number(self, card: Card) -> int:
        return next(numbers(self.hand & self.reader.known.slots.copies[card]))

    def worst(self, hand: int) -> int:
        return min(numbers(hand), key=self.power.__getitem__)

    def cost(self, penalty: bs.Penalty | None, race: Race) -> Cards:
        """The cards that a penalty gives. `None` is elimination."""
        if not isinstance(penalty, bs.DrawCards):
            return race[-1] if penalty else ELIMINATED
        count = min(penalty.count, self.view.stock_size + race[-1].size)
        return Cards(count, count * self._to_draw.power / max(1, self._to_draw.size))

    def _window(self) -> Chances:
        view, me, claimant, race = self.view, self.me, self.view.on_turn, self.race
        assert view.to_beat is not None
        truth, makers = self.reader.truth, self.reader.ladder.makers[view.to_beat]
        claimed = min(map(self.power.__getitem__, makers), default=0.0)
        won = self._verdict(given(race, -1, 0, -truth * claimed), claimant, me, True)
        lost = self._verdict(given(race, -1, 0, (1 - truth) * claimed), claimant, me, False)
        accept = float(claimant in self.allies)
        if race[claimant].size:
            seats = [seat for seat in self._seats_after(claimant) if seat != claimant]
            accept = self._round(race, self.hand, view.to_beat, seats, claimant, 0)
            if self._weights is SHEDDING:
                # `accept` looks a round further ahead, in which the rivals shed cards. Unless
                # `lost` allows for that round too, losing a challenge seems to cost nothing.
                cost = log_odds(lost) - log_odds(self._lead(race, claimant))
                lost = min(lost, shifted(accept, cost))
        if self.foresees and race[claimant].size:
            won += _FORESIGHT * (self._play_out(claimant, True) - won)
            lost += _FORESIGHT * (self._play_out(me, False) - lost)
            accept += _FORESIGHT * (self._play_out(None, False) - accept)
        others = [seat for seat in view.to_act if seat != me]
        if others and self.reader.open_play:
            # If this seat accepts, one of those who have yet to answer may still challenge.
            claim = Claim(claimant, view.to_beat, self.reader.open_play[1], view.open_cards)
            true, bluff = (self._answered(race, claim, others, b, accept) for b in (False, True))
            accept = truth * true + (1 - truth) * bluff
        challenge = won + truth * (lost - won)
        if not may_accept(view):
            return {Challenge(me): challenge}
        if self.never_challenges:
            challenge = min(challenge, accept)
        return {Accept(me): accept, Challenge(me): challenge}

    def _play_out(self, loser: int | None, bluff: bool) -> float:
        """The value of a duel after this window, if both play true and catch every bluff."""
        me, [rival], at = self.me, self.rivals, self.reader.known.slots.at
        likeliest = sorted(numbers(union(at[rival])), key=self.reader.cards.at[rival].__getitem__)
        hands = {me: self.hand, rival: sum(1 << card for card in likeliest[-len(at[rival]) :])}
        in_play = union([*hands.values(), *at[PILE]])
        seat = me if loser is None else self._ruling(rival, me, bluff)[1]
        for true in self._forecast.forced * 4:
            if loser is not None:
                hands[loser] = in_play & ~hands[me + rival - loser]
            true &= hands[seat]
            hands[seat] ^= true if self.reader.lays_several else true & -true
            if not hands[seat]:
                return float(seat == me)
            seat, loser = me + rival - seat, None if true else seat
        return 0.5

    def _plays(
        self, race: Race, hand: int, claims: Sequence[Card], turn: int
    ) -> Iterator[tuple[int, Card, float]]:
        """Yield each true play, and each claim as a bluff with the worst card, with its value."""
        worst, makers = self.worst(hand) if hand else 0, self.reader.ladder.makers
        for claim in claims:
            true = [card for card in makers[claim] if hand >> card & 1]
            for card in true if worst in true else [*true, worst]:
                yield card, claim, self.play(race, hand, card, claim, turn)

    def play(self, race: Race, hand: int, card: int, named: Card, turn: int = 0) -> float:
        """The value of a play before `turn`. Other true cards join a true one, if they may."""
        me, makers, laid = self.me, self.reader.ladder.makers[named], [card]
        if self.reader.lays_several and card in makers:
            laid = [true for true in makers if hand >> true & 1]
        for each in laid:
            race, hand = self._played(race, me, self.power[each]), hand & ~(1 << each)
        value = float(me in self.allies)
        if race[me].size:
            value = self._round(race, hand, named, self.rivals, me, turn)
        seems_left = len(self.view.hand) - len(laid) + self._hidden
        occasion = self._occasion(me, named, seems_left, self.view.to_beat is not None)
        claim = Claim(me, named, occasion)
        return self._answered(race, claim, self._challengers, card not in makers, value)

    def standing(self, race: Race) -> float:
        """The value of `race` if the seat on turn gets the lead."""
        return self._lead(race, self.view.on_turn)

    def worth(self, state: State) -> float:
        """The value of a sampled state, judged more roughly than the options are."""
        me, claimant = self.me, state.claimant
        power = dict(zip(self.deck, self.power, strict=True))
        if state.outcome or me not in state.still_in:
            return float(me in (state.outcome.winners if state.outcome else state.finished))
        if state.deal_number != self.view.deal_number:
            return self._worth_of_ended_deal(state.events)
        race = tuple(
            ELIMINATED if place in state.eliminated else Cards(len(cs), sum(power[c] for c in cs))
            for place, cs in enumerate((*state.hands, state.pile))
        )
        is_open = bs.Phase.WINDOW in (state.phase, state.interrupted) and state.pile
        named = state.to_beat
        if not is_open or claimant != me or named is None:
            return self._lead(race, claimant if claimant in state.still_in else state.on_turn)
        count, bluff = state.rules.open_cards(state), state.rules.is_bluff(state)
        if self.reader.lays_several and state.interrupted and not bluff:  # It can add true cards.
            for card in (c for c in state.hands[me] if state.rules.is_truthful(c, named)):
                race = played(race, me, power[card])
        occasion = self.reader.occasion(me, named, race[me].size + self._hidden, True)
        claim = Claim(me, named, occasion._replace(repeated=False), count)
        return self._answered(race, claim, self.rivals, bluff, self._lead(race, me))

    def _worth_of_ended_deal(self, events: Sequence[bs.Event]) -> float:
        """The value of a deal that these events ended."""
        for event in events:
            if isinstance(event, bs.WentOut):
                return float(event.seat in self.allies)
            if isinstance(event, bs.Eliminated) and event.seat == self.me:
                return 0.0
        return 1 / len(self._seats)

    def _answered(
        self, race: Race, claim: Claim, asked: Sequence[int], bluff: bool, value: float
    ) -> float:
        """The value of a window in which other seats answer. It is `value` if they all accept."""
        for seat in reversed(asked):
            doubt = self._doubt(seat, claim.occasion)
            if bluff:
                proof = self.foresees or self._can_disprove(seat, claim.card, claim.cards)
                doubt += proof * (self._doubt(seat, None) - doubt)
            value += doubt * (self._verdict(race, claim.seat, seat, bluff) - value)
        return value

    def _round(
        self, race: Race, hand: int, top: Card | None, seats: list[int], by: int | None, first: int
    ) -> float:
        """The value when `seats` have turns, from the `first` on, to beat `top`, claimed `by`."""
        if by is None or by not in self._seats:
            by = self._seats_after(seats[-1] if seats else self.me)[0]
        value, ladders = self._lead(race, by), self._forecast.ladders
        for turn in reversed(range(first, first + len(seats))):
            seat, ladder = seats[turn - first], ladders[turn % len(ladders)]
            if top is None or not (claims := ladder.above[top]):
                continue
            if seat == self.me:
                plays = [worth for *_, worth in self._plays(race, hand, claims, turn + 1)]
                value = max(plays if self._must_play else [value, *plays])
                continue
            # The share of the claims on `top` that a card in this hand could follow.
            covered = len([1 for cards in ladder.answers[top] if hand & cards]) / len(claims)
            bluffs = (1 - covered) * (hand.bit_count() > 1)
            gets_lead = _LEAD_WITH_A_CARD * covered + _LEAD_BY_BLUFFING * bluffs
            true, blind, exposed = self._reply(seat, ladder, top)
            caught, wrong, mine, theirs = self._answers(race, seat)
            accept = theirs + (mine - theirs) * gets_lead / len(self.rivals)
            value *= 1 - true - blind - exposed
            value += exposed * max(caught, accept)
            value += max(blind * caught + true * wrong, (blind + true) * accept)
        return value

    def _reply_uncached(self, seat: int, ladder: Ladder, top: Card) -> tuple[float, float, float]:
        """The chances of a true play, of a bluff that this seat cannot disprove, and of another."""
        true, bluff = self.reader.reply(seat, ladder, top)
        may_hold, claims = union(self.reader.known.slots.at[seat]), ladder.true_above[top]
        exposed = bluff * len([1 for cards in claims if not may_hold & cards]) / len(claims)
        return true, bluff - exposed, exposed

    def _answers_uncached(self, race: Race, seat: int) -> tuple[float, float, float, float]:
        """The values, after `seat` plays, of a won and a lost challenge, and of each one's lead."""
        race = played(race, seat, race[seat].power / max(1, race[seat].size))
        won, lost = (self._verdict(race, seat, self.me, bluff) for bluff in (True, False))
        return won, lost, self._lead(race, self.me), self._lead(race, seat)

    def _verdict_uncached(self, race: Race, claimant: int, challenger: int, bluff: bool) -> float:
        penalty, leader = self._ruling(claimant, challenger, bluff)
        race = given(race, claimant if bluff else challenger, *self.cost(penalty, race))
        return self._lead_uncached(race, leader)

    def _lead_uncached(self, race: Race, leader: int) -> float:
        if race[leader].size == 1 and self._is_lead_free and all(race[s].size for s in self._seats):
            return float(leader in self.allies)
        return chance_to_win(self._weights, self._seats, self.allies, race, leader)

    def _doubt_uncached(self, seat: int, occasion: Occasion | None) -> float:
        """The chance that `seat` challenges on `occasion`. `None` means that it has proof."""
        habits = self.reader.habits[seat]
        return habits.doubt(occasion) if occasion else habits.doubting.mean(PROOF)
