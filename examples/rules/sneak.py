from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Sneak(bs.Action):
    card: bs.Card


@attrs.frozen
class Search(bs.Action):
    suspect: bs.OtherSeat


@attrs.frozen
class Sneaked(bs.PrivateEvent):
    card: bs.Card


@attrs.frozen
class Searched(bs.PublicEvent):
    """`found` is the card in the sleeve, or `None` if it was empty."""

    shown_to: ClassVar[object] = bs.ALL

    seat: int
    suspect: bs.SeatNumber
    found: bs.Card | None


@attrs.frozen
class GotAway(bs.PublicEvent):
    seat: int


@attrs.frozen
class Sleeve:
    seat: int
    card: bs.Card


@attrs.frozen
class Sleeves:
    full: frozenset[Sleeve] = frozenset()

    def card(self, seat: int) -> bs.Card | None:
        return next((sleeve.card for sleeve in self.full if sleeve.seat == seat), None)

    def set(self, seat: int, card: bs.Card | None) -> bs.Remember:
        others = frozenset(sleeve for sleeve in self.full if sleeve.seat != seat)
        return bs.Remember(Sleeves(others | {Sleeve(seat, card)} if card else others))


@attrs.frozen
class Sneaking(bs.RuleHooks):
    """At any time you may sneak a card up your sleeve, and anybody may search you.

    A sleeve holds one card, and not your last. When your next turn starts, the card is gone for
    good. If it is found, you take it back and draw three; if not, the searcher draws three.
    """

    name: ClassVar[str] = "sneak"
    types: ClassVar[tuple[type, ...]] = (Sneak, Search, Sneaked, Searched, GotAway, Sleeves)
    reveals: ClassVar[tuple[type, ...]] = (Searched,)
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du får när som helst smussla undan ett kort, och alla får visitera dig.",
    }

    @bs.hookimpl
    def anytime_actions(self, state: bs.State, seat: int) -> Iterator[bs.Action]:
        if len(state.hands[seat]) > 1 and not _sleeves(state).card(seat):
            yield from (Sneak(seat, card) for card in state.hands[seat])
        yield from (Search(seat, other) for other in state.still_in if other != seat)

    @bs.hookimpl
    def perform(self, state: bs.State, action: Sneak | Search) -> Iterator[bs.Effect]:
        seat, sleeves = action.seat, _sleeves(state)
        if isinstance(action, Sneak):
            yield bs.Move([action.card], bs.Hand(seat), bs.Zone.DISCARDS)
            yield sleeves.set(seat, action.card)
            yield bs.Emit(Sneaked(seat, action.card))
            return
        found = sleeves.card(action.suspect)
        yield bs.Emit(Searched(seat, action.suspect, found))
        if found:
            yield bs.Move([found], bs.Zone.DISCARDS, bs.Hand(action.suspect))
            yield sleeves.set(action.suspect, None)
        yield bs.Penalize(action.suspect if found else seat, bs.Offence("sneak"), bs.DrawCards(3))

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        sleeves = _sleeves(state)
        if isinstance(event, bs.TurnStarted | bs.WentOut | bs.Eliminated) and sleeves.card(
            event.seat
        ):
            yield sleeves.set(event.seat, None)
            yield bs.Emit(GotAway(event.seat))

    @bs.hookimpl(wrapper=True)
    def visible_hand_size(
        self, state: bs.State, seat: int, viewer: int | None
    ) -> Generator[None, int, int]:
        return (yield) + bool(viewer != seat and _sleeves(state).card(seat))

    @bs.hookimpl
    def track(self, event: bs.Event, seat: int | None) -> Iterator[bs.Moved | bs.SecretMoves]:
        # To the others, a card in a sleeve is still in the hand.
        match event:
            case bs.Dealt(other) if other != seat:
                yield bs.SecretMoves(bs.Hand(other), bs.Zone.DISCARDS)
            case Sneaked(own, card):
                yield bs.Moved(bs.Hand(own), bs.Zone.DISCARDS, 1, bs.Face.DOWN, (card,))
            case Searched(_, other, bs.Card() as card):
                source = bs.Zone.DISCARDS if other == seat else bs.Hand(other)
                yield bs.Moved(source, bs.Hand(other), 1, bs.Face.UP, (card,))
            case GotAway(other) if other != seat:
                yield bs.Moved(bs.Hand(other), bs.Zone.DISCARDS, 1, bs.Face.DOWN)

    @bs.hookimpl
    def imagine(
        self, state: bs.State, seat: int | None, events: Sequence[bs.Event], chance: bs.Chance
    ) -> Iterator[bs.Effect]:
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
                yield bs.Move([full[-1].card], bs.Hand(other), bs.Zone.DISCARDS)
        yield bs.Remember(Sleeves(frozenset(full)))

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        def who(seat: int) -> str:
            return names[seat] if seat != reader else "Du" if lang == "sv" else "You"

        def whom(seat: int) -> str:
            return names[seat] if seat != reader else "dig" if lang == "sv" else "you"

        match value:
            case Sneak(_, card):
                en, sv = f"sneak {card}", f"smussla {card}"
            case Search(_, suspect):
                en, sv = f"search {names[suspect]}", f"visitera {names[suspect]}"
            case Sneaked(seat, card):
                en = f"{who(seat)} sneaked {card} away."
                sv = f"{who(seat)} smusslade undan {card}."
            case Searched(seat, suspect, found):
                en = f"{who(seat)} searched {whom(suspect)} and found {found or 'nothing'}."
                sv = f"{who(seat)} visiterade {whom(suspect)} och hittade {found or 'inget'}."
            case GotAway(seat):
                en = f"{who(seat)} got away with sneaking a card."
                sv = f"{who(seat)} kom undan med att smussla ett kort."
            case _:
                return None
        return sv if lang == "sv" else en


def _sleeves(state: bs.State) -> Sleeves:
    return state.memory(Sleeves) or Sleeves()
