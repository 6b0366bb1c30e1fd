from typing import ClassVar, final

import attrs

import bluffstopp as bs


@final
@attrs.frozen
class Resign(bs.Action):
    """Give up, and leave the game.

    [`Resignation`][bluffstopp.variants.Resignation] offers it to every seat that is still in, even
    when that seat is not to act.
    """


@attrs.frozen
class Resignation(bs.RuleHooks):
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

    @bs.hookimpl
    def anytime_actions(self, seat: int) -> list[bs.Action]:
        return [Resign(seat)]

    @bs.hookimpl
    def perform(self, action: Resign) -> list[bs.Effect]:
        return [bs.Eliminate(action.seat)]

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Resign):
            return None
        return "ge upp" if lang == "sv" else "resign"
