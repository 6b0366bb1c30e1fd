from typing import ClassVar, final

import attrs

from bluffstopp import Action, Effect, Eliminate, RuleHooks, hookimpl


@final
@attrs.frozen
class Resign(Action):
    """Give up, and leave the game."""


@attrs.frozen
class Resignation(RuleHooks):
    """Anybody still in may resign at any moment, and is then eliminated."""

    name: ClassVar[str] = "resign"
    types: ClassVar[tuple[type, ...]] = (Resign,)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Den som är kvar får när som helst ge upp, och lämnar då spelet.",
    }

    @hookimpl
    def anytime_actions(self, seat: int) -> list[Action]:
        return [Resign(seat)]

    @hookimpl
    def perform(self, action: Resign) -> list[Effect]:
        return [Eliminate(action.seat)]

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Resign):
            return None
        return "ge upp" if lang == "sv" else "resign"
