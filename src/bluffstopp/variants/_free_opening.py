from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class FreeOpening(bs.RuleHooks):
    """There is no opening card: the first turn is a free lead.

    Its name is `free-opening`.

    Examples:
        >>> from bluffstopp import load_rules, new_game
        >>> state = new_game(3, rules=load_rules("free-opening"), seed=1)
        >>> state.to_beat, state.pile
        (None, ())
    """

    name: ClassVar[str] = "free-opening"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Inget startkort: spelet börjar med fritt utspel.",
    }

    @bs.hookimpl
    def has_opening_card(self) -> bool:
        return False
