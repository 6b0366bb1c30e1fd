from collections.abc import Generator, Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Rolled(bs.PublicEvent):
    """It is both the event that all hear of, and the rule's memory until the next turn."""

    cards: int


@attrs.frozen
class RolledPenalty(bs.RuleHooks):
    """A die says how many cards the loser of a challenge draws, 3 to 6."""

    name: ClassVar[str] = "rolled-penalty"
    types: ClassVar[tuple[type, ...]] = (Rolled,)
    conflicts: ClassVar = ("winner-sets-penalty", "three-card-penalty", "penalty-counts")
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "En tärning avgör hur många kort syningens förlorare drar, 3 till 6.",
    }

    @bs.hookimpl
    def react(self, event: bs.Event, chance: bs.Chance) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Challenged):
            roll = Rolled(3 + chance.below(4))
            yield bs.Remember(roll)
            yield bs.Emit(roll)
        elif isinstance(event, bs.TurnStarted):
            yield bs.Forget(Rolled)

    @bs.hookimpl(wrapper=True)  # A wrapper overrules plain hooks, wherever it is listed.
    def penalty_for(
        self, state: bs.State, offence: bs.Offence
    ) -> Generator[None, bs.Penalty | None, bs.Penalty | None]:
        usual, roll = (yield), state.memory(Rolled)
        if roll and offence in (bs.Offence.BLUFF, bs.Offence.WRONG_CHALLENGE):
            return bs.DrawCards(roll.cards)
        return usual

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, Rolled):
            return None
        return (
            f"Tärningen visade {value.cards}." if lang == "sv" else f"The die showed {value.cards}."
        )
