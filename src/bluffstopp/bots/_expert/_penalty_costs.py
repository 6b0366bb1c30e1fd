"""What a challenge, an offence or a pass costs now, found by asking the rules about a sample."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import attrs

import bluffstopp as bs
from bluffstopp import DrawCards, Offence, Penalty, State
from bluffstopp._core import awaited_of, plugins_with

from .._sampling import unsampleable

T = TypeVar("T")


class Precedents:
    """What each way of losing a challenge was last seen to cost."""

    def __init__(self) -> None:
        self.penalties: dict[Offence, Penalty] = {}
        self._lost: tuple[int, Offence, int] | None = None  # Who, how, and cards drawn so far.

    def observe(self, event: bs.Event) -> None:
        match event, self._lost:
            case bs.Challenged(seat, claimant, bluff=bluff), _:
                self._lost = claimant if bluff else seat, _offence(bluff), 0
                self.penalties[_offence(bluff)] = DrawCards(0)
            case bs.Drew(seat, count), (loser, offence, drawn) if seat == loser:
                self._lost = loser, offence, drawn + count
                self.penalties[offence] = DrawCards(drawn + count)
            case bs.PileTaken(seat), (loser, offence, _) if seat == loser:
                self._lost, self.penalties[offence] = None, bs.TakePile()
            case bs.TurnStarted(), _:
                self._lost = None


class Stakes:
    """Asks the rules about a sampled state, and tries actions on it.

    The sample lacks the memory of a rule that has secrets and no `imagine` hook. If such a rule
    sets the penalties, the last penalties seen are used instead of its answer. If a rule fails on
    the sample, the base game's answer is used. `plain` is a rule that leaves challenges alone.
    """

    def __init__(self, state: State, precedents: Precedents, plain: object) -> None:
        self.state, self._rules = state, state.rules
        pricing = plugins_with(state.rules, "penalty_for")
        is_unsure = pricing and any(rule in pricing for rule in unsampleable(state.rules))
        self._seen = precedents.penalties if is_unsure else {}
        # A rule with these hooks may decide only once there is a challenge, so simulate one.
        deciding = plugins_with(state.rules, "react", "required_actions", "turn_ending")
        self._must_try = not self._seen and any(rule is not plain for rule in deciding)

    def penalty(self, seat: int, offence: Offence, default: Penalty) -> Penalty:
        asked = ask(lambda: self._rules.penalty_for(self.state, seat, offence, default), default)
        return self._seen.get(offence, asked)

    def verdict(self, claimant: int, challenger: int, bluff: bool) -> tuple[Penalty | None, int]:
        """The penalty for the loser of a challenge (`None`: it loses the deal), and who leads."""
        winner, loser = (challenger, claimant) if bluff else (claimant, challenger)
        trial = partial(self._try_challenge, claimant, challenger, bluff, loser)
        if self._must_try and (tried := ask(trial, None)):
            return tried
        leader = ask(lambda: self._rules.leader(self.state, claimant, challenger, bluff), winner)
        return self.penalty(loser, _offence(bluff), bs.TakePile()), leader

    def _try_challenge(
        self, claimant: int, challenger: int, bluff: bool, loser: int
    ) -> tuple[Penalty | None, int] | None:
        rules, before, seen = self._rules, played_on(self.state), Precedents()
        claim, *others = rules.deck()
        cards = (c for c in (claim, *others[::-1]) if rules.is_truthful(c, claim) != bluff)
        if (card := next(cards, None)) is None:
            return None
        state = attrs.evolve(
            before,
            hands=tuple(hand or (card,) for hand in before.hands),  # So that nobody goes out.
            pile=(*before.pile, *[card] * 8),  # Enough for a rule that opens several cards.
            to_beat=claim,
            claimant=claimant,
            on_turn=claimant,
            phase=bs.Phase.WINDOW,
            to_act=(challenger,),
        )
        options: Sequence[bs.Action] = [bs.Challenge(challenger)]
        for _ in range(state.players + 1):
            state = bs.apply(state, options[len(options) // 2])
            for event in state.events:
                seen.observe(event)
            if not state.interrupted or state.turn_number != before.turn_number:
                break
            options = awaited_of(bs.legal_actions(state, state.to_act[0]))
        # If the challenge ends the deal, the cards no longer matter, and its loser loses the deal.
        if loser in state.eliminated or state.deal_number != before.deal_number:
            return None, state.left_of(loser)
        return seen.penalties.get(_offence(bluff), DrawCards(0)), state.on_turn

    def seats_after(self, seat: int) -> list[int]:
        """The seats still in, in the order of play from the one after `seat`."""
        order, still_in = list[int](), self.state.still_in
        while (seat := ask(partial(self._rules.next_seat, self.state, seat), seat)) not in order:
            order.append(seat)
        return [other for other in dict.fromkeys([*order, *still_in]) if other in still_in]

    def allies(self, me: int) -> set[int]:
        """The seats whose going out first makes `me` a winner."""
        if self.state.finished or not plugins_with(self._rules, "outcome"):
            return {me}
        ends = {seat: attrs.evolve(self.state, finished=(seat,)) for seat in self.state.still_in}
        outcomes = {seat: ask(partial(self._rules.outcome, ends[seat]), None) for seat in ends}
        return {s for s, outcome in outcomes.items() if outcome and me in outcome.winners} or {me}

    def seems_to_hold(self, seat: int) -> int:
        """How many cards the others believe that `seat` holds."""
        held = len(self.state.hands[seat])
        return max(held, ask(lambda: self._rules.visible_hand_size(self.state, seat, None), 0))

    def challengers(self) -> tuple[int, ...]:
        """Who would be asked about a play of the seat on turn."""
        others = tuple(seat for seat in self.state.still_in if seat != self.state.on_turn)
        return ask(lambda: self._rules.challengers(self.state), others)

    def forbids_passing(self) -> bool:
        """Whether even a seat that cannot follow the deck's lowest card must play on it."""
        hands, to_beat = ((),) * self.state.players, self._rules.deck()[0]
        stuck = partial(attrs.evolve, self.state, hands=hands, to_beat=to_beat)
        may_forbid = bool(plugins_with(self._rules, "may_pass"))
        return may_forbid and not ask(lambda: self._rules.may_pass(stuck()), True)

    def pass_penalty(self, seat: int) -> Penalty:
        drawn = len(self.after(bs.Pass(seat)).hands[seat]) - len(self.state.hands[seat])
        return DrawCards(max(0, drawn))

    def after(self, action: bs.Action) -> State:
        return ask(lambda: bs.apply(self.state, action), self.state)


def _offence(bluff: bool) -> Offence:
    return Offence.BLUFF if bluff else Offence.WRONG_CHALLENGE


def ask(question: Callable[[], T], otherwise: T) -> T:
    """Return the answer, or `otherwise` if a rule fails on the sample."""
    try:
        return question()
    except bs.BluffstoppError:
        return otherwise


def played_on(state: State, goes_on: Callable[[State], object] = lambda s: s.interrupted) -> State:
    """Take each first legal action while `goes_on`: by default, until no choice is open."""
    with contextlib.suppress(bs.BluffstoppError):
        for _ in range(100):
            if not (state.to_act and goes_on(state)):
                break
            state = bs.apply(state, bs.legal_actions(state, state.to_act[0])[0])
    return state
