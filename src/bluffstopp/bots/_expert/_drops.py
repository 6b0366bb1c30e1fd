"""When to drop a card, and when to accuse."""

from bluffstopp import Action, DrawCards, Event, Offence, Phase, TurnStarted
from bluffstopp.variants import Accuse, Accused, Drop, DropSettled

from .._laps import LapWatch
from ._habits import Tally
from ._planner import Planner, without
from ._race import Cards

_SUSPICION = 0.15  # Below this chance of guilt it keeps quiet, even if accusing is free.
_WORTH_A_LOSS = 0.05  # What a drop must add to the chance to win, if it loses cards on average.


class DropSense:
    """Learns how often each seat drops, and how often this one is accused, guilty or not."""

    def __init__(self, laps: LapWatch, players: int) -> None:
        assert laps.rule is not None
        self._laps, self._penalty = laps, DrawCards(laps.rule.penalty)
        self._drops = [Tally(0.2, 1.5) for _ in range(players)]
        self._caught = Tally(0.9 * (1 - (1 - laps.rule.notice) ** (players - 1)), 2)
        self._accused_blindly = Tally(0.02, 2)

    def observe(self, event: Event) -> None:
        """Call this before the `LapWatch` has seen the event."""
        laps = self._laps
        match event:
            case TurnStarted(seat) if seat in laps.suspects:
                self._end_lap(seat, dropped=seat == laps.seat and bool(laps.own), accused=False)
            case DropSettled(seat) if seat != laps.seat:
                self._drops[seat].correct()  # It comes just after the start of the turn.
            case Accused(_, suspect, card):
                self._end_lap(suspect, dropped=card is not None, accused=True)

    def _end_lap(self, seat: int, *, dropped: bool, accused: bool) -> None:
        if seat != self._laps.seat:
            self._drops[seat].count(dropped)
        else:
            (self._caught if dropped else self._accused_blindly).count(accused)

    def accusation(self, plan: Planner) -> Action | None:
        view, race, me = plan.view, plan.race, plan.me
        for suspect in plan.rivals:
            if Accuse(me, suspect) not in view.legal_actions:
                continue
            habit, last_card = self._drops[suspect].rate, race.hands[suspect].size == 1
            # With a drop it is about to go out, or else it would have done so already.
            going_out = last_card and view.phase is Phase.WINDOW and view.on_turn == suspect
            if not race.hands[suspect].size or (last_card and not going_out):
                continue
            guilt = self._laps.chance(suspect, min(0.95, habit * (1 + going_out)))
            # In cards. Setting back one rival of several is worth only a share.
            gain = (1 + self._cost(plan, suspect, "drop").size) / len(plan.rivals)
            loss = self._fine(plan, "wrong-accusation")
            if guilt > _SUSPICION and (going_out or guilt * gain > (1 - guilt) * loss):
                return Accuse(me, suspect)
        return None

    def drop(self, plan: Planner, value_without: float) -> Action | None:
        hand = plan.view.hand
        drop = Drop(plan.me, plan.worst(hand))
        if drop not in plan.view.legal_actions:
            return None
        risk = 1 - (1 - self._caught.rate) * (1 - self._accused_blindly.rate)
        rest, race = without(hand, drop.card), plan.race
        unseen, caught = (
            max(plan.turn(race.given(plan.me, change), rest).values())
            for change in (Cards(-1, -plan.power[drop.card]), self._cost(plan, plan.me, "drop"))
        )
        gain = unseen + risk * (caught - unseen) - value_without
        pays_in_cards = 1 - risk > risk * self._fine(plan, "drop")
        return drop if gain > (0 if pays_in_cards else _WORTH_A_LOSS) else None

    def _fine(self, plan: Planner, offence: str) -> int:
        """This seat's penalty in full: leaning on an empty stock only drags the game out."""
        penalty = plan.stakes.penalty(plan.me, Offence(offence), self._penalty)
        return penalty.count if isinstance(penalty, DrawCards) else plan.race.pile.size

    def _cost(self, plan: Planner, seat: int, offence: str) -> Cards:
        return plan.stakes.cost(seat, Offence(offence), plan.race.pile, self._penalty)
