from typing import ClassVar, final

import attrs

from bluffstopp import Action, Effect, Eliminate, RuleHooks, hookimpl


@final
@attrs.frozen
class Resign(Action):
    """Give up, and leave the game.

    [`Resignation`][bluffstopp.variants.Resignation] offers it to every seat that is still in, even
    when that seat is not to act.
    """


@attrs.frozen
class Resignation(RuleHooks):
    """Anybody still in may resign at any moment, and is then eliminated.

    Its name is `resign`, and it adds the action [`Resign`][bluffstopp.variants.Resign]. The
    player's cards leave play unseen, an open play of theirs stands, and the last one left wins.

    Examples:
        >>> from bluffstopp import apply, load_rules, new_game
        >>> from bluffstopp.variants import Resign
        >>> state = new_game(2, rules=load_rules("resign"), seed=1)
        >>> state = apply(state, Resign(1))  # It is seat 0's turn.
        >>> state.eliminated, state.outcome.winner
        ((1,), 0)
    """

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
