from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class SayLastCard(bs.Action):
    pass


@attrs.frozen
class Catch(bs.Action):
    suspect: bs.OtherSeat


@attrs.frozen
class Silent:
    """`seat` has laid its last card but one, and has said nothing yet."""

    seat: bs.SeatNumber


@attrs.frozen
class SaidLastCard(bs.PublicEvent):
    seat: int


@attrs.frozen
class Caught(bs.PublicEvent):
    seat: int
    suspect: bs.SeatNumber


@attrs.frozen
class LastCard(bs.RuleHooks):
    """Say "last card" as you lay your last but one, or anybody may catch you and you draw two.

    You are safe once the next turn is played or passed.
    """

    name: ClassVar[str] = "last-card"
    types: ClassVar[tuple[type, ...]] = (SayLastCard, Catch, Silent, SaidLastCard, Caught)
    has_secrets: ClassVar[bool] = False

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Played | bs.Passed):
            yield bs.Forget(Silent)
        if isinstance(event, bs.Played) and _seems_to_hold(state, event.seat) == 1:
            yield bs.Remember(Silent(event.seat))
        elif (silent := state.memory(Silent)) and _seems_to_hold(state, silent.seat) != 1:
            yield bs.Forget(Silent)

    @bs.hookimpl
    def anytime_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        if silent := state.memory(Silent):
            yield SayLastCard(seat) if seat == silent.seat else Catch(seat, silent.seat)

    @bs.hookimpl
    def perform(self, action: SayLastCard | Catch) -> Iterator[bs.Effect]:
        yield bs.Forget(Silent)
        if isinstance(action, Catch):
            yield bs.Emit(Caught(action.seat, action.suspect))
            yield bs.Penalize(action.suspect, bs.Offence("last-card"), bs.DrawCards(2))
        else:
            yield bs.Emit(SaidLastCard(action.seat))

    @bs.hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        match value:
            case SayLastCard():
                en, sv = "last card", "sista kortet"
            case Catch(_, suspect):
                en, sv = f"catch {names[suspect]}", f"fånga {names[suspect]}"
            case Silent(seat):
                en = f"{names[seat]} did not say “last card” yet."
                sv = f"{names[seat]} har inte sagt ”sista kortet” än."
            case SaidLastCard(seat):
                en, sv = f"{names[seat]} said: Last card!", f"{names[seat]} sa: Sista kortet!"
            case Caught(seat, suspect):
                en = f"{names[seat]} caught {names[suspect]} not saying “last card”."
                sv = f"{names[seat]} kom på {names[suspect]} med att inte säga ”sista kortet”."
            case _:
                return None
        return sv if lang == "sv" else en


def _seems_to_hold(state: bs.State, seat: int) -> int:
    """As a spectator sees it. The true size would betray a card that was dropped in secret."""
    return state.rules.visible_hand_size(state, seat, None)
