from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, hookimpl


@attrs.frozen
class FreeOpening(RuleHooks):
    """There is no opening card: the first turn is a free lead."""

    name: ClassVar[str] = "free-opening"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Inget startkort: spelet börjar med fritt utspel.",
    }

    @hookimpl
    def has_opening_card(self) -> bool:
        return False
