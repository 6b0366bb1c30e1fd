import functools
from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar, final

import attrs

import bluffstopp as bs

from ._words import as_object, subject


@final
@attrs.frozen(cache_hash=True)
class Drop(bs.Action):
    """Secretly drop a card out of play, before you play or pass.

    [`DropRule`][bluffstopp.variants.DropRule] offers it once a turn, if you hold at least two
    cards. It is still your turn afterwards.

    Attributes:
        card: The card of your hand to drop.
    """

    card: bs.Card


@final
@attrs.frozen(cache_hash=True)
class Accuse(bs.Action):
    """Accuse another player of having dropped a card.

    [`DropRule`][bluffstopp.variants.DropRule] offers it to whoever is to act, and it uses up
    neither a turn nor an answer. If you are right, the suspect takes the card back and draws the
    penalty. If you are wrong, you draw it.

    Attributes:
        suspect: A seat that is still in and has had a turn, and that nobody has accused since its
            last turn started.
    """

    suspect: bs.OtherSeat


@final
@attrs.frozen
class Dropped(bs.PrivateEvent):
    """A player dropped a card. Only that player gets this event.

    Attributes:
        seat: Who dropped it.
        card: The card, which is now in the discards.
    """

    card: bs.Card


@final
@attrs.frozen
class Glimpsed(bs.PrivateEvent):
    """A player saw another drop a card, but not which. Only the witness gets this event.

    Attributes:
        seat: The witness.
        suspect: Who dropped the card.
    """

    suspect: int


@final
@attrs.frozen
class Accused(bs.PublicEvent):
    """A player accused another of dropping a card. Everybody sees the result.

    Attributes:
        seat: The accuser.
        suspect: Who was accused.
        card: The dropped card, or `None` if the accusation was wrong.
    """

    shown_to: ClassVar[object] = bs.ALL

    seat: int
    suspect: int
    card: bs.Card | None


@final
@attrs.frozen
class DropSettled(bs.PublicEvent):
    """A player got away with a drop. Everybody learns that a card went missing, but not which.

    It happens when that player's next turn starts, or when they are out.

    Attributes:
        seat: Who dropped the card.
    """

    seat: int


@attrs.frozen
class Laps:
    """The rule's memory. It is named for the lap, where a real player hides a dropped card.

    Attributes:
        dropped: For each seat, its unsettled drop, if it has one.
        suspect: For each seat, whether it can be accused.
    """

    dropped: tuple[bs.Card | None, ...]
    suspect: tuple[bool, ...]

    @staticmethod
    def of(state: bs.State) -> "Laps":
        return state.memory(Laps) or Laps((None,) * state.players, (False,) * state.players)

    def set(self, seat: int, dropped: bs.Card | None, *, suspect: bool) -> bs.Remember:
        drops, suspects = list(self.dropped), list(self.suspect)
        drops[seat], suspects[seat] = dropped, suspect
        return bs.Remember(Laps(tuple(drops), tuple(suspects)))


# These are cached for speed: the same values are needed at every step.
@functools.cache
def _drops(seat: int) -> dict[bs.Card, Drop]:
    return {card: Drop(seat, card) for card in (*bs.DECK, bs.JOKER)}


@functools.lru_cache(maxsize=1024)
def _accusations(seat: int, suspect: tuple[bool, ...]) -> tuple[Accuse, ...]:
    suspects = [other for other, is_suspect in enumerate(suspect) if is_suspect]
    return tuple(Accuse(seat, other) for other in suspects if other != seat)


_TURN = bs.Phase.TURN
_LAP_ENDS = (bs.TurnStarted, bs.WentOut, bs.Eliminated)
_may_drop = functools.cache(lambda seat: bs.SecretMoves(bs.Hand(seat), bs.Zone.DISCARDS))
_OWN_EVENTS = (Dropped, Glimpsed, Accused, DropSettled)
_TRACKED_EVENTS = frozenset((*_LAP_ENDS, *_OWN_EVENTS))
CAUGHT_DROP, WRONG_ACCUSATION = bs.Offence("drop"), bs.Offence("wrong-accusation")
_GRAIN = 2**53  # A float has this many steps between 0 and 1.


