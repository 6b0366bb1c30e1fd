from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Passers:
    seats: frozenset[bs.SeatNumber] = frozenset()


@attrs.frozen
class PassAndOut(bs.RuleHooks):
    """A player who passes gets no turn until the next free lead, but may still challenge."""

    name: ClassVar[str] = "pass-and-out"
    types: ClassVar[tuple[type, ...]] = (Passers,)
    conflicts: ClassVar = ("no-passing",)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Den som passar står över till nästa fria utspel, men får syna.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Passed):
            passers = state.memory(Passers) or Passers()
            yield bs.Remember(Passers(passers.seats | {event.seat}))
        elif isinstance(event, bs.TurnStarted) and event.to_beat is None:
            yield bs.Forget(Passers)

    @bs.hookimpl(trylast=True)  # It always answers, so a rule with an exception is asked first.
    def next_turn(self, state: bs.State) -> bs.Turn:
        passers = state.memory(Passers) or Passers()
        others = set(state.still_in) - {state.claimant}
        # Another rule may end a turn without a pass. It counts in `state.passes` all the same.
        waiting = others - passers.seats - {state.on_turn}
        seat = state.rules.next_seat(state, state.on_turn)
        if not waiting or state.passes >= len(others):
            return bs.Turn(seat if state.claimant is None else state.claimant, free_lead=True)
        while seat not in waiting:
            seat = state.rules.next_seat(state, seat)
        return bs.Turn(seat)

    @bs.hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        if not isinstance(value, Passers):
            return None
        who = ", ".join(names[seat] for seat in sorted(value.seats))
        return f"Står över: {who}." if lang == "sv" else f"Sitting out: {who}."
