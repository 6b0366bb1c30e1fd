from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Strikes:
    """The loser of each challenge so far."""

    seats: tuple[bs.SeatNumber, ...] = ()


@attrs.frozen
class ThreeStrikes(bs.RuleHooks):
    """A player who loses a third challenge is out of the game. The last one left wins."""

    name: ClassVar[str] = "three-strikes"
    types: ClassVar[tuple[type, ...]] = (Strikes,)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Den som förlorar sin tredje syning åker ut. Den sista kvar vinner.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Challenged):
            loser = event.claimant if event.bluff else event.seat
            strikes = (*(state.memory(Strikes) or Strikes()).seats, loser)
            yield bs.Remember(Strikes(strikes))
            if strikes.count(loser) == 3:
                yield bs.Eliminate(loser)

    @bs.hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        if not isinstance(value, Strikes):
            return None
        tally = ", ".join(
            f"{names[s]} {'X' * value.seats.count(s)}" for s in sorted({*value.seats})
        )
        return f"Förlorade syningar: {tally}." if lang == "sv" else f"Lost challenges: {tally}."
