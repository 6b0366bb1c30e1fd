from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class PickUp(bs.Action):
    pass


@attrs.frozen
class TakeThePile(bs.RuleHooks):
    """You may take the pile in place of your turn. The card to beat stays."""

    name: ClassVar[str] = "take-the-pile"
    types: ClassVar[tuple[type, ...]] = (PickUp,)
    conflicts: ClassVar = ("no-passing", "must-follow")
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du får ta upp spelhögen i stället för din tur. Kortet att slå står kvar.",
    }

    @bs.hookimpl
    def extra_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        if state.phase is bs.Phase.TURN and state.pile:
            yield PickUp(seat)

    @bs.hookimpl
    def perform(self, state: bs.State, action: PickUp) -> Iterator[bs.Effect]:
        yield bs.Move(state.pile, bs.Zone.PILE, bs.Hand(action.seat), bs.Face.DOWN)
        yield bs.EndTurn()

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, PickUp):
            return None
        return "ta upp spelhögen" if lang == "sv" else "take the pile"
