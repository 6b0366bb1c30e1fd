from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class BurningTens(bs.RuleHooks):
    """A claimed ten that stands burns the pile, and its player gets a free lead."""

    name = "burning-tens"
    has_secrets = False
    swedish: ClassVar = {"summary": "En tia som står sig bränner spelhögen och ger fritt utspel."}

    @bs.hookimpl
    def turn_ending(self, state: bs.State, result: bs.TurnResult) -> Iterator[bs.Effect]:
        if _is_ten_that_stood(result):
            yield bs.Move(state.pile, bs.Zone.PILE, bs.Zone.DISCARDS, bs.Face.DOWN)

    @bs.hookimpl
    def next_turn(self, result: bs.TurnResult) -> bs.Turn | None:
        return bs.Turn(result.seat, free_lead=True) if _is_ten_that_stood(result) else None


def _is_ten_that_stood(result: bs.TurnResult) -> bool:
    return result.stood and result.claim is not None and result.claim.rank == bs.Rank.TEN
