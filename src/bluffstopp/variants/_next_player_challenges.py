from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class NextPlayerChallenges(bs.RuleHooks):
    """Only the next player may challenge a play.

    Its name is `next-player-challenges`.

    Examples:
        >>> from bluffstopp import Card, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C 3C", "4C", "5C"], rules=load_rules("next-player-challenges"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("9H")))
        >>> state.to_act  # In the base game, (1, 2).
        (1,)
    """

    name: ClassVar[str] = "next-player-challenges"
    swedish: ClassVar[dict[str, str]] = {"summary": "Bara nästa spelare får syna."}

    @bs.hookimpl
    def challengers(self, state: bs.State) -> list[int]:
        return [state.rules.next_seat(state, state.on_turn)]
