from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, hookimpl


@attrs.frozen
class PlayOn(RuleHooks):
    """Play goes on for places until one player is left, who comes last."""

    name: ClassVar[str] = "play-on"
    swedish: ClassVar[dict[str, str]] = {
        "summary": (
            "Spelet fortsätter om placeringarna tills en spelare är kvar, och kommer sist."
        ),
    }

    # Last, so that a rule which ends the game for a reason of its own is still heard.
    @hookimpl(trylast=True)
    def is_over(self) -> bool:
        return False
