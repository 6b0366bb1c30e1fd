from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Refill(bs.RuleHooks):
    """After your turn you draw back up to three cards, while the stock lasts."""

    name: ClassVar[str] = "refill"
    conflicts: ClassVar = ("deal-all",)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Efter din tur drar du så att du har tre kort, så länge högen räcker.",
    }

    @bs.hookimpl
    def turn_ending(self, state: bs.State) -> Iterator[bs.Effect]:
        # As a spectator counts it. The true size would betray a card that was dropped in secret.
        held = state.rules.visible_hand_size(state, state.on_turn, None)
        if held < 3:
            cards = state.stock[: 3 - held]
            yield bs.Move(cards, bs.Zone.STOCK, bs.Hand(state.on_turn), bs.Face.DOWN)
