from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class SetPenalty(bs.Action):
    cards: int = attrs.field(validator=bs.between(3, 6))


@attrs.frozen
class Sentence:
    """The penalty for the last challenge. `cards` is `None` until the `winner` has set it."""

    winner: bs.SeatNumber
    loser: bs.SeatNumber
    cards: int | None = None


@attrs.frozen
class WinnerSetsPenalty(bs.RuleHooks):
    """The winner of a challenge says how many cards the loser draws, 3 to 6."""

    name: ClassVar[str] = "winner-sets-penalty"
    types: ClassVar[tuple[type, ...]] = (SetPenalty, Sentence)
    conflicts: ClassVar = ("rolled-penalty", "three-card-penalty", "penalty-counts")
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Syningens vinnare bestämmer hur många kort förloraren drar, 3 till 6.",
    }

    @bs.hookimpl
    def react(self, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Challenged):
            seats = (event.seat, event.claimant) if event.bluff else (event.claimant, event.seat)
            yield bs.Remember(Sentence(*seats))
        elif isinstance(event, bs.TurnStarted):
            yield bs.Forget(Sentence)

    @bs.hookimpl
    def required_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        if (due := _awaited(state)) and due.winner == seat:
            yield from (SetPenalty(seat, cards) for cards in range(3, 7))

    @bs.hookimpl
    def perform(self, state: bs.State, action: SetPenalty) -> Iterator[bs.Effect]:
        if due := state.memory(Sentence):
            yield bs.Remember(attrs.evolve(due, cards=action.cards))

    @bs.hookimpl(wrapper=True)  # A wrapper overrules plain hooks, wherever it is listed.
    def penalty_for(
        self, state: bs.State, seat: int, offence: bs.Offence
    ) -> Generator[None, bs.Penalty | None, bs.Penalty | None]:
        usual, due = (yield), state.memory(Sentence)
        if due and due.cards and offence in (bs.Offence.BLUFF, bs.Offence.WRONG_CHALLENGE):
            return bs.DrawCards(due.cards)
        if (due := _awaited(state)) and seat != due.loser and isinstance(usual, bs.DrawCards):
            # Another rule's penalty in mid-choice must leave the loser three cards to draw.
            spare = max(len(state.stock) + len(state.pile) - 3, 0)
            return bs.DrawCards(min(usual.count, spare))
        return usual

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        match value:
            case SetPenalty(_, cards):
                en, sv = f"penalty {cards}", f"straff {cards}"
            case Sentence(winner, loser) if winner == reader:
                en = f"You won the right to set the penalty for {names[loser]}."
                sv = f"Du bestämmer straffet för {names[loser]}."
            case Sentence(winner, loser) if loser == reader:
                en = f"{names[winner]} won the right to set your penalty."
                sv = f"{names[winner]} bestämmer ditt straff."
            case Sentence(winner, loser):
                en = f"{names[winner]} won the right to set the penalty for {names[loser]}."
                sv = f"{names[winner]} bestämmer straffet för {names[loser]}."
            case _:
                return None
        return sv if lang == "sv" else en


def _awaited(state: bs.State) -> Sentence | None:
    """The sentence that is still to be set, unless its winner or loser has left the game."""
    due = state.memory(Sentence)
    if due and due.cards is None and {due.winner, due.loser} <= set(state.still_in):
        return due
    return None
