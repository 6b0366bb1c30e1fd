"""When to drop a card, and when to accuse: the only place where the expert names a variant."""

from bluffstopp import Action, DrawCards, Event, Offence, Phase, TurnStarted, View
from bluffstopp.variants import Accuse, Accused, Drop, Dropped, DropRule, DropSettled, Glimpsed

from ._habits import Tally
from ._planner import Planner, without
from ._race import Cards, chance_of, log_odds

_SUSPICION = 0.15  # Below this chance of guilt it keeps quiet, even if accusing is free.
_WORTH_A_LOSS = 0.05  # What a drop must add to the chance to win, if it loses cards on average.
_FAR_FROM_OUT = 12  # Cards in a hand.
_LONG_GAME, _TRUCE_EVERY, _TRUCE = 50, 8, 3  # Turns for each player.


def _is_truce(view: View) -> bool:
    """Return whether to let drops go for a few turns, so that a stuck game moves on.

    With no stock, a penalty hands back the cards just played, and the same position can return.
    """
    turns = view.turn_number // view.players
    return not view.stock_size and turns > _LONG_GAME and turns % _TRUCE_EVERY < _TRUCE


class DropSense:
    """Tracks who may hide a drop, how often each seat drops, and how often this one is accused."""

    def __init__(self, rule: DropRule, view: View) -> None:
        self._rule, self._seat, self._penalty = rule, view.seat, DrawCards(rule.penalty)
        self.has_dropped = False  # Whether this seat hides a drop now.
        self._suspects: set[int] = set()
        self._glimpsed: set[int] = set()
        self._drops = [Tally(0.2, 1.5) for _ in range(view.players)]
        self._caught = Tally(0.9 * (1 - (1 - rule.notice) ** (view.players - 1)), 2)
        self._accused_blindly = Tally(0.02, 2)

    @staticmethod
    def of(view: View) -> "DropSense | None":
        rule = next((rule for rule in view.rules.plugins if isinstance(rule, DropRule)), None)
        return DropSense(rule, view) if rule else None

    @staticmethod
    def decides(action: Action) -> bool:
        """Return whether this class weighs the action, so that `Trials` need not try it."""
        return isinstance(action, Drop | Accuse)

    def observe(self, event: Event) -> None:
        match event:
            case TurnStarted(seat):
                self._end_lap(seat, dropped=seat == self._seat and self.has_dropped, accused=False)
                self._suspects.add(seat)
            case DropSettled(seat) if seat != self._seat:
                self._drops[seat].correct()  # It comes just after the start of the turn.
            case Accused(_, suspect, card):
                self._end_lap(suspect, dropped=card is not None, accused=True)
            case Dropped():
                self.has_dropped = True
            case Glimpsed(suspect=suspect):
                self._glimpsed.add(suspect)

    def _end_lap(self, seat: int, *, dropped: bool, accused: bool) -> None:
        if seat in self._suspects and seat != self._seat:
            self._drops[seat].count(dropped)
        elif seat in self._suspects:
            (self._caught if dropped else self._accused_blindly).count(accused)
        self._suspects.discard(seat)
        self._glimpsed.discard(seat)
        self.has_dropped &= seat != self._seat

    def _guilt(self, seat: int, habit: float) -> float:
        """Return the chance that `seat` hides a drop, if it drops in `habit` of its turns."""
        if seat in self._glimpsed:
            return 1.0
        unnoticed = habit * (1 - self._rule.notice)
        return unnoticed / (unnoticed + 1 - habit)

    def accusation(self, plan: Planner) -> Accuse | None:
        view, race, me = plan.view, plan.race, plan.me
        for suspect in plan.rivals:
            if Accuse(me, suspect) not in view.legal_actions or suspect in plan.allies:
                continue
            habit, last_card = self._drops[suspect].rate, race.hands[suspect].size == 1
            # A suspect that seems to hold one card holds none if it has dropped. That is possible
            # only while its own play is open: at any other time it would have gone out already.
            going_out = last_card and view.phase is Phase.WINDOW and view.on_turn == suspect
            if not race.hands[suspect].size or (last_card and not going_out):
                continue
            if _is_truce(view) and race.hands[suspect].size > _FAR_FROM_OUT:
                continue
            guilt = self._guilt(suspect, min(0.95, habit * (1 + going_out)))
            # Measured in cards. Setting back one of several rivals is worth only a share.
            gain = (1 + self._cost(plan, suspect, "drop").size) / len(plan.rivals)
            loss = self._cost(plan, me, "wrong-accusation").size
            if guilt > _SUSPICION and (going_out or guilt * gain > (1 - guilt) * loss):
                return Accuse(me, suspect)
        return None

    def drop(self, plan: Planner, value_without: float) -> Action | None:
        drop = Drop(plan.me, plan.worst(plan.view.hand))
        if drop not in plan.view.legal_actions:
            return None
        pays_in_cards = 1 - self._risk() > self._risk() * self._fine(plan)
        gain = self._after_drop(plan, drop) - value_without
        return drop if gain > (0 if pays_in_cards else _WORTH_A_LOSS) else None

    def chances(self, plan: Planner, value_without: float) -> dict[Action, float]:
        """Return the chance to win after the best drop, and after any accusation it would make."""
        chances: dict[Action, float] = {}
        if (
            plan.view.hand
            and (drop := Drop(plan.me, plan.worst(plan.view.hand))) in plan.view.legal_actions
        ):
            chances[drop] = self._after_drop(plan, drop)
        if accusation := self.accusation(plan):
            suspect, race = accusation.suspect, plan.race
            guilt = self._guilt(suspect, self._drops[suspect].rate)
            right = race.given(suspect, self._cost(plan, suspect, "drop").plus(1, 0))
            wrong = race.given(plan.me, self._cost(plan, plan.me, "wrong-accusation"))
            after = guilt * plan.standing(right) + (1 - guilt) * plan.standing(wrong)
            change = log_odds(after) - log_odds(plan.standing(race))
            chances[accusation] = chance_of(log_odds(value_without) + change)
        return chances

    def _risk(self) -> float:
        return 1 - (1 - self._caught.rate) * (1 - self._accused_blindly.rate)

    def _after_drop(self, plan: Planner, drop: Drop) -> float:
        rest, race = without(plan.view.hand, drop.card), plan.race
        unseen, caught = (
            max(plan.turn(race.given(plan.me, change), rest).values())
            for change in (Cards(-1, -plan.power[drop.card]), self._cost(plan, plan.me, "drop"))
        )
        return unseen + self._risk() * (caught - unseen)

    def _fine(self, plan: Planner) -> int:
        """Return this seat's penalty for a drop, in cards, even if too few are left to draw.

        Dropping because the stock is empty would only drag the game out.
        """
        penalty = plan.stakes.penalty(plan.me, Offence("drop"), self._penalty)
        return penalty.count if isinstance(penalty, DrawCards) else plan.race.pile.size

    def _cost(self, plan: Planner, seat: int, offence: str) -> Cards:
        return plan.stakes.cost(seat, Offence(offence), plan.race.pile, self._penalty)
