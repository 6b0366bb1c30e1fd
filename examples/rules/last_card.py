from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs
from bluffstopp.variants import Added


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

    You cannot be caught until your play is complete. You are safe once the next turn is played,
    passed or otherwise spent.
    """

    name: ClassVar[str] = "last-card"
    types: ClassVar[tuple[type, ...]] = (SayLastCard, Catch, Silent, SaidLastCard, Caught)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Säg ”sista kortet” när du har ett kvar, annars kan du få dra två.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Played | bs.Passed):
            yield bs.Forget(Silent)
        match event:  # A play may have several cards: `several-cards` and `cheat` add to it.
            case bs.Played(seat) | Added(seat) | bs.Moved(bs.Hand(seat), bs.Zone.PILE):
                if _seems_to_hold(state, seat) == 1:
                    yield bs.Remember(Silent(seat))
                    return
        if (silent := state.memory(Silent)) and _seems_to_hold(state, silent.seat) != 1:
            yield bs.Forget(Silent)

    @bs.hookimpl
    def turn_ending(self, state: bs.State) -> Iterator[bs.Effect]:
        if state.passes:  # Another rule may have ended the turn with no `Passed` event.
            yield bs.Forget(Silent)

    @bs.hookimpl
    def anytime_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        if not (silent := state.memory(Silent)):
            return
        is_choosing = state.interrupted is bs.Phase.WINDOW and silent.seat in state.to_act
        if seat == silent.seat:
            yield SayLastCard(seat)
        elif not is_choosing:  # Such as whether to add another card.
            yield Catch(seat, silent.seat)

    @bs.hookimpl
    def perform(self, action: SayLastCard | Catch) -> Iterator[bs.Effect]:
        yield bs.Forget(Silent)
        if isinstance(action, Catch):
            yield bs.Emit(Caught(action.seat, action.suspect))
            yield bs.Penalize(action.suspect, bs.Offence("last-card"), bs.DrawCards(2))
        else:
            yield bs.Emit(SaidLastCard(action.seat))

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        def who(seat: int) -> str:
            return names[seat] if seat != reader else "Du" if lang == "sv" else "You"

        def whom(seat: int) -> str:
            return names[seat] if seat != reader else "dig" if lang == "sv" else "you"

        match value:
            case SayLastCard():
                en, sv = "last card", "sista kortet"
            case Catch(_, suspect):
                en, sv = f"catch {names[suspect]}", f"fånga {names[suspect]}"
            case Silent(seat):
                en = f"{who(seat)} {'have' if seat == reader else 'has'} not said “last card” yet."
                sv = f"{who(seat)} har inte sagt ”sista kortet” än."
            case SaidLastCard(seat):
                en, sv = f"{who(seat)} said: Last card!", f"{who(seat)} sa: Sista kortet!"
            case Caught(seat, suspect):
                en = f"{who(seat)} caught {whom(suspect)} not saying “last card”."
                sv = f"{who(seat)} kom på {whom(suspect)} med att inte säga ”sista kortet”."
            case _:
                return None
        return sv if lang == "sv" else en


def _seems_to_hold(state: bs.State, seat: int) -> int:
    """As a spectator sees it. The true size would betray a card that was dropped in secret."""
    return state.rules.visible_hand_size(state, seat, None)
