from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar

import attrs

from bluffstopp import (
    ALL,
    Action,
    Card,
    Chance,
    Dealt,
    DrawCards,
    Effect,
    Eliminated,
    Emit,
    Event,
    Face,
    Hand,
    Move,
    Moved,
    Offence,
    OtherSeat,
    Penalize,
    PrivateEvent,
    PublicEvent,
    Remember,
    RuleHooks,
    SeatNumber,
    SecretMoves,
    State,
    TurnStarted,
    WentOut,
    Zone,
    hookimpl,
)


@attrs.frozen
class Sneak(Action):
    card: Card


@attrs.frozen
class Search(Action):
    suspect: OtherSeat


@attrs.frozen
class Sneaked(PrivateEvent):
    card: Card


@attrs.frozen
class Searched(PublicEvent):
    """`found` is the card in the sleeve, or `None` if it was empty."""

    shown_to: ClassVar[object] = ALL

    seat: int
    suspect: SeatNumber
    found: Card | None


@attrs.frozen
class GotAway(PublicEvent):
    seat: int


@attrs.frozen
class Sleeve:
    seat: int
    card: Card


@attrs.frozen
class Sleeves:
    full: frozenset[Sleeve] = frozenset()

    def card(self, seat: int) -> Card | None:
        return next((sleeve.card for sleeve in self.full if sleeve.seat == seat), None)

    def set(self, seat: int, card: Card | None) -> Remember:
        others = frozenset(sleeve for sleeve in self.full if sleeve.seat != seat)
        return Remember(Sleeves(others | {Sleeve(seat, card)} if card else others))


@attrs.frozen
class Sneaking(RuleHooks):
    """At any time you may sneak a card up your sleeve, and anybody may search you.

    A sleeve holds one card, and not your last. When your next turn starts, the card is gone for
    good. If it is found, you take it back and draw three; if not, the searcher draws three.
    """

    name: ClassVar[str] = "sneak"
    types: ClassVar[tuple[type, ...]] = (Sneak, Search, Sneaked, Searched, GotAway, Sleeves)
    reveals: ClassVar[tuple[type, ...]] = (Searched,)

    @hookimpl
    def anytime_actions(self, state: State, seat: int) -> Iterator[Action]:
        if len(state.hands[seat]) > 1 and not _sleeves(state).card(seat):
            yield from (Sneak(seat, card) for card in state.hands[seat])
        yield from (Search(seat, other) for other in state.still_in if other != seat)

    @hookimpl
    def perform(self, state: State, action: Sneak | Search) -> Iterator[Effect]:
        seat, sleeves = action.seat, _sleeves(state)
        if isinstance(action, Sneak):
            yield Move([action.card], Hand(seat), Zone.DISCARDS)
            yield sleeves.set(seat, action.card)
            yield Emit(Sneaked(seat, action.card))
            return
        found = sleeves.card(action.suspect)
        yield Emit(Searched(seat, action.suspect, found))
        if found:
            yield Move([found], Zone.DISCARDS, Hand(action.suspect))
            yield sleeves.set(action.suspect, None)
        yield Penalize(action.suspect if found else seat, Offence("sneak"), DrawCards(3))

    @hookimpl
    def react(self, state: State, event: Event) -> Iterator[Effect]:
        sleeves = _sleeves(state)
        if isinstance(event, TurnStarted | WentOut | Eliminated) and sleeves.card(event.seat):
            yield sleeves.set(event.seat, None)
            yield Emit(GotAway(event.seat))

    @hookimpl(wrapper=True)
    def visible_hand_size(
        self, state: State, seat: int, viewer: int | None
    ) -> Generator[None, int, int]:
        return (yield) + bool(viewer != seat and _sleeves(state).card(seat))

    @hookimpl
    def track(self, event: Event, seat: int | None) -> Iterator[Moved | SecretMoves]:
        # To the others, a card in a sleeve is still in the hand.
        match event:
            case Dealt(other) if other != seat:
                yield SecretMoves(Hand(other), Zone.DISCARDS)
            case Sneaked(own, card):
                yield Moved(Hand(own), Zone.DISCARDS, 1, Face.DOWN, (card,))
            case Searched(_, other, Card() as card):
                source = Zone.DISCARDS if other == seat else Hand(other)
                yield Moved(source, Hand(other), 1, Face.UP, (card,))
            case GotAway(other) if other != seat:
                yield Moved(Hand(other), Zone.DISCARDS, 1, Face.DOWN)

    @hookimpl
    def imagine(
        self, state: State, seat: int | None, events: Sequence[Event], chance: Chance
    ) -> Iterator[Effect]:
        full = []
        for event in reversed(events):
            match event:
                case Sneaked(own, card):
                    full.append(Sleeve(own, card))
                    break
                case GotAway(other) | Searched(suspect=other) if other == seat:
                    break
        for other, hand in enumerate(state.hands):
            if other != seat and len(hand) > 1 and chance.below(4) == 0:
                full.append(Sleeve(other, hand[chance.below(len(hand))]))
                yield Move([full[-1].card], Hand(other), Zone.DISCARDS)
        yield Remember(Sleeves(frozenset(full)))

    @hookimpl
    def describe(self, value: object, lang: str, names: Sequence[str]) -> str | None:
        match value:
            case Sneak(_, card):
                en, sv = f"sneak {card}", f"smussla {card}"
            case Search(_, suspect):
                en, sv = f"search {names[suspect]}", f"visitera {names[suspect]}"
            case Sneaked(seat, card):
                en = f"{names[seat]} sneaked {card} away."
                sv = f"{names[seat]} smusslade undan {card}."
            case Searched(seat, suspect, found):
                en = f"{names[seat]} searched {names[suspect]} and found {found or 'nothing'}."
                sv = f"{names[seat]} visiterade {names[suspect]} och hittade {found or 'inget'}."
            case GotAway(seat):
                en = f"{names[seat]} got away with sneaking a card."
                sv = f"{names[seat]} kom undan med att smussla ett kort."
            case _:
                return None
        return sv if lang == "sv" else en


def _sleeves(state: State) -> Sleeves:
    return state.memory(Sleeves) or Sleeves()
