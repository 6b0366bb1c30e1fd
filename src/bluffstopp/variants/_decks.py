from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Decks(bs.RuleHooks):
    """Several 52-card decks are shuffled together. Equal cards are interchangeable.

    Its name is `decks`.

    Attributes:
        count: How many, 1 to 8.

    Examples:
        >>> from bluffstopp import load_rules
        >>> rules = load_rules("decks:count=2")
        >>> len(rules.deck()), max(rules.player_counts())
        (104, 14)
    """

    name: ClassVar[str] = "decks"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Flera kortlekar blandas ihop. Lika kort är utbytbara.",
        "count": "Antal lekar, 1 till 8.",
    }

    count: int = attrs.field(default=2, validator=bs.between(1, 8))

    @bs.hookimpl
    def deck(self) -> tuple[bs.Card, ...]:
        return bs.DECK * self.count
