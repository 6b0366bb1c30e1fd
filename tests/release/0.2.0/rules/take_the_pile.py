from collections.abc import Iterator
from typing import ClassVar

import attrs

from bluffstopp import (
    Action,
    Effect,
    EndTurn,
    Face,
    Hand,
    Move,
    Phase,
    RuleHooks,
    State,
    Zone,
    hookimpl,
)


@attrs.frozen
class PickUp(Action):
    pass


@attrs.frozen
class TakeThePile(RuleHooks):
    """You may take the pile in place of your turn. The card to beat stays."""

    name: ClassVar[str] = "take-the-pile"
    types: ClassVar[tuple[type, ...]] = (PickUp,)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def extra_actions(self, state: State, seat: int) -> Iterator[Action]:
        if state.phase is Phase.TURN and state.pile:
            yield PickUp(seat)

    @hookimpl
    def perform(self, state: State, action: PickUp) -> Iterator[Effect]:
        yield Move(state.pile, Zone.PILE, Hand(action.seat), Face.DOWN)
        yield EndTurn()

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, PickUp):
            return None
        return "ta upp spelhögen" if lang == "sv" else "take the pile"
