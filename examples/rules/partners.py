from collections.abc import Generator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Partner:
    """A note that tells a seat who its partner is."""

    seat: bs.SeatNumber


@attrs.frozen
class Partners(bs.RuleHooks):
    """With four or more in even numbers, those who sit opposite each other win together."""

    name: ClassVar[str] = "partners"
    types: ClassVar[tuple[type, ...]] = (Partner,)
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Med jämnt antal, fyra eller fler, vinner de som sitter mittemot ihop.",
    }

    @bs.hookimpl(wrapper=True)
    def outcome(self, state: bs.State) -> Generator[None, bs.Outcome, bs.Outcome]:
        usual = yield
        if partner := _partner_of(state, usual.winner):
            return bs.Outcome(usual.winner, usual.places, co_winners=(partner.seat,))
        return usual

    @bs.hookimpl
    def note(self, state: bs.State, seat: int | None) -> Partner | None:
        return _partner_of(state, seat)

    @bs.hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        if not isinstance(value, Partner):
            return None
        name = names[value.seat]
        return f"Din partner är {name}." if lang == "sv" else f"Your partner is {name}."


def _partner_of(state: bs.State, seat: int | None) -> Partner | None:
    if seat is None or state.players < 4 or state.players % 2:
        return None
    return Partner((seat + state.players // 2) % state.players)
