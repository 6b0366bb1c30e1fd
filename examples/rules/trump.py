from collections.abc import Generator, Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class TrumpSuit:
    suit: bs.Suit


@attrs.frozen
class Trump(bs.RuleHooks):
    """The suit of the opening card is trump: any trump beats any card of another suit.

    With no opening card, or a joker for one, the suit of the first claim is trump.
    """

    name: ClassVar[str] = "trump"
    types: ClassVar[tuple[type, ...]] = (TrumpSuit,)
    conflicts: ClassVar = ("rank-claims", "cheat")
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Startkortets färg är trumf, och slår alla kort i andra färger.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        match event:
            case bs.OpeningShown(card) | bs.Played(claim=card):
                if card.suit and not state.memory(TrumpSuit):
                    yield bs.Remember(TrumpSuit(card.suit))

    @bs.hookimpl(wrapper=True)
    def claims(self, state: bs.State) -> Generator[None, tuple[bs.Card, ...], tuple[bs.Card, ...]]:
        usual, trump = (yield), state.memory(TrumpSuit)
        if trump and state.to_beat and state.to_beat.suit != trump.suit:
            return (*usual, *(card for card in state.rules.deck() if card.suit == trump.suit))
        return usual

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, TrumpSuit):
            return None
        symbol = str(bs.Card(bs.Rank.ACE, value.suit))[-1]
        return f"{symbol} är trumf." if lang == "sv" else f"{symbol} is trump."
