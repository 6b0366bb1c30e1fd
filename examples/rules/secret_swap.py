from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Swap(bs.Action):
    card: bs.Card


@attrs.frozen
class Swapped(bs.PrivateEvent):
    gave: bs.Card
    got: bs.Card


@attrs.frozen
class Swappers:
    seats: frozenset[int] = frozenset()


@attrs.frozen
class SecretSwap(bs.RuleHooks):
    """Once a deal, on your turn, you may secretly swap a card with the top of the stock."""

    name: ClassVar[str] = "secret-swap"
    types: ClassVar[tuple[type, ...]] = (Swap, Swapped, Swappers)
    conflicts: ClassVar = ("deal-all",)
    swedish: ClassVar[dict[str, str]] = {
        "summary": "En gång per giv får du i smyg byta ett kort mot högens översta.",
    }

    @bs.hookimpl
    def extra_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        swappers = state.memory(Swappers) or Swappers()
        if state.phase is bs.Phase.TURN and state.stock and seat not in swappers.seats:
            yield from (Swap(seat, card) for card in state.hands[seat])

    @bs.hookimpl
    def perform(self, state: bs.State, action: Swap) -> Iterator[bs.Effect]:
        swappers = state.memory(Swappers) or Swappers()
        yield bs.Move(state.stock[:1], bs.Zone.STOCK, bs.Hand(action.seat))
        yield bs.Move([action.card], bs.Hand(action.seat), bs.Zone.STOCK)
        yield bs.Remember(Swappers(swappers.seats | {action.seat}))
        yield bs.Emit(Swapped(action.seat, action.card, state.stock[0]))

    @bs.hookimpl
    def track(self, event: bs.Event, seat: int | None) -> Iterator[bs.Moved | bs.SecretMoves]:
        if isinstance(event, bs.TurnStarted) and event.seat != seat:
            yield bs.SecretMoves(bs.Hand(event.seat), bs.Zone.STOCK)
            yield bs.SecretMoves(bs.Zone.STOCK, bs.Hand(event.seat))
        elif isinstance(event, Swapped):
            yield bs.Moved(bs.Zone.STOCK, bs.Hand(event.seat), 1, bs.Face.DOWN, (event.got,))
            yield bs.Moved(bs.Hand(event.seat), bs.Zone.STOCK, 1, bs.Face.DOWN, (event.gave,))

    @bs.hookimpl
    def imagine(
        self, state: bs.State, seat: int | None, events: Sequence[bs.Event], chance: bs.Chance
    ) -> Iterator[bs.Effect]:
        own = {event.seat for event in events if isinstance(event, Swapped)}
        others = {other for other in state.still_in if other != seat and chance.below(2)}
        yield bs.Remember(Swappers(frozenset(own | others)))

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        match value:
            case Swap(_, card):
                en, sv = f"swap {card}", f"byt {card}"
            case Swapped(seat, gave, got):
                who = names[seat] if seat != reader else "Du" if lang == "sv" else "You"
                en = f"{who} secretly swapped {gave} for {got}."
                sv = f"{who} bytte i smyg {gave} mot {got}."
            case _:
                return None
        return sv if lang == "sv" else en
