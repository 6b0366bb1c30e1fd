from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class HandSize(bs.RuleHooks):
    """A different number of cards is dealt.

    Its name is `hand-size`.

    Attributes:
        cards: How many each player gets, from 1 up.

    Examples:
        >>> from bluffstopp import load_rules, new_game
        >>> state = new_game(3, rules=load_rules("hand-size:cards=5"), seed=1)
        >>> [len(hand) for hand in state.hands]
        [5, 5, 5]
    """

    name: ClassVar[str] = "hand-size"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Ett annat antal kort delas ut.",
        "cards": "Hur många var och en får, från 1.",
    }

    cards: int = attrs.field(default=7, validator=bs.between(1))

    @bs.hookimpl
    def hand_size(self) -> int:
        return self.cards
