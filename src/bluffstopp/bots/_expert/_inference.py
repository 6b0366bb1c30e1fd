"""Estimates from the events who holds which cards, and when each seat bluffs and challenges."""

import operator
from collections import deque
from collections.abc import Sequence

import bluffstopp as bs
from bluffstopp import Card, Event, Moved, Played, View
from bluffstopp._core import plugins_with

from .._card_candidates import DISCARDS, PILE, STOCK, numbers
from .._knowledge import Knowledge, place_of
from ._card_odds import Whereabouts
from ._claim_forecast import Ladder, Outlook
from ._claim_odds import Reading, at_least, lacks_answer, read_claim
from ._opponent_styles import KEEPS, PROOF, STUCK, WANTON, Habits, Occasion, doubts
from ._win_chance import Cards

_IDLE = 0.03  # The chance that a player passes despite holding a true play.
_SURE = 0.999  # Only proof makes it surer that a claim is true.
_QUEEN, _EIGHT = 2, 6  # Their rungs: see `Occasion.height`.
_PASS_RATIO = 0.15  # How far a pass lowers the odds of each card that could have followed.


class Reader:
    """Processes the events of one seat. Nothing here grows with the length of the game.

    Attributes:
        truth: The chance that the last claim is true.
        is_open: Whether that claim has been neither challenged nor followed by another turn.
        open_play: The last play, if it was seen, and how suspect it looks.
    """

    def __init__(self, view: View[int | None], outlook: Outlook) -> None:
        self.known = Knowledge(view)
        self.outlook, self.lays_several = outlook, bool(plugins_with(view.rules, "open_cards"))
        self.habits = [Habits() for _ in range(view.players)]
        self.truth = 0.5
        self.is_open = False
        self._caught_on = [deque[Card](maxlen=3) for _ in self.habits]
        self._forget_cards()

    @property
    def ladder(self) -> Ladder:
        return self.outlook.ladder

    def _forget_cards(self) -> None:
        self.cards = Whereabouts(self.known.slots)
        # For each seat and card, the chance that the seat saw the card leave for a place that this
        # seat cannot have got it from. Such a seat can disprove a claim of that card.
        self._witnessed = [[0.0] * len(self.known.slots.deck) for _ in self.habits]
        self._in_pile: dict[int, Reading] = {}  # Unchecked claims, by their index in the pile.
        self._claimed: set[Card] = set()
        self._open = 0  # The index in the pile of the last claim.
        self.open_play: tuple[Played, Occasion] | None = None
        self._before_play: tuple[list[list[float]], list[float]] = [], []

    def catch_up(self, view: View[int | None]) -> None:
        """Bring the estimates up to date. If the events do not lead to `view`, start from it."""
        if not self.known.reconcile(view):
            self._forget_cards()
            if view.phase is bs.Phase.WINDOW and view.to_beat:
                self._guess_unseen(view.on_turn, view.to_beat)
                self._take_proof(view.to_beat, view.open_cards)
        self.cards.fit(self.known.slots)

    def observe(self, event: Event) -> None:
        if isinstance(event, Played | bs.Challenged | bs.TurnStarted):
            self.is_open = isinstance(event, Played)
        if not self.known.is_lost:
            self._read(event)  # First, since it needs the cards as they lay before.
        sizes = [len(row) for row in self.known.slots.at]
        self.known.observe(event)
        if type(event) is bs.DealStarted:
            self._forget_cards()
            for claims in self._caught_on:
                claims.clear()
        for move in self.known.moves:
            self._read_move(move, sizes)
        if self.is_open and self.open_play and not isinstance(event, bs.Accepted):
            self._take_proof(self.open_play[0].claim, self._open_cards())
        self.outlook.observe(event)

    def _open_cards(self) -> int:
        return max(1, len(self.known.slots.at[PILE]) - self._open) if self.lays_several else 1

    def _take_proof(self, claim: Card, count: int) -> None:
        is_true = self.known.is_true(claim, count)
        self.truth = min(self.truth, _SURE) if is_true is None else float(is_true)

    def cards_in(self, place: int, powers: Sequence[float]) -> Cards:
        """How many cards there are in a place, and how strong they probably are."""
        slots, chances = self.known.slots, self.cards.at[place]
        quality = sum(map(operator.mul, chances, powers)) / (sum(chances) or 1)
        return Cards(len(slots.at[place]), len(slots.at[place]) * quality)

    def reply(self, seat: int, ladder: Ladder, to_beat: Card) -> tuple[float, float]:
        """The chances that `seat` answers `to_beat` with a true card, and with a bluff."""
        size, style = len(self.known.slots.at[seat]), self.habits[seat].bluffing
        lacks, wanton = lacks_answer(ladder, self.cards.at[seat], size, to_beat), style.mean(WANTON)
        true = (1 - lacks) * (1 - wanton) * (1 - _IDLE)
        return true, lacks * style.mean(STUCK) + (1 - lacks) * wanton

    def can_disprove(self, seat: int, claim: Card, count: int = 1) -> float:
        """The chance that `seat` knows of too many true cards elsewhere for `count` to be true."""
        held, witnessed = self.cards.at[seat], self._witnessed[seat]
        knows = [min(1, held[n] + witnessed[n]) for n in self.ladder.makers[claim]]
        return at_least(len(knows) - count + 1, knows)

    def occasion(self, seat: int, claim: Card, cards_left: int, follows: bool) -> Occasion:
        # An ace draws doubt even in a game where it is no harder to beat than other claims.
        rung = 0 if claim.rank is bs.Rank.ACE else self.ladder.rung[claim]
        height = (rung == 0) + (rung <= _QUEEN) + (rung <= _EIGHT)
        claim = self.ladder.announced[claim]
        repeated = claim in self._claimed or claim in self._caught_on[seat]
        return Occasion(min(cards_left, 2), height, repeated, follows)

    def _read(self, event: Event) -> None:
        me, at = self.known.seat, self.known.slots.at
        match event:
            case Played(seat, claim, card):
                left, follows = max(0, len(at[seat]) - 1), self.known.to_beat is not None
                self.open_play = event, self.occasion(seat, claim, left, follows)
                self._claimed.add(self.ladder.announced[claim])
                self._open = len(at[PILE])
                if card is None:
                    self._read_claim(seat, claim)
            case bs.Passed(seat) if seat != me:
                self._read_pass(seat, self.known.to_beat)
            case bs.Accepted(seat) if seat != me:
                self._read_answer(seat, challenged=False)
            case bs.Challenged(seat, claimant, claim, bluff=bluff):
                self.truth = float(not bluff)
                if bluff:
                    self._caught_on[claimant].append(self.ladder.announced[claim])
                if reading := self._in_pile.pop(self._open, None):
                    self._check(reading, event.cards[0])
                    self.cards.at, self._witnessed[reading.seat] = self._before_play
                    if bluff and not event.others:
                        self._weigh_bluff(reading)
                if seat != me:
                    self._read_answer(seat, challenged=True)
                for card in event.cards:
                    self._show(card)
            case bs.OpeningShown(card):
                self._show(card)
            case bs.PileTaken(seat, count, cards):
                for place, card in enumerate(cards or ()):
                    if reading := self._in_pile.get(place):
                        self._check(reading, card)
                self._pile_left(count, len(at[PILE]), seat)
            case bs.StockRefilled(count):
                self._pile_left(count, len(at[PILE]), STOCK)
            case bs.Dealt(seat, count) | bs.Drew(seat, count):
                self.cards.shift(count / max(1, sum(self.cards.at[STOCK])), STOCK, seat)
            case bs.Eliminated(seat):
                self.cards.shift(1, seat, DISCARDS)

    def _read_move(self, move: Moved, sizes: list[int]) -> None:
        """Update the chances for a rule's move. `sizes` are the places' sizes before it."""
        source, target = place_of(move.source), place_of(move.target)
        if source == PILE:
            self._pile_left(move.count, sizes[PILE], target)
        elif move.cards is None:
            reading = self._in_pile.get(self._open) if self.is_open and self.lays_several else None
            if reading and (source, target) == (reading.seat, PILE):
                self._read_further_cards(reading, move.count)
            else:
                self.cards.shift(move.count / max(1, sizes[source]), source, target)

    def _read_further_cards(self, reading: Reading, count: int) -> None:
        """Judge cards added to the open claim, which is true only if the seat held so many."""
        self._in_pile[self._open] = reading._replace(cards=reading.cards + count)
        held = [self._before_play[0][reading.seat][n] for n in self.ladder.makers[reading.claim]]
        for laid in range(reading.cards, reading.cards + count):
            true = self.truth * at_least(laid + 1, held) / (at_least(laid, held) or 1)
            self.truth = true / (true + (self.habits[reading.seat].pads.rate + 0.01) * (1 - true))
            claimed, shed = self._laid(reading.seat, reading.claim)
            self.cards.lay(reading.seat, {}, claimed | shed)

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
        self._in_pile[self._open] = reading
        self._before_play = [row.copy() for row in self.cards.at], self._witnessed[seat].copy()
        claimed, shed = self._laid(seat, claim)
        self._weigh_bluff(reading)
        self.cards.lay(seat, claimed, shed)
        either = map(operator.add, reading.if_true, reading.if_bluff)
        self.habits[seat].bluffing.learn(list(either))

    def _laid(self, seat: int, claim: Card) -> tuple[dict[int, float], dict[int, float]]:
        """Guess the card that `seat` just laid: each true card's chance, and each false one's."""
        held = self.cards.at[seat]
        makers, rung = self.ladder.makers[claim], self.ladder.card_rung
        claimed = _shares({card: held[card] for card in makers}, self.truth)
        junk = {n: p * 1.3 ** rung[n] for n, p in enumerate(held) if p and n not in makers}
        shed = _shares(junk, 1 - self.truth)
        for card, chance in (claimed | shed).items():
            self._witnessed[seat][card] += chance
        return claimed, shed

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

    def _check(self, reading: Reading, card: Card) -> None:
        """Learn from the lowest card under a claim. `_read_claim` has already counted the claim."""
        bluff = not self.known.rules.is_truthful(card, reading.claim)
        habits = self.habits[reading.seat]
        if reading.cards > 1:  # Added cards go under the first.
            habits.pads.count(bluff)
            return
        truths = zip(reading.if_true, reading.if_bluff, strict=True)
        likelihoods = [((b if bluff else t) + 1e-9) / (t + b) for t, b in truths]
        habits.bluffing.learn(likelihoods)
        if reading.occasion:
            habits.bluff_leaning.learn(reading.occasion, bluff - reading.suspicion)

    def _read_pass(self, seat: int, to_beat: Card | None) -> None:
        if self.ladder.above[to_beat]:
            size, style = len(self.known.slots.at[seat]), self.habits[seat].bluffing
            lacks = lacks_answer(self.ladder, self.cards.at[seat], size, to_beat)
            stays = [1.0 if size == 1 else 1 - stuck for stuck in STUCK]  # Few bluff a last card.
            style.learn([lacks * stay + (1 - lacks) * _IDLE * stay**0.5 for stay in stays])
            self.cards.weigh(seat, self.ladder.followers[to_beat], _PASS_RATIO)

    def _read_answer(self, seat: int, *, challenged: bool) -> None:
        if self.open_play is None:
            return
        play, occasion = self.open_play
        style, makers = self.habits[seat].doubting, self.ladder.makers[play.claim]
        proof = min(self.can_disprove(seat, play.claim, self._open_cards()), 1 - self.truth)
        habits = self.habits[seat]
        if occasion.cards_left:
            surprise = challenged - habits.doubt(occasion)
            habits.doubt_leaning.learn(occasion, (1 - proof) * surprise)
        with_proof, without = PROOF, doubts(occasion)
        if not challenged:
            with_proof, without = [1 - p for p in with_proof], [1 - p for p in without]
        if len(makers) == 1:
            self.cards.weigh(seat, makers, style.mean(with_proof) / style.mean(without))
        style.learn([proof * a + (1 - proof) * b for a, b in zip(with_proof, without, strict=True)])

    def _show(self, card: Card) -> None:
        """Record that everybody saw `card` go to the pile."""
        in_pile = self.cards.at[PILE]
        number = max(numbers(self.known.slots.copies[card]), key=in_pile.__getitem__)
        for witnessed in self._witnessed:
            witnessed[number] = 1.0
        self.cards.lay(0, {number: 1.0}, {})

    def _pile_left(self, count: int, size: int, target: int) -> None:
        """Move `count` of the pile's `size` cards."""
        in_pile = self.cards.at[PILE]
        for seat, witnessed in enumerate(self._witnessed):
            if target in (seat, self.known.seat, STOCK):
                witnessed[:] = [max(0.0, w - p) for w, p in zip(witnessed, in_pile, strict=True)]
        self.cards.shift(count / max(1, size), PILE, target)
        self._in_pile.clear()
        if target != DISCARDS:
            self._claimed.clear()


def _shares(weights: dict[int, float], total: float) -> dict[int, float]:
    scale = total / (sum(weights.values()) or 1)
    return {key: weight * scale for key, weight in weights.items()}
