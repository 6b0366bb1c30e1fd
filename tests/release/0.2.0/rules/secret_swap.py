from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

from bluffstopp import (
    Action,
    Card,
    Chance,
    Effect,
    Emit,
    Event,
    Face,
    Hand,
    Move,
    Moved,
    Phase,
    PrivateEvent,
    Remember,
    RuleHooks,
    SecretMoves,
    State,
    TurnStarted,
    Zone,
    hookimpl,
)


@attrs.frozen
class Swap(Action):
    card: Card


@attrs.frozen
class Swapped(PrivateEvent):
    gave: Card
    got: Card


@attrs.frozen
class Swappers:
    seats: frozenset[int] = frozenset()


@attrs.frozen
class SecretSwap(RuleHooks):
    """Once a game, on your turn, you may secretly swap a card with the top of the stock."""

    name: ClassVar[str] = "secret-swap"
    types: ClassVar[tuple[type, ...]] = (Swap, Swapped, Swappers)

    @hookimpl
    def extra_actions(self, state: State, seat: int) -> Iterator[Action]:
        swappers = state.memory(Swappers) or Swappers()
        if state.phase is Phase.TURN and state.stock and seat not in swappers.seats:
            yield from (Swap(seat, card) for card in state.hands[seat])

    @hookimpl
    def perform(self, state: State, action: Swap) -> Iterator[Effect]:
        swappers = state.memory(Swappers) or Swappers()
        yield Move(state.stock[:1], Zone.STOCK, Hand(action.seat))
        yield Move([action.card], Hand(action.seat), Zone.STOCK)
        yield Remember(Swappers(swappers.seats | {action.seat}))
        yield Emit(Swapped(action.seat, action.card, state.stock[0]))

    @hookimpl
    def track(self, event: Event, seat: int | None) -> Iterator[Moved | SecretMoves]:
        if isinstance(event, TurnStarted) and event.seat != seat:
            yield SecretMoves(Hand(event.seat), Zone.STOCK)
            yield SecretMoves(Zone.STOCK, Hand(event.seat))
        elif isinstance(event, Swapped):
            yield Moved(Zone.STOCK, Hand(event.seat), 1, Face.DOWN, (event.got,))
            yield Moved(Hand(event.seat), Zone.STOCK, 1, Face.DOWN, (event.gave,))

    @hookimpl
    def imagine(
        self, state: State, seat: int | None, events: Sequence[Event], chance: Chance
    ) -> Iterator[Effect]:
        own = {event.seat for event in events if isinstance(event, Swapped)}
        others = {other for other in state.still_in if other != seat and chance.below(2)}
        yield Remember(Swappers(frozenset(own | others)))

    @hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        match value:
            case Swap(_, card):
                en, sv = f"swap {card}", f"byt {card}"
            case Swapped(seat, gave, got):
                en = f"{names[seat]} secretly swapped {gave} for {got}."
                sv = f"{names[seat]} bytte i smyg {gave} mot {got}."
            case _:
                return None
        return sv if lang == "sv" else en
