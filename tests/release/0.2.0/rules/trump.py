from collections.abc import Generator, Iterator
from typing import ClassVar

import attrs

from bluffstopp import (
    Card,
    Effect,
    Event,
    OpeningShown,
    Rank,
    Remember,
    RuleHooks,
    State,
    Suit,
    hookimpl,
)


@attrs.frozen
class TrumpSuit:
    suit: Suit


@attrs.frozen
class Trump(RuleHooks):
    """The suit of the opening card is trump: any trump beats any card of another suit."""

    name: ClassVar[str] = "trump"
    types: ClassVar[tuple[type, ...]] = (TrumpSuit,)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, event: Event) -> Iterator[Effect]:
        if isinstance(event, OpeningShown) and event.card.suit:
            yield Remember(TrumpSuit(event.card.suit))

    @hookimpl(wrapper=True)
    def claims(self, state: State) -> Generator[None, tuple[Card, ...], tuple[Card, ...]]:
        usual, trump = (yield), state.memory(TrumpSuit)
        if trump and state.to_beat and state.to_beat.suit != trump.suit:
            return (*usual, *(card for card in state.rules.deck() if card.suit == trump.suit))
        return usual

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, TrumpSuit):
            return None
        symbol = str(Card(Rank.ACE, value.suit))[-1]
        return f"{symbol} är trumf." if lang == "sv" else f"{symbol} is trump."
