from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar

import attrs

from bluffstopp import (
    Action,
    Challenged,
    DrawCards,
    Effect,
    Event,
    Forget,
    Offence,
    Penalty,
    Remember,
    RuleHooks,
    SeatNumber,
    State,
    TurnStarted,
    between,
    hookimpl,
)


@attrs.frozen
class SetPenalty(Action):
    cards: int = attrs.field(validator=between(3, 6))


@attrs.frozen
class Sentence:
    """The penalty for the last challenge. `cards` is `None` until the `winner` has set it."""

    winner: SeatNumber
    loser: SeatNumber
    cards: int | None = None


@attrs.frozen
class WinnerSetsPenalty(RuleHooks):
    """The winner of a challenge says how many cards the loser draws, 3 to 6."""

    name: ClassVar[str] = "winner-sets-penalty"
    types: ClassVar[tuple[type, ...]] = (SetPenalty, Sentence)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, event: Event) -> Iterator[Effect]:
        if isinstance(event, Challenged):
            seats = (event.seat, event.claimant) if event.bluff else (event.claimant, event.seat)
            yield Remember(Sentence(*seats))
        elif isinstance(event, TurnStarted):
            yield Forget(Sentence)

    @hookimpl
    def required_actions(self, state: State, seat: int) -> Iterator[Action]:
        due = state.memory(Sentence)
        if due and due.winner == seat and due.cards is None and due.loser in state.still_in:
            yield from (SetPenalty(seat, cards) for cards in range(3, 7))

    @hookimpl
    def perform(self, state: State, action: SetPenalty) -> Iterator[Effect]:
        if due := state.memory(Sentence):
            yield Remember(attrs.evolve(due, cards=action.cards))

    @hookimpl(wrapper=True)  # As a wrapper it has the last word, wherever it is listed.
    def penalty_for(
        self, state: State, offence: Offence
    ) -> Generator[None, Penalty | None, Penalty | None]:
        usual, due = (yield), state.memory(Sentence)
        if due and due.cards and offence in (Offence.BLUFF, Offence.WRONG_CHALLENGE):
            return DrawCards(due.cards)
        return usual

    @hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        match value:
            case SetPenalty(_, cards):
                en, sv = f"penalty {cards}", f"straff {cards}"
            case Sentence(winner, loser):
                en = f"{names[winner]} won the right to set the penalty for {names[loser]}."
                sv = f"{names[winner]} bestämmer straffet för {names[loser]}."
            case _:
                return None
        return sv if lang == "sv" else en
