"""The base game's answer to each question."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .._cards import DECK, JOKER, Card
from .._values import Offence, Outcome, Penalty, TakePile, Turn, TurnResult, outcome_of

if TYPE_CHECKING:
    from .._rules import Rules
    from .._state import State

TAKE_PILE = TakePile()
_turn = functools.cache(Turn)  # Building a frozen instance is slower than looking one up.
_LOST_CHALLENGE = (Offence.BLUFF.name, Offence.WRONG_CHALLENGE.name)


@functools.lru_cache(maxsize=1024)
def others_still_in(players: int, seat: int, out: tuple[int, ...]) -> tuple[int, ...]:
    """The other seats that are not `out`, in order from the left of `seat`."""
    return tuple(s for s in (*range(seat + 1, players), *range(seat)) if s not in out)


class BaseRules:
    def __init__(
        self,
        deck_in_use: Callable[[], tuple[Card, ...]],
        meaning_in_use: Callable[[Card], object],
        known_meanings: Sequence[object],
    ) -> None:
        """`known_meanings` has the answers of `meaning_in_use` so far, by each card's index."""
        self._known_meanings = known_meanings
        self._deck_in_use = deck_in_use
        self._meaning_in_use = meaning_in_use
        self._claims: dict[Card | None, tuple[Card, ...]] = {}

    def deck(self) -> tuple[Card, ...]:
        return DECK

    def hand_size(self, players: int, rules: Rules, deal_number: int) -> int:
        return 7

    def has_opening_card(self) -> bool:
        return True

    def first_turn(self, state: State) -> Turn:
        return Turn(state.rules.next_seat(state, state.dealer), free_lead=state.to_beat is None)

    def claims(self, state: State) -> tuple[Card, ...]:
        to_beat = state.to_beat
        claims = self._claims.get(to_beat)
        if claims is None:
            claims = self._claims[to_beat] = tuple(
                card
                for card in dict.fromkeys(self._deck_in_use())
                if (card is not JOKER if to_beat is None else card.beats(to_beat))
            )
        return claims

    def may_pass(self, state: State) -> bool:
        return state.to_beat is not None

    def challengers(self, state: State) -> Sequence[int]:
        return others_still_in(state.players, state.on_turn, state.finished + state.eliminated)

    def may_accept(self, state: State, seat: int) -> bool:
        return True

    def meaning(self, card: Card) -> object:
        return card

    def is_truthful(self, card: Card, claim: Card) -> bool:
        known, meaning = self._known_meanings, self._meaning_in_use
        return (known[card._index] or meaning(card)) == (known[claim._index] or meaning(claim))

    def open_cards(self, state: State) -> int:
        return 1

    def is_bluff(self, state: State) -> bool:
        ask, claim = state.rules._hooks.ask, state.to_beat
        assert claim is not None
        for card in state.pile[-ask.open_cards(state) :]:  # noqa: SIM110  `any` is slower.
            if not ask.is_truthful(card, claim):
                return True
        return False

    def penalty_for(
        self, state: State, seat: int, offence: Offence, default: Penalty | None
    ) -> Penalty | None:
        return TAKE_PILE if offence.name in _LOST_CHALLENGE else default

    def next_seat(self, state: State, seat: int) -> int:
        return state.left_of(seat)

    def next_turn(self, state: State, result: TurnResult | None) -> Turn:
        out = state.finished + state.eliminated
        must_pass = state.players - len(out)
        if state.claimant is not None and state.claimant not in out:
            must_pass -= 1
        return _turn(state.rules.next_seat(state, state.on_turn), state.passes >= must_pass)

    def leader(self, state: State, challenged: int, challenger: int, bluff: bool) -> int:
        return challenger if bluff else challenged

    def is_over(self, state: State) -> bool:
        return bool(state.finished)

    def outcome(self, state: State) -> Outcome:
        return outcome_of(state.players, state.finished, state.eliminated)

    def visible_hand_size(self, state: State, seat: int, viewer: int | None) -> int:
        return len(state.hands[seat])

    def describe(
        self,
        value: object,
        lang: str,
        names: Sequence[str],
        reader: int | None,
        rules: Rules,
        count: int,
    ) -> str | None:
        return None

    def reword(
        self, value: object, lang: str, names: Sequence[str], reader: int | None, rules: Rules
    ) -> str | None:
        return None
