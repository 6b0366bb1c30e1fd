"""When to drop a card, and when to accuse: the only place where the expert names a variant."""

from bluffstopp import DealStarted, DrawCards, Event, Offence, Phase, Play, TurnStarted, View
from bluffstopp.variants import Accuse, Accused, Drop, Dropped, DropRule, DropSettled, Glimpsed
from bluffstopp.variants._drop import CAUGHT_DROP, WRONG_ACCUSATION

from ._opponent_styles import Tally
from ._planner import BOREDOM, Chances, Planner, Repeats
from ._win_chance import Cards, given, log_odds, shifted

DropAction = Drop | Accuse  # `DropSense` rates these, so `Trials` need not try them.

_SUSPICION = 0.15  # Below this chance of guilt it keeps quiet, even if accusing is free.
_WORTH_A_LOSS = 0.05  # What a drop must add to the chance to win, if it loses cards on average.
_FEW = 12  # A suspect with no more cards than this is never let off.
_CLAIMS = 4  # So many of the best plays are weighed again, as they would be after a drop.


class DropSense:
    """Tracks who may hide a drop, how often each seat drops, and how often this one is accused."""

    def __init__(self, rule: DropRule, view: View[int | None]) -> None:
        self.rule, self._seat, self._penalty = rule, view.seat, DrawCards(rule.penalty)
        self.has_dropped = False  # Whether this seat hides a drop now.
        self._suspects: set[int] = set()
        self._glimpsed: set[int] = set()
        self._drops = [Tally(0.2, 1.5) for _ in range(view.players)]
        self._caught = Tally(0.9 * (1 - (1 - rule.notice) ** (view.players - 1)), 2)
        self._accused_blindly = Tally(0.02, 2)

    @staticmethod
    def of(view: View[int | None]) -> "DropSense | None":
        rule = next((rule for rule in view.rules.all_plugins if isinstance(rule, DropRule)), None)
        return DropSense(rule, view) if rule else None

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
            case DealStarted():
                self.has_dropped = False
                self._suspects.clear()
                self._glimpsed.clear()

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
        unnoticed = habit * (1 - self.rule.notice)
        return unnoticed / (unnoticed + 1 - habit)

    def accusation(self, plan: Planner, repeats: Repeats) -> Accuse | None:
        view, me = plan.view, plan.me
        for suspect in plan.rivals:
            size, habit = plan.race[suspect].size, self._drops[suspect].rate
            # A suspect that seems to hold one card holds none if it has dropped. That is possible
            # only while its own play is open: at any other time it would have gone out already.
            going_out = size == 1 and view.phase is Phase.WINDOW and view.on_turn == suspect
            guilt = self._guilt(suspect, min(0.95, habit * (1 + going_out)))
            can_have_dropped = size > 1 or going_out
            if guilt <= _SUSPICION or suspect in plan.allies or not can_have_dropped:
                continue
            # Measured in cards. Setting back one of several rivals is worth only a share.
            gain = (1 + self._cost(plan, suspect, CAUGHT_DROP).size) / len(plan.rivals)
            loss = self._cost(plan, me, WRONG_ACCUSATION).size
            # With no stock, the penalty hands back the cards just played, so the game can circle.
            is_bored = not view.stock_size and repeats[Accuse(me, suspect)] > 1 and size > _FEW
            pays = going_out or (guilt * gain > (1 - guilt) * loss and not is_bored)
            if pays and Accuse(me, suspect) in view.legal_actions:
                return Accuse(me, suspect)
        return None

    def worst_drop(self, plan: Planner) -> Drop | None:
        drop = Drop(plan.me, plan.deck[plan.worst(plan.hand)]) if plan.hand else None
        return drop if drop in plan.view.legal_actions else None

    def drop(self, plan: Planner, options: Chances, repeats: Repeats) -> Drop | None:
        """Return the drop that is worth its risk, if any. `options` rates the turn without one."""
        if not (drop := self.worst_drop(plan)):
            return None
        # It counts the whole fine even if the stock is empty, or it would drag the game out.
        penalty = plan.stakes.penalty(plan.me, CAUGHT_DROP, self._penalty)
        fine = penalty.count if isinstance(penalty, DrawCards) else plan.race[-1].size
        chance = shifted(self.rate(plan, drop, options), -BOREDOM * repeats[drop.card])
        gain = chance - max(options.values())
        return drop if gain > (0 if self._risk() * (1 + fine) < 1 else _WORTH_A_LOSS) else None

    def rate(self, plan: Planner, action: DropAction, options: Chances) -> float:
        """Return the chance to win after `action`. `options` rates the base actions without it."""
        race, me = plan.race, plan.me
        if isinstance(action, Accuse):
            guilt = self._guilt(action.suspect, self._drops[action.suspect].rate)
            size, power = self._cost(plan, action.suspect, CAUGHT_DROP)
            right = plan.standing(given(race, action.suspect, size + 1, power))
            wrong = plan.standing(given(race, me, *self._cost(plan, me, WRONG_ACCUSATION)))
            change = log_odds(wrong + guilt * (right - wrong)) - log_odds(plan.standing(race))
            return shifted(max(options.values()), change)
        best = sorted(options, key=options.__getitem__, reverse=True)[:_CLAIMS]
        claims = list({play.claim: None for play in best if isinstance(play, Play)})
        card = plan.number(action.card)
        unseen, caught = (
            max(plan.turn(given(race, me, *change), plan.hand ^ 1 << card, claims).values())
            for change in ((-1, -plan.power[card]), self._cost(plan, me, CAUGHT_DROP))
        )
        return unseen + self._risk() * (caught - unseen)

    def _risk(self) -> float:
        return 1 - (1 - self._caught.rate) * (1 - self._accused_blindly.rate)

    def _cost(self, plan: Planner, seat: int, offence: Offence) -> Cards:
        return plan.cost(plan.stakes.penalty(seat, offence, self._penalty), plan.race)
