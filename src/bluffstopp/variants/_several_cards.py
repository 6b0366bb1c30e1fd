from collections.abc import Iterator, Sequence
from typing import ClassVar, final

import attrs

import bluffstopp as bs

from ._words import subject


@final
@attrs.frozen
class Add(bs.Action):
    """Lay one more card under your claim, in [`SeveralCards`][bluffstopp.variants.SeveralCards].

    Attributes:
        card: The card of your hand to lay face down.
    """

    card: bs.Card


@final
@attrs.frozen
class Done(bs.Action):
    """Lay no more cards under your claim, so that the others can answer it."""


@final
@attrs.frozen
class Added(bs.Event):
    """A seat laid one more card under its claim.

    Attributes:
        seat: Who laid it.
        card: The card. It is `None` for everybody but that seat.

    Examples:
        >>> import bluffstopp.variants
        >>> bluffstopp.variants.Added(0, bluffstopp.JOKER).seen_by(1)
        Added(seat=0, card=None)
    """

    seat: bs.SeatNumber
    card: bs.Card | None = None

    def seen_by(self, seat: int | None) -> "Added":
        """Return the event in full for the seat that laid the card, and without it for others."""
        return self if seat == self.seat else Added(self.seat)


@final
@attrs.frozen
class ClaimedSeveral(bs.PublicEvent):
    """A play of more than one card is complete.

    Attributes:
        seat: Who played.
        claim: What each of the cards is said to be.
        count: How many cards lie under the claim.
    """

    seat: bs.SeatNumber
    claim: bs.Card
    count: int


@final
@attrs.frozen
class ClaimedOne(bs.PublicEvent):
    """A play is complete, and has only one card.

    Attributes:
        seat: Who played.
        claim: What the card is said to be.
    """

    seat: bs.SeatNumber
    claim: bs.Card


@attrs.frozen
class Laid:
    """The rule's memory: how many cards lie under the claim, and whether no more will come."""

    count: int = attrs.field(validator=bs.between(1))
    is_complete: bool


@attrs.frozen
class SeveralCards(bs.RuleHooks):
    """Several cards may lie under one claim. One false card among them makes it a bluff.

    Its name is `several-cards`, and it is meant for use with `rank-claims` or `decks`. After a
    play, its player chooses [`Add`][bluffstopp.variants.Add] or [`Done`][bluffstopp.variants.Done]
    until done, at the most, or out of cards. A challenge shows all the cards.

    Attributes:
        most: The most cards under one claim, 2 to 8.

    Examples:
        >>> from bluffstopp import Card, Play, apply, load_rules, view_for
        >>> from bluffstopp.testing import position
        >>> from bluffstopp.variants import Add, Done
        >>> state = position(["QH QS 2C", "4C"], rules=load_rules("rank-claims, several-cards"))
        >>> state = apply(state, Play(0, Card.parse("QH"), claim=Card.parse("QH")))
        >>> state = apply(apply(state, Add(0, Card.parse("QS"))), Done(0))
        >>> view_for(state, 1).open_cards, state.rules.is_bluff(state)
        (2, False)
    """

    name: ClassVar[str] = "several-cards"
    types: ClassVar[tuple[type, ...]] = (Add, Done, Added, ClaimedSeveral, ClaimedOne, Laid)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Flera kort får läggas under ett påstående. Ett falskt kort gör det till bluff.",
        "most": "Högsta antal kort under ett påstående, 2 till 8.",
    }

    most: int = attrs.field(default=4, validator=bs.between(2, 8))

    @bs.hookimpl
    def open_cards(self, state: bs.State) -> int | None:
        return laid.count if (laid := state.memory(Laid)) else None

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if isinstance(event, bs.Played):
            is_complete = _seems_to_hold(state, event.seat) == 0
            yield bs.Remember(Laid(1, is_complete))
            if is_complete:
                yield bs.Emit(ClaimedOne(event.seat, event.claim))
        elif isinstance(event, bs.TurnStarted):
            yield bs.Forget(Laid)

    @bs.hookimpl
    def required_actions(self, state: bs.State, seat: int) -> list[bs.Action] | None:
        if seat != state.on_turn or not (laid := state.memory(Laid)) or laid.is_complete:
            return None
        return [Done(seat), *(Add(seat, card) for card in state.hands[seat])]

    @bs.hookimpl
    def perform(self, state: bs.State, action: Add | Done) -> Iterator[bs.Effect]:
        seat = action.seat
        count = state.rules.open_cards(state)
        is_complete = True
        if isinstance(action, Add):
            count += 1
            is_complete = count >= self.most or _seems_to_hold(state, seat) == 1
            yield bs.Move([action.card], bs.Hand(seat), bs.Zone.PILE)
            yield bs.Emit(Added(seat, action.card))
        yield bs.Remember(Laid(count, is_complete))
        if is_complete and (claim := state.to_beat):
            event = ClaimedSeveral(seat, claim, count) if count > 1 else ClaimedOne(seat, claim)
            yield bs.Emit(event)

    @bs.hookimpl
    def track(self, event: bs.Event) -> list[bs.Moved] | None:
        if not isinstance(event, Added):
            return None
        cards = event.card and (event.card,)
        return [bs.Moved(bs.Hand(event.seat), bs.Zone.PILE, 1, bs.Face.DOWN, cards)]

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None, rules: bs.Rules
    ) -> str | None:
        def who(seat: int) -> str:
            return subject(seat, lang, names, reader)

        match value:
            case Add(_, card):
                en, sv = f"add {card}", f"lägg till {card}"
            case Done():
                en, sv = "done", "klar"
            case Added(_, None) | Laid():
                return ""  # The others are told the count, once the play is complete.
            case Added(seat, card):
                en, sv = f"{who(seat)} added {card}.", f"{who(seat)} lade till {card}."
            case ClaimedOne(seat, _) if seat == reader:
                return ""  # The line for the play has said it all.
            case ClaimedOne(seat, claim):
                words = rules.describe_claim(claim, lang)
                en = f"{who(seat)} claimed {words}."
                sv = f"{who(seat)} lade ett kort och sa {words}."
            case ClaimedSeveral(seat, claim, count):
                words = rules.describe_claim(claim, lang, count)
                en = f"{who(seat)} claimed {words}."
                sv = f"{who(seat)} lade {count} kort och sa {words}."
            case _:
                return None
        return sv if lang == "sv" else en

    @bs.hookimpl
    def reword(self, value: object) -> str | None:
        # The others are told of a play once, when it is complete and its count is known.
        return "" if isinstance(value, bs.Played) and value.card is None else None


def _seems_to_hold(state: bs.State, seat: int) -> int:
    """Count the hand as a spectator does, since everybody sees whether the seat must choose."""
    return state.rules.visible_hand_size(state, seat, None)
