from collections.abc import Iterator
from typing import ClassVar

import attrs

from bluffstopp import (
    Dealt,
    Drew,
    Effect,
    Event,
    Face,
    Hand,
    Move,
    Moved,
    PileTaken,
    Rank,
    RuleHooks,
    State,
    Zone,
    hookimpl,
)


@attrs.frozen
class FourOfAKind(RuleHooks):
    """Four cards of one rank in a hand leave play at once, face up."""

    name: ClassVar[str] = "four-of-a-kind"
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, state: State, event: Event) -> Iterator[Effect]:
        match event:
            case Dealt(seat) | Drew(seat) | PileTaken(seat) | Moved(target=Hand(seat)):
                for rank in Rank:
                    cards = [card for card in state.hands[seat] if card.rank == rank]
                    if fours := cards[: len(cards) // 4 * 4]:
                        yield Move(fours, Hand(seat), Zone.DISCARDS, Face.UP)
