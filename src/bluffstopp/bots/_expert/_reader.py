"""Estimates from the events who holds which cards, and when each seat bluffs and challenges."""

import math
import operator
from collections import deque

from bluffstopp import (
    Accepted,
    Card,
    Challenged,
    Dealt,
    Drew,
    Eliminated,
    Event,
    Moved,
    OpeningShown,
    Passed,
    Phase,
    PileTaken,
    Played,
    StockRefilled,
    TurnStarted,
    View,
    Zone,
)
from bluffstopp._core import plugins_with

from .._knowledge import Knowledge, place_of
from .._slots import DISCARDS, PILE, STOCK, numbers
from ._claims import Reading, lacks_answer, read_claim
from ._habits import KEEPS, PROOF, STUCK, WANTON, Habits, Occasion, doubts
from ._ladder import Ladder
from ._race import Cards
from ._whereabouts import Whereabouts

_IDLE = 0.03  # The chance that a player passes despite holding a true play.
_PADS = 0.25  # The chance that a player who may add a false card to a claim does so.
_PASS_RATIO = 0.15  # How far a pass lowers the odds of each card that could have followed.


class Reader:
    """Processes the events of one seat. Nothing here grows with the length of the game.

    Attributes:
        truth: The chance that the last claim is true.
        is_open: Whether that claim has been neither challenged nor followed by another turn.
        open_play: The last play, if it was seen, and how suspect it looks.
    """

    def __init__(self, view: View, ladder: Ladder) -> None:
        self.known = Knowledge(view)
        self.ladder = ladder
        self.habits = [Habits() for _ in range(view.players)]
        self.truth = 0.5
        self.is_open = False
        # For rules where a claim can cover several cards: the chances that the claimant held at
        # least as many true cards as it has laid, at least one more, two more, and so on.
        self._laid: list[float] = []
        self._caught_on = [deque[Card](maxlen=3) for _ in self.habits]
        self._forget_cards()

    def _forget_cards(self) -> None:
        self.cards = Whereabouts(self.known.slots)
        # For each seat and card, the chance that the seat saw the card leave for a place that this
        # seat cannot have got it from. Such a seat can disprove a claim of that card.
        self._witnessed = [[0.0] * len(self.known.slots.deck) for _ in self.habits]
        self._in_pile: dict[int, Reading] = {}  # Unchecked claims, by their index in the pile.
        self._claimed: set[Card] = set()
        self.open_play: tuple[Played, Occasion] | None = None
        self._before_play: tuple[list[list[float]], list[float]] = [], []

    def catch_up(self, view: View) -> None:
        """Bring the estimates up to date. If the events do not lead to `view`, start from it."""
        if not self.known.reconcile(view):
            self._forget_cards()
            if view.phase is Phase.WINDOW and view.to_beat:
                self._guess_unseen(view.on_turn, view.to_beat)
        self.cards.fit(self.known.slots)

    def observe(self, event: Event) -> None:
        if isinstance(event, Played | Challenged | TurnStarted):
            self.is_open = isinstance(event, Played)
        if not self.known.is_lost:
            self._read(event)  # First, since it needs the cards as they lay before.
        sizes = [len(row) for row in self.known.slots.at]
        self.known.observe(event)
        for move in self.known.moves:
            self._read_move(move, sizes)
        for seen in self.known.seen:
            if seen.place is Zone.PILE and seen.cards and self.is_open and self.open_play:
                claim = self.open_play[0].claim
                self.truth = float(self.known.rules.is_truthful(seen.cards[-1], claim))

    def skim(self, event: Event) -> None:
        """Take in only what the event proves. That is far quicker than `observe`."""
        self.known.observe(event)

    def cards_in(self, place: int) -> Cards:
        """How many cards there are in a place, and how strong they probably are."""
        slots, chances = self.known.slots, self.cards.at[place]
        powers = map(self.ladder.power.__getitem__, slots.deck)
        quality = sum(map(operator.mul, chances, powers)) / (sum(chances) or 1)
        return Cards(len(slots.at[place]), len(slots.at[place]) * quality)

    def lacks_answer(self, seat: int, to_beat: Card | None) -> float:
        """The chance that `seat` has no true card to play."""
        size = len(self.known.slots.at[seat])
        return lacks_answer(self.ladder, self.cards.at[seat], size, to_beat)

    def reply(self, seat: int, to_beat: Card) -> tuple[float, float]:
        """The chances that `seat` answers `to_beat` with a true card, and with a bluff."""
        if not self.ladder.above[to_beat]:
            return 0.0, 0.0
        lacks, style = self.lacks_answer(seat, to_beat), self.habits[seat].bluffing
        wanton = style.mean(WANTON)
        true = (1 - lacks) * (1 - wanton) * (1 - _IDLE)
        return true, lacks * style.mean(STUCK) + (1 - lacks) * wanton

    def can_disprove(self, seat: int, claim: Card) -> float:
        """The chance that `seat` can account for every card that would make `claim` true."""
        held, witnessed = self.cards.at[seat], self._witnessed[seat]
        return math.prod(min(1, held[n] + witnessed[n]) for n in self.ladder.makers[claim])

    def occasion(self, seat: int, claim: Card, cards_left: int, follows: bool) -> Occasion:
        rung = self.ladder.rung[claim]
        repeated = claim in self._claimed or claim in self._caught_on[seat]
        return Occasion(
            min(cards_left, 2), (rung == 0) + (rung <= 2) + (rung <= 6), repeated, follows
        )

    def _read(self, event: Event) -> None:
        me, at = self.known.seat, self.known.slots.at
        match event:
            case Played(seat, claim, card):
                left, follows = max(0, len(at[seat]) - 1), self.known.to_beat is not None
                self.open_play = event, self.occasion(seat, claim, left, follows)
                self._claimed.add(claim)
                if card is None:
                    self._read_claim(seat, claim)
                else:
                    self.truth = float(self.known.rules.is_truthful(card, claim))
            case Passed(seat) if seat != me:
                self._read_pass(seat, self.known.to_beat)
            case Accepted(seat) if seat != me:
                self._read_answer(seat, challenged=False)
            case Challenged(seat, claimant, claim, card, bluff):
                self.truth = float(not bluff)
                if bluff:
                    self._caught_on[claimant].append(claim)
                if reading := self._in_pile.pop(len(at[PILE]) - len(event.cards), None):
                    self._check(reading, bluff)
                    self.cards.at, self._witnessed[reading.seat] = self._before_play
                    if bluff:
                        self._weigh_bluff(reading)
                if seat != me:
                    self._read_answer(seat, challenged=True)
                self._show(card, len(at[PILE]) - 1)
            case OpeningShown(card):
                self._show(card, -1)
            case PileTaken(seat, count, cards):
                for place, card in enumerate(cards or ()):
                    if reading := self._in_pile.get(place):
                        self._check(reading, not self.known.rules.is_truthful(card, reading.claim))
                self._empty_pile(count, seat)
            case StockRefilled(count):
                self._empty_pile(count, STOCK)
            case Dealt(seat, count) | Drew(seat, count):
                self.cards.shift(count / max(1, sum(self.cards.at[STOCK])), STOCK, seat)
            case Eliminated(seat):
                self.cards.shift(1, seat, DISCARDS)
            case TurnStarted():
                self._laid = []

    def _read_move(self, move: Moved, sizes: list[int]) -> None:
        """Update the chances for a rule's move. `sizes` are the places' sizes before it."""
        source, target = place_of(move.source), place_of(move.target)
        if source == PILE:
            self._pile_left(move.count / max(1, sizes[PILE]), target)
        elif move.cards is None:
            self.cards.shift(move.count / max(1, sizes[source]), source, target)
        if target == PILE and self._laid and self.open_play and source == self.open_play[0].seat:
            for _ in range(move.count):
                self._read_further_card()

    def _read_further_card(self) -> None:
        """Update `truth` when the claimant adds a card, which is true only if it held one more."""
        laid, *more = self._laid
        can = more[0] / (laid or 1) if more else 0.0
        true = self.truth * can
        self.truth = true / (true + _PADS * (1 - true))
        self._laid = more or [0.0]

    def _judge(self, seat: int, claim: Card, to_beat: Card | None) -> Reading:
        self.cards.fit(self.known.slots)
        size = len(self.known.slots.at[seat])
        reading = read_claim(self.ladder, seat, self.cards.at[seat], size, claim, to_beat)
        style = self.habits[reading.seat].bluffing
        true, bluff = style.mean(reading.if_true), style.mean(reading.if_bluff)
        occasion = self.occasion(seat, claim, max(0, size - 1), to_beat is not None)
        suspicion = self.habits[seat].bluff_leaning.corrected(bluff / (true + bluff), occasion)
        self.truth = 1 - suspicion
        return reading._replace(occasion=occasion, suspicion=suspicion)

    def _guess_unseen(self, seat: int, claim: Card) -> None:
        """Judge a claim whose card to beat is unknown, by assuming a middling lower card."""
        below = [c for c, above in self.ladder.above.items() if c and claim in above]
        below.sort(key=self.ladder.rung.__getitem__)
        self._judge(seat, claim, below[len(below) // 2] if below else None)

    def _read_claim(self, seat: int, claim: Card) -> None:
        reading = self._judge(seat, claim, self.known.to_beat)
        self._in_pile[len(self.known.slots.at[PILE])] = reading
        self._before_play = [row.copy() for row in self.cards.at], self._witnessed[seat].copy()

        if plugins_with(self.known.rules, "open_cards"):
            self._laid = _at_least([self.cards.at[seat][n] for n in self.ladder.makers[claim]])
        held, makers, deck = self.cards.at[seat], self.ladder.makers[claim], self.known.slots.deck
        claimed = _shares({card: held[card] for card in makers}, self.truth)
        rung = self.ladder.card_rung
        junk = {n: p * 1.3 ** rung[deck[n]] for n, p in enumerate(held) if p and n not in makers}
        shed = _shares(junk, 1 - self.truth)
        self._weigh_bluff(reading)
        self.cards.lay(seat, claimed, shed)
        for card, chance in (claimed | shed).items():
            self._witnessed[seat][card] += chance
        either = map(sum, zip(reading.if_true, reading.if_bluff, strict=True))
        self.habits[seat].bluffing.learn(list(either))

    def _weigh_bluff(self, reading: Reading) -> None:
        """A bluff suggests that the seat had no true card, unless it likes to claim its own."""
        style, makers = self.habits[reading.seat].bluffing, self.ladder.makers[reading.claim]
        wanton = style.mean(WANTON)
        usual = wanton if reading.to_beat is None else style.mean(STUCK)
        if reading.to_beat is not None:
            others = [n for n in self.ladder.followers[reading.to_beat] if n not in makers]
            self.cards.weigh(reading.seat, others, self.truth + (1 - self.truth) * wanton / usual)
        choice = min(len(self.ladder.above[reading.to_beat]) / 2, 7)
        self.cards.weigh(reading.seat, makers, (wanton + style.mean(KEEPS) * choice) / usual)

    def _check(self, reading: Reading, bluff: bool) -> None:
        """Learn from a claim's revealed card. `_read_claim` has already counted the claim."""
        truths = zip(reading.if_true, reading.if_bluff, strict=True)
        likelihoods = [((b if bluff else t) + 1e-9) / (t + b) for t, b in truths]
        self.habits[reading.seat].bluffing.learn(likelihoods)
        if reading.occasion:
            self.habits[reading.seat].bluff_leaning.learn(
                reading.occasion, bluff - reading.suspicion
            )

    def _read_pass(self, seat: int, to_beat: Card | None) -> None:
        if self.ladder.above[to_beat]:
            lacks, style = self.lacks_answer(seat, to_beat), self.habits[seat].bluffing
            last_card = len(self.known.slots.at[seat]) == 1  # Few would bluff that.
            stays = [1.0 if last_card else 1 - stuck for stuck in STUCK]
            style.learn([lacks * stay + (1 - lacks) * _IDLE * stay**0.5 for stay in stays])
            self.cards.weigh(seat, self.ladder.followers[to_beat], _PASS_RATIO)

    def _read_answer(self, seat: int, *, challenged: bool) -> None:
        if self.open_play is None:
            return
        play, occasion = self.open_play
        style, makers = self.habits[seat].doubting, self.ladder.makers[play.claim]
        proof = min(self.can_disprove(seat, play.claim), 1 - self.truth)
        if play.card is not None and play.claim in self._held():
            proof = 0.0
        habits = self.habits[seat]
        if occasion.cards_left:
            habits.doubt_leaning.learn(
                occasion, (1 - proof) * (challenged - habits.doubt(occasion))
            )
        with_proof, without = PROOF, doubts(occasion)
        if not challenged:
            with_proof, without = [1 - p for p in with_proof], [1 - p for p in without]
        if len(makers) == 1:
            self.cards.weigh(seat, makers, style.mean(with_proof) / style.mean(without))
        style.learn([proof * a + (1 - proof) * b for a, b in zip(with_proof, without, strict=True)])

    def _held(self) -> tuple[Card, ...]:
        assert self.known.seat is not None
        return self.known.slots.cards(sum(self.known.slots.at[self.known.seat]))

    def _show(self, card: Card, place: int) -> None:
        """Record that everybody saw `card` go to the pile."""
        slots = self.known.slots
        source = slots.at[PILE][place] if place >= 0 else slots.anything
        for number in numbers(source & slots.copies.get(card, 0)):
            for witnessed in self._witnessed:
                witnessed[number] = 1.0
            self.cards.lay(0, {number: 1.0}, {})
            break

    def _empty_pile(self, count: int, target: int) -> None:
        self.cards.fit(self.known.slots)
        self._pile_left(count / max(1, len(self.known.slots.at[PILE])), target)

    def _pile_left(self, share: float, target: int) -> None:
        in_pile = self.cards.at[PILE]
        for seat, witnessed in enumerate(self._witnessed):
            if target in (seat, self.known.seat, STOCK):
                witnessed[:] = [max(0.0, w - p) for w, p in zip(witnessed, in_pile, strict=True)]
        self.cards.shift(share, PILE, target)
        self._in_pile.clear()
        if target != DISCARDS:
            self._claimed.clear()


def _at_least(chances: list[float]) -> list[float]:
    """The chances that at least one of these things happens, at least two, and so on."""
    exactly = [1.0]
    for p in chances:
        exactly = [a * (1 - p) + b * p for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
    return [sum(exactly[count:]) for count in range(1, len(exactly))]


def _shares(weights: dict[int, float], total: float) -> dict[int, float]:
    scale = total / (sum(weights.values()) or 1)
    return {key: weight * scale for key, weight in weights.items()}
