from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

from bluffstopp import (
    Effect,
    Event,
    Forget,
    Passed,
    Remember,
    RuleHooks,
    SeatNumber,
    State,
    Turn,
    TurnStarted,
    hookimpl,
)


@attrs.frozen
class Passers:
    seats: frozenset[SeatNumber] = frozenset()


@attrs.frozen
class PassAndOut(RuleHooks):
    """Who passes gets no turn until the next free lead, but may still challenge."""

    name: ClassVar[str] = "pass-and-out"
    types: ClassVar[tuple[type, ...]] = (Passers,)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def react(self, state: State, event: Event) -> Iterator[Effect]:
        if isinstance(event, Passed):
            passers = state.memory(Passers) or Passers()
            yield Remember(Passers(passers.seats | {event.seat}))
        elif isinstance(event, TurnStarted) and event.to_beat is None:
            yield Forget(Passers)

    @hookimpl
    def next_turn(self, state: State) -> Turn:
        passers = state.memory(Passers) or Passers()
        waiting = set(state.still_in) - passers.seats - {state.claimant}
        seat = state.rules.next_seat(state, state.on_turn)
        if not waiting:
            return Turn(seat if state.claimant is None else state.claimant, free_lead=True)
        while seat not in waiting:
            seat = state.rules.next_seat(state, seat)
        return Turn(seat)

    @hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        if not isinstance(value, Passers):
            return None
        who = ", ".join(names[seat] for seat in sorted(value.seats))
        return f"Står över: {who}." if lang == "sv" else f"Sitting out: {who}."
