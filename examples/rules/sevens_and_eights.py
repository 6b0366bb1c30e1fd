from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class SevensAndEights(bs.RuleHooks):
    """When it stands, a claimed seven makes the next player draw two, and an eight skips them."""

    name = "sevens-and-eights"
    conflicts = ("pass-and-out",)  # It has an order of turns of its own.
    has_secrets = False
    swedish: ClassVar = {"summary": "En sjua ger nästa spelare två kort, och en åtta hoppar över."}

    @bs.hookimpl
    def turn_ending(self, state: bs.State, result: bs.TurnResult) -> Iterator[bs.Effect]:
        if result.stood and result.claim and result.claim.rank == bs.Rank.SEVEN:
            victim = state.rules.next_seat(state, result.seat)
            yield bs.Penalize(victim, bs.Offence("seven"), bs.DrawCards(2))

    @bs.hookimpl
    def next_turn(self, state: bs.State, result: bs.TurnResult) -> bs.Turn | None:
        if result.claim and result.claim.rank == bs.Rank.EIGHT:
            skipped = state.rules.next_seat(state, result.seat)
            return bs.Turn(state.rules.next_seat(state, skipped))
        return None
