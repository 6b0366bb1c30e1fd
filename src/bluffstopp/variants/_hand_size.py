from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, between, hookimpl


@attrs.frozen
class HandSize(RuleHooks):
    """A different number of cards is dealt.

    Attributes:
        cards: How many each player gets, from 1 up.
    """

    name: ClassVar[str] = "hand-size"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Ett annat antal kort delas ut.",
        "cards": "Hur många var och en får, från 1.",
    }

    cards: int = attrs.field(default=7, validator=between(1))

    @hookimpl
    def hand_size(self) -> int:
        return self.cards
