from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class FourOfAKind(bs.RuleHooks):
    """Four cards of one rank in a hand leave play at once, face up."""

    name: ClassVar[str] = "four-of-a-kind"
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Fyra kort av samma valör på en hand läggs genast bort, öppet.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        # After any event, since another rule may move a card to a hand in a way of its own.
        for seat in [event.seat] if isinstance(event, bs.Dealt) else state.still_in:
            counts = Counter(card.rank for card in state.hands[seat])
            for rank in bs.Rank:
                if counts[rank] >= 4:
                    cards = [card for card in state.hands[seat] if card.rank == rank]
                    fours = cards[: len(cards) // 4 * 4]
                    yield bs.Move(fours, bs.Hand(seat), bs.Zone.DISCARDS, bs.Face.UP)
