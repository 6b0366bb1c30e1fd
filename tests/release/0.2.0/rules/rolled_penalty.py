from collections.abc import Generator, Iterator
from typing import ClassVar

import attrs

from bluffstopp import (
    Challenged,
    Chance,
    DrawCards,
    Effect,
    Emit,
    Event,
    Forget,
    Offence,
    Penalty,
    PublicEvent,
    Remember,
    RuleHooks,
    State,
    TurnStarted,
    hookimpl,
)


@attrs.frozen
class Rolled(PublicEvent):
    """It is both the event that all hear of, and the rule's memory until the next turn."""

    cards: int


@attrs.frozen
class RolledPenalty(RuleHooks):
    """A die says how many cards the loser of a challenge draws, 3 to 6."""

    name: ClassVar[str] = "rolled-penalty"
    types: ClassVar[tuple[type, ...]] = (Rolled,)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, event: Event, chance: Chance) -> Iterator[Effect]:
        if isinstance(event, Challenged):
            roll = Rolled(3 + chance.below(4))
            yield Remember(roll)
            yield Emit(roll)
        elif isinstance(event, TurnStarted):
            yield Forget(Rolled)

    @hookimpl(wrapper=True)  # As a wrapper it has the last word, wherever it is listed.
    def penalty_for(
        self, state: State, offence: Offence
    ) -> Generator[None, Penalty | None, Penalty | None]:
        usual, roll = (yield), state.memory(Rolled)
        if roll and offence in (Offence.BLUFF, Offence.WRONG_CHALLENGE):
            return DrawCards(roll.cards)
        return usual

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Rolled):
            return None
        return (
            f"Tärningen visade {value.cards}." if lang == "sv" else f"The die showed {value.cards}."
        )
