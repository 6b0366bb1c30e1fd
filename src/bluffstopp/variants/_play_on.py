from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class PlayOn(bs.RuleHooks):
    """Play goes on for places until one player is left, who comes last.

    Its name is `play-on`.

    Examples:
        >>> from bluffstopp import Accept, Card, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C", "3C", "4C"], rules=load_rules("play-on"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("2C")))
        >>> state = apply(apply(state, Accept(1)), Accept(2))
        >>> state.finished, state.still_in, state.outcome
        ((0,), (1, 2), None)
    """

    name: ClassVar[str] = "play-on"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Spelet fortsätter om placeringarna tills en är kvar, och kommer sist.",
    }

    # Asked last, so that another rule can still end the game.
    @bs.hookimpl(trylast=True)
    def is_over(self) -> bool:
        return False
