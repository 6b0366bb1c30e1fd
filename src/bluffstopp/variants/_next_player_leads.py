from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class NextPlayerLeads(bs.RuleHooks):
    """After a challenge the seat left of the challenged player leads, whoever won.

    Its name is `next-player-leads`.

    Examples:
        >>> from bluffstopp import Card, Challenge, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C 3C", "4C", "5C"], rules=load_rules("next-player-leads"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("9H")))
        >>> apply(state, Challenge(2)).on_turn  # In the base game, the winner: seat 2.
        1
    """

    name: ClassVar[str] = "next-player-leads"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Efter en syning spelar den till vänster om den synade ut, vem som än vann.",
    }

    @bs.hookimpl
    def leader(self, state: bs.State, challenged: int) -> int:
        return state.rules.next_seat(state, challenged)
