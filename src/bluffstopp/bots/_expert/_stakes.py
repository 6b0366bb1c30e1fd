"""What a challenge, an offence or a pass costs now, found by asking the rules about a sample."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import attrs

from bluffstopp import (
    Action,
    BluffstoppError,
    Challenge,
    Challenged,
    DrawCards,
    Drew,
    Event,
    Offence,
    Pass,
    Penalty,
    Phase,
    PileTaken,
    State,
    TakePile,
    TurnStarted,
    View,
    apply,
    legal_actions,
)
from bluffstopp._core import awaited_of, plugins_with

from .._sampling import unsampleable
from ._race import ELIMINATED, Cards

T = TypeVar("T")

_PILE = TakePile()


class Precedents:
    """What each way of losing a challenge was last seen to cost."""

    def __init__(self) -> None:
        self.penalties: dict[Offence, Penalty] = {}
        self._lost: tuple[int, Offence] | None = None

    def observe(self, event: Event) -> None:
        match event, self._lost:
            case Challenged(seat, claimant, bluff=bluff), _:
                self._lost = (claimant, Offence.BLUFF) if bluff else (seat, Offence.WRONG_CHALLENGE)
                self.penalties[self._lost[1]] = DrawCards(0)
            case Drew(seat, count), (loser, offence) if seat == loser:
                self.penalties[offence] = DrawCards(count)
            case PileTaken(seat), (loser, offence) if seat == loser:
                self.penalties[offence] = TakePile()
            case TurnStarted(), _:
                self._lost = None


class Stakes:
    """Asks the rules about a sampled state, and tries actions on it.

    The sample lacks the memory of a rule that has secrets and no `imagine` hook. If such a rule
    sets the penalties, the last penalties seen are used instead of its answer. If a rule fails on
    the sample, the base game's answer is used.
    """

    def __init__(self, state: State, stock_quality: float, precedents: Precedents) -> None:
        self._state, self._rules, self._stock_quality = state, state.rules, stock_quality
        pricing = plugins_with(state.rules, "penalty_for")
        is_unsure = any(rule in pricing for rule in unsampleable(state.rules))
        self._seen = precedents.penalties if is_unsure else {}
        self._penalties: dict[tuple[int, str], Penalty] = {}
        self._verdicts: dict[tuple[int, int, bool], tuple[Penalty | None, int]] = {}

    def penalty(self, seat: int, offence: Offence, default: Penalty) -> Penalty:
        key = seat, offence.name
        if key not in self._penalties:
            self._penalties[key] = self._seen.get(offence) or _ask(
                lambda: self._rules.penalty_for(self._state, seat, offence, default), default
            )
        return self._penalties[key]

    def cost(self, seat: int, offence: Offence, pile: Cards, default: Penalty = _PILE) -> Cards:
        """The cards that `seat` gets for `offence`, if this is the pile."""
        return self._cards(self.penalty(seat, offence, default), pile)

    def challenge(
        self, claimant: int, challenger: int, bluff: bool, pile: Cards
    ) -> tuple[Cards, int]:
        """The cards that the loser of a challenge gets, if this is the pile, and who then leads."""
        key = claimant, challenger, bluff
        if key not in self._verdicts:
            self._verdicts[key] = self._verdict(*key)
        penalty, leader = self._verdicts[key]
        return ELIMINATED if penalty is None else self._cards(penalty, pile), leader

    def _verdict(self, claimant: int, challenger: int, bluff: bool) -> tuple[Penalty | None, int]:
        """The loser's penalty (`None`: it is eliminated), and who leads."""
        winner, loser = (challenger, claimant) if bluff else (claimant, challenger)
        offence = Offence.BLUFF if bluff else Offence.WRONG_CHALLENGE
        # A rule with these hooks may decide only once there is a challenge, so simulate one.
        must_try = plugins_with(self._rules, "react", "required_actions") and not self._seen
        trial = partial(self._try_challenge, claimant, challenger, bluff, loser)
        if must_try and (tried := _ask(trial, None)):
            return tried
        leader = _ask(lambda: self._rules.leader(self._state, claimant, challenger, bluff), winner)
        return self.penalty(loser, offence, _PILE), leader

    def _try_challenge(
        self, claimant: int, challenger: int, bluff: bool, loser: int
    ) -> tuple[Penalty | None, int] | None:
        rules, before = self._rules, self._state
        claim, *others = rules.deck()
        card = next(
            (c for c in (claim, *others[::-1]) if rules.is_truthful(c, claim) != bluff), None
        )
        if card is None:
            return None
        state = attrs.evolve(
            before,
            hands=tuple(hand or (card,) for hand in before.hands),  # So that nobody goes out.
            pile=(*before.pile, *[card] * 4),  # Enough for a rule that opens several cards.
            to_beat=claim,
            claimant=claimant,
            on_turn=claimant,
            phase=Phase.WINDOW,
            to_act=(challenger,),
            interrupted=None,
            pause=None,
        )
        state = apply(state, Challenge(challenger))
        events = list(state.events)
        for _ in range(state.players):
            if state.phase is Phase.CHOICE and state.turn_number == before.turn_number:
                options = awaited_of(legal_actions(state, state.to_act[0]))
                state = apply(state, options[len(options) // 2])
                events += state.events
        if loser in state.eliminated:
            return None, state.left_of(loser)
        if any(isinstance(event, PileTaken) and event.seat == loser for event in events):
            return _PILE, state.on_turn
        drawn = sum(e.count for e in events if isinstance(e, Drew) and e.seat == loser)
        return DrawCards(drawn), state.on_turn

    def seats_after(self, seat: int) -> list[int]:
        """The seats still in, in the order of play from the one after `seat`."""
        state, order = self._state, list[int]()
        while (seat := _ask(partial(self._rules.next_seat, state, seat), seat)) not in order:
            order.append(seat)
        return [
            other for other in dict.fromkeys([*order, *state.still_in]) if other in state.still_in
        ]

    def allies(self, me: int) -> frozenset[int]:
        """The seats whose going out first makes `me` a winner."""
        state = self._state
        if state.finished or not plugins_with(self._rules, "outcome"):
            return frozenset([me])
        outcomes = {
            seat: _ask(partial(self._rules.outcome, attrs.evolve(state, finished=(seat,))), None)
            for seat in state.still_in
        }
        return frozenset(
            [s for s, outcome in outcomes.items() if outcome and me in outcome.winners] or [me]
        )

    def hidden_cards(self, view: View) -> int:
        """How many more cards the seat seems to hold than it does."""
        assert view.seat is not None
        seems = partial(self._rules.visible_hand_size, self._state, view.seat, None)
        return max(0, _ask(seems, 0) - len(view.hand))

    def eliminates(self, action: Action) -> bool:
        """Whether the action takes its own seat out of the game."""
        return action.seat in _ask(lambda: apply(self._state, action), self._state).eliminated

    def challengers(self) -> tuple[int, ...]:
        """Who would be asked about a play of the seat on turn."""
        others = tuple(seat for seat in self._state.still_in if seat != self._state.on_turn)
        return _ask(lambda: self._rules.challengers(self._state), others)

    def pass_cost(self, seat: int) -> Cards:
        """The cards that `seat` gets for passing now."""
        after = _ask(lambda: apply(self._state, Pass(seat)), self._state)
        return self._drawn(len(after.hands[seat]) - len(self._state.hands[seat]))

    def _cards(self, penalty: Penalty, pile: Cards) -> Cards:
        if isinstance(penalty, DrawCards):
            return self._drawn(min(penalty.count, len(self._state.stock) + pile.size))
        return pile

    def _drawn(self, count: int) -> Cards:
        return Cards(count, count * self._stock_quality)


def _ask(question: Callable[[], T], otherwise: T) -> T:
    try:
        return question()
    except BluffstoppError:
        return otherwise
