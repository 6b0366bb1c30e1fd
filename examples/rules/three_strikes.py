from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Strikes:
    """The loser of each challenge so far."""

    seats: tuple[bs.SeatNumber, ...] = ()


@attrs.frozen
class StruckOut(bs.PublicEvent):
    seat: bs.SeatNumber


@attrs.frozen
class ThreeStrikes(bs.RuleHooks):
    """A player who loses a third challenge is out of the game. The last one left wins."""

    name: ClassVar[str] = "three-strikes"
    types: ClassVar[tuple[type, ...]] = (Strikes, StruckOut)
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
                yield bs.Emit(StruckOut(loser))
                yield bs.Eliminate(loser)

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        if isinstance(value, StruckOut):
            who = names[value.seat] if value.seat != reader else "Du" if lang == "sv" else "You"
            en, sv = "lost a third challenge", "förlorade en tredje syning"
            return f"{who} {sv if lang == 'sv' else en}."
        if not isinstance(value, Strikes):
            return None
        tally = ", ".join(
            f"{names[s]} {'X' * value.seats.count(s)}" for s in sorted({*value.seats})
        )
        return f"Förlorade syningar: {tally}." if lang == "sv" else f"Lost challenges: {tally}."