@attrs.frozen
class DropRule(bs.RuleHooks):
    """Once a turn you may secretly drop a card, and anybody who is to act may accuse you.

    Its name is `drop`. It adds the actions [`Drop`][bluffstopp.variants.Drop] and
    [`Accuse`][bluffstopp.variants.Accuse]. Until your next turn starts, or you are out, the others
    see your hand as if it still held the card. The offences are `Offence("drop")` and
    `Offence("wrong-accusation")`.

    Attributes:
        penalty: Cards drawn for a caught drop or a wrong accusation, 3 to 6.
        notice: The chance that each other player glimpses a drop, 0 to 1.

    Examples:
        >>> from bluffstopp import Card, Pass, apply, events_for, load_rules, view_for
        >>> from bluffstopp.testing import position
        >>> from bluffstopp.variants import Accuse, Drop
        >>> state = position(["2C 3C", "4C"], to_beat="5H", rules=load_rules("drop:notice=1"))
        >>> state = apply(state, Drop(0, Card.parse("2C")))
        >>> len(state.hands[0]), view_for(state, 1).hand_sizes[0]
        (1, 2)
        >>> events_for(state, 1)
        (Glimpsed(seat=1, suspect=0),)
        >>> state = apply(state, Pass(0))
        >>> state = apply(state, Accuse(1, suspect=0))
        >>> len(state.hands[0])  # The card came back, with three more.
        5
    """

    name: ClassVar[str] = "drop"
    types: ClassVar[tuple[type, ...]] = (Drop, Accuse, *_OWN_EVENTS, Laps)
    reveals: ClassVar[tuple[type, ...]] = (Accused,)
    swedish: ClassVar[dict[str, str]] = {
        "summary": "En gång per tur får du droppa ett kort i smyg. Den i tur kan anklaga dig.",
        "penalty": "Kort att dra för avslöjad droppning eller felaktig anklagelse, 3 till 6.",
        "notice": "Chansen att var och en av de andra ser en droppning, 0 till 1.",
    }

    penalty: int = attrs.field(default=3, validator=bs.between(3, 6))
    notice: float = attrs.field(default=0.25, validator=bs.between(0.0, 1.0))

    @bs.hookimpl
    def extra_actions(self, state: bs.State, seat: int) -> Sequence[bs.Action]:
        laps = Laps.of(state)
        hand = state.hands[seat]
        accusations = _accusations(seat, laps.suspect)
        if state.phase is _TURN and len(hand) > 1 and laps.dropped[seat] is None:
            drops = _drops(seat)
            return (*[drops[card] for card in hand], *accusations)
        return accusations

    @bs.hookimpl
    def perform(
        self, state: bs.State, action: Drop | Accuse, chance: bs.Chance
    ) -> Iterator[bs.Effect]:
        laps, seat = Laps.of(state), action.seat
        if isinstance(action, Drop):
            yield bs.Move([action.card], bs.Hand(seat), bs.Zone.DISCARDS)
            yield laps.set(seat, action.card, suspect=True)
            yield bs.Emit(Dropped(seat, action.card))
            for other in state.still_in:
                if other != seat and chance.below(_GRAIN) < self.notice * _GRAIN:
                    yield bs.Emit(Glimpsed(other, seat))
            return
        card = laps.dropped[action.suspect]
        yield laps.set(action.suspect, None, suspect=False)
        yield bs.Emit(Accused(seat, action.suspect, card))
        if card is None:
            yield bs.Penalize(seat, WRONG_ACCUSATION, bs.DrawCards(self.penalty))
            return
        if card in state.discards:  # Another rule may have brought it back into play.
            yield bs.Move([card], bs.Zone.DISCARDS, bs.Hand(action.suspect))
        yield bs.Penalize(action.suspect, CAUGHT_DROP, bs.DrawCards(self.penalty))

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> list[bs.Effect] | None:
        if state.turn_number == 1 and isinstance(event, (bs.Played, bs.Passed)):
            # A state from `position` has had no TurnStarted, so make the seat a suspect here.
            laps = Laps.of(state)
            return [laps.set(event.seat, laps.dropped[event.seat], suspect=True)]
        if not isinstance(event, _LAP_ENDS):
            return None
        laps = Laps.of(state)
        still_in = isinstance(event, bs.TurnStarted)
        if still_in and laps.suspect[event.seat] and laps.dropped[event.seat] is None:
            return None  # The memory would not change. This is by far the most common case.
        effects: list[bs.Effect] = [laps.set(event.seat, None, suspect=still_in)]
        if laps.dropped[event.seat] is not None:
            effects.append(bs.Emit(DropSettled(event.seat)))
        return effects

    @bs.hookimpl(wrapper=True)
    def visible_hand_size(
        self, state: bs.State, seat: int, viewer: int | None
    ) -> Generator[None, int, int]:
        size = yield
        laps = None if viewer == seat else state.memory(Laps)
        return size if laps is None or laps.dropped[seat] is None else size + 1

    @bs.hookimpl
    def track(self, event: bs.Event, seat: int | None) -> list[bs.Moved | bs.SecretMoves] | None:
        if type(event) not in _TRACKED_EVENTS:
            return None
        # To the others, a dropped card is in the hand until the drop is settled.
        match event:
            case bs.TurnStarted(other) if other != seat:
                return [_may_drop(other)]
            case bs.WentOut(other) | bs.Eliminated(other) | Accused(_, other, None):
                return [bs.SecretMoves(bs.Hand(other), bs.Zone.DISCARDS, possible=False)]
            case Accused(_, other, bs.Card() as card):
                source = bs.Zone.DISCARDS if other == seat else bs.Hand(other)
                shown = bs.Moved(source, bs.Hand(other), 1, bs.Face.UP, (card,))
                return [shown, bs.SecretMoves(bs.Hand(other), bs.Zone.DISCARDS, possible=False)]
            case Dropped(own, card):
                return [bs.Moved(bs.Hand(own), bs.Zone.DISCARDS, 1, bs.Face.DOWN, (card,))]
            case DropSettled(other) if other != seat:
                return [bs.Moved(bs.Hand(other), bs.Zone.DISCARDS, 1, bs.Face.DOWN)]
        return None

    @bs.hookimpl
    def imagine(
        self, state: bs.State, seat: int | None, events: Sequence[bs.Event], chance: bs.Chance
    ) -> Iterator[bs.Effect]:
        # Assume even odds of a drop, then lower them if this seat could have glimpsed it.
        unnoticed = 1 - self.notice if seat in state.still_in else 1
        odds = unnoticed / (unnoticed + 1)
        dropped: list[bs.Card | None] = [None] * state.players
        laps = _laps(state.players, events)
        for other, lap in enumerate(laps):
            hand = state.hands[other]
            must_keep = 0 if _has_just_played(state, other) else 1
            if other == seat:
                dropped[other] = next((e.card for e in lap if isinstance(e, Dropped)), None)
            elif lap and len(hand) > must_keep:
                is_sure = any(isinstance(e, Glimpsed) and e.suspect == other for e in lap)
                if is_sure or chance.below(_GRAIN) < odds * _GRAIN:
                    card = hand[chance.below(len(hand))]
                    dropped[other] = card
                    yield bs.Move([card], bs.Hand(other), bs.Zone.DISCARDS)
        yield bs.Remember(Laps(tuple(dropped), tuple(map(bool, laps))))

    @bs.hookimpl
    def offences(self, lang: str) -> Iterator[tuple[str, bs.Offence, bs.Penalty]]:
        caught = "En avslöjad droppning" if lang == "sv" else "A drop that is caught"
        wrong = "En felaktig anklagelse" if lang == "sv" else "A wrong accusation"
        yield caught, CAUGHT_DROP, bs.DrawCards(self.penalty)
        yield wrong, WRONG_ACCUSATION, bs.DrawCards(self.penalty)

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None = None
    ) -> str | None:
        def who(seat: int) -> str:
            return subject(seat, lang, names, reader)

        def whom(seat: int) -> str:
            return as_object(seat, lang, names, reader)

        match value:
            case Drop(_, card):
                en, sv = f"drop {card}", f"droppa {card}"
            case Accuse(_, suspect):
                en, sv = f"accuse {names[suspect]}", f"anklaga {names[suspect]}"
            case Dropped(seat, card):
                en = f"{who(seat)} secretly dropped {card}."
                sv = f"{who(seat)} droppade {card} i smyg."
            case Glimpsed(seat, suspect):
                en = f"{who(seat)} glimpsed {whom(suspect)} dropping a card."
                sv = f"{who(seat)} såg {whom(suspect)} droppa ett kort."
            case Accused(seat, suspect, shown):
                en = f"{who(seat)} accused {whom(suspect)} of dropping a card, "
                sv = f"{who(seat)} anklagade {whom(suspect)} för att ha droppat "
                en += "wrongly." if shown is None else f"and found {shown}."
                sv += "men hade fel." if shown is None else f"och hittade {shown}."
            case DropSettled(seat):
                en = f"{who(seat)} got away with dropping a card."
                sv = f"{who(seat)} kom undan med att droppa ett kort."
            case _:
                return None
        return sv if lang == "sv" else en


def _laps(players: int, events: Sequence[bs.Event]) -> list[Sequence[bs.Event]]:
    """Return for each seat the events since its last turn started; none if it cannot be accused."""
    laps: dict[int, Sequence[bs.Event]] = {}
    for place in reversed(range(len(events))):
        event = events[place]
        if type(event) is bs.TurnStarted:
            if event.seat not in laps:
                laps[event.seat] = events[place:]
        elif type(event) is Accused:
            laps.setdefault(event.suspect, ())
        elif type(event) is bs.WentOut or type(event) is bs.Eliminated:
            laps.setdefault(event.seat, ())
        if len(laps) == players:
            break
    return [laps.get(seat, ()) for seat in range(players)]


def _has_just_played(state: bs.State, seat: int) -> bool:
    """Return whether the seat's play is still open: only then can it be in with no cards."""
    return seat == state.on_turn and bs.Phase.WINDOW in (state.phase, state.interrupted)
