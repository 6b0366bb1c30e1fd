from collections.abc import Iterator
from typing import ClassVar

import attrs

from bluffstopp import (
    Action,
    Card,
    Effect,
    Event,
    Face,
    Forget,
    Hand,
    Move,
    Played,
    Rank,
    Remember,
    RuleHooks,
    State,
    TurnStarted,
    Zone,
    hookimpl,
)


@attrs.frozen
class Add(Action):
    card: Card


@attrs.frozen
class Done(Action):
    pass


@attrs.frozen
class Laid:
    """How many cards lie under the open claim, and whether the claimant has finished."""

    cards: int
    is_done: bool = False


@attrs.frozen
class Cheat(RuleHooks):
    """Claims go by rank, one up each time, and up to four cards may lie under one claim.

    After the ace comes the two. For the game of Cheat, deal the whole deck: with four players,
    add `hand-size:cards=13` and `free-opening`.
    """

    name: ClassVar[str] = "cheat"
    types: ClassVar[tuple[type, ...]] = (Add, Done, Laid)
    has_secrets: ClassVar[bool] = False

    @hookimpl
    def claims(self, state: State) -> list[Card] | None:
        if state.to_beat is None or state.to_beat.rank is None:
            return None
        rank = Rank.TWO if state.to_beat.rank == Rank.ACE else state.to_beat.rank + 1
        return [card for card in state.rules.deck() if card.rank == rank]

    @hookimpl
    def is_truthful(self, card: Card, claim: Card) -> bool:
        return card.rank == claim.rank

    @hookimpl
    def open_cards(self, state: State) -> int | None:
        return laid.cards if (laid := state.memory(Laid)) else None

    @hookimpl
    def react(self, state: State, event: Event) -> Iterator[Effect]:
        if isinstance(event, Played):
            yield Remember(Laid(1, is_done=_seems_to_hold(state, event.seat) == 0))
        elif isinstance(event, TurnStarted):
            yield Forget(Laid)

    @hookimpl
    def required_actions(self, state: State, seat: int) -> Iterator[Action]:
        laid = state.memory(Laid)
        if laid and not laid.is_done and seat == state.on_turn:
            yield Done(seat)
            yield from (Add(seat, card) for card in state.hands[seat])

    @hookimpl
    def perform(self, state: State, action: Add | Done) -> Iterator[Effect]:
        cards = state.rules.open_cards(state)
        if isinstance(action, Done):
            yield Remember(Laid(cards, is_done=True))
        else:
            yield Move([action.card], Hand(action.seat), Zone.PILE, Face.DOWN)
            is_last = cards == 3 or _seems_to_hold(state, action.seat) == 1
            yield Remember(Laid(cards + 1, is_done=is_last))

    @hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        match value:
            case Add(_, card):
                en, sv = f"add {card}", f"fyll på {card}"
            case Done():
                en, sv = "done", "klar"
            case Laid(cards):
                en, sv = f"Cards under the claim: {cards}.", f"Kort i läggningen: {cards}."
            case _:
                return None
        return sv if lang == "sv" else en


def _seems_to_hold(state: State, seat: int) -> int:
    """As a spectator sees it, since all can see who must choose."""
    return state.rules.visible_hand_size(state, seat, None)
