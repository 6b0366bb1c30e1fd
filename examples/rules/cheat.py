from collections.abc import Iterator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Add(bs.Action):
    card: bs.Card


@attrs.frozen
class Done(bs.Action):
    pass


@attrs.frozen
class Laid:
    """How many cards lie under the open claim, and whether the claimant has finished."""

    cards: int
    is_done: bool = False


@attrs.frozen
class Cheat(bs.RuleHooks):
    """Claims go by rank, one up each time, and up to four cards may lie under one claim.

    After the ace comes the two. For the game of Cheat, add `deal-all` and `free-opening`.
    """

    name: ClassVar[str] = "cheat"
    types: ClassVar[tuple[type, ...]] = (Add, Done, Laid)
    conflicts: ClassVar = ("several-cards", "rank-claims")
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Påstå nästa valör, med upp till fyra kort under påståendet.",
    }

    @bs.hookimpl
    def claims(self, state: bs.State) -> list[bs.Card] | None:
        if state.to_beat is None or state.to_beat.rank is None:
            return None
        rank = bs.Rank.TWO if state.to_beat.rank == bs.Rank.ACE else state.to_beat.rank + 1
        return [card for card in state.rules.deck() if card.rank == rank]

    @bs.hookimpl
    def meaning(self, card: bs.Card) -> bs.Rank | None:
        return card.rank

    @bs.hookimpl
    def open_cards(self, state: bs.State) -> int | None:
        return laid.cards if (laid := state.memory(Laid)) else None

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Played):
            yield bs.Remember(Laid(1, is_done=_seems_to_hold(state, event.seat) == 0))
        elif isinstance(event, bs.TurnStarted):
            yield bs.Forget(Laid)

    @bs.hookimpl
    def required_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        laid = state.memory(Laid)
        if laid and not laid.is_done and seat == state.on_turn:
            yield Done(seat)
            yield from (Add(seat, card) for card in state.hands[seat])

    @bs.hookimpl
    def perform(self, state: bs.State, action: Add | Done) -> Iterator[bs.Effect]:
        cards = state.rules.open_cards(state)
        if isinstance(action, Done):
            yield bs.Remember(Laid(cards, is_done=True))
        else:
            yield bs.Move([action.card], bs.Hand(action.seat), bs.Zone.PILE, bs.Face.DOWN)
            is_last = cards == 3 or _seems_to_hold(state, action.seat) == 1
            yield bs.Remember(Laid(cards + 1, is_done=is_last))

    @bs.hookimpl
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


def _seems_to_hold(state: bs.State, seat: int) -> int:
    """As a spectator sees it, since all can see who must choose."""
    return state.rules.visible_hand_size(state, seat, None)
