"""Checks that the events which a plugin emits are true, and reach only the intended viewers."""

from collections.abc import Sequence

from bluffstopp import (
    ALL,
    Accepted,
    Card,
    Challenged,
    Dealt,
    Drew,
    Effect,
    Eliminated,
    EndTurn,
    Event,
    GameOver,
    Hand,
    Move,
    Moved,
    OpeningShown,
    Passed,
    Phase,
    PileTaken,
    Played,
    State,
    StockRefilled,
    TurnStarted,
    WentOut,
    Zone,
)

from ._trial import Fault, parts, who


def is_true(event: Event, state: State, effects: Sequence[Effect]) -> bool:
    """Return whether a core event fits the `state` that a hook got, and the hook's `effects`."""

    def moved(
        source: Hand | Zone, target: Hand | Zone, count: int, cards: Sequence[Card] | None
    ) -> bool:
        moves = [
            e for e in effects if isinstance(e, Move) and (e.source, e.target) == (source, target)
        ]
        real = tuple(card for move in moves for card in move.cards)
        return len(real) == count and (cards is None or sorted(real) == sorted(cards))

    is_window = state.phase is Phase.WINDOW
    match event:
        case GameOver(outcome):
            return outcome == state.outcome
        case WentOut(seat):
            return seat in state.finished
        case Eliminated(seat):
            return seat in state.eliminated
        case TurnStarted():
            return event == TurnStarted(state.on_turn, state.turn_number, state.to_beat)
        case Dealt(seat, count, cards) | Drew(seat, count, cards):
            return moved(Zone.STOCK, Hand(seat), count, cards)
        case PileTaken(seat, count, cards):
            return moved(Zone.PILE, Hand(seat), count, cards)
        case StockRefilled(count):
            return moved(Zone.PILE, Zone.STOCK, count, None)
        case Moved(source, target, count, _, cards):
            return moved(source, target, count, cards)
        case OpeningShown(card):
            return card in state.pile or moved(Zone.STOCK, Zone.PILE, 1, [card])
        case Passed(seat):
            return (
                seat == state.on_turn
                and (EndTurn() in effects or not state.to_act)
                and not is_window
            )
        case Accepted(seat):
            return is_window and seat != state.on_turn and seat not in state.to_act
        case Played(seat, claim, card):
            return (seat, claim) == (state.claimant, state.to_beat) and card in (
                None,
                *state.pile[-1:],
            )
        case Challenged(_, claimant, claim, card):
            is_of_play = (claimant, claim, (card,)) == (
                state.claimant,
                state.to_beat,
                state.pile[-1:],
            )
            return is_window and not state.to_act and is_of_play
    return True


def check_audience(event: Event, before: State) -> str | None:
    """Raise `Fault` if an event in `reveals` is shown to a viewer outside its `shown_to`.

    Return a warning if it names a seat but shows cards to everybody, perhaps by mistake.
    """
    cls: type = type(event)
    viewers = [v for v in (*range(before.players), None) if _shows_all(event, v)]
    shown_to = getattr(cls, "shown_to", None)
    if isinstance(shown_to, tuple):
        meant = [part for name in shown_to for part in _seats_in(getattr(event, name))]
        if wrong := [viewer for viewer in viewers if viewer is None or viewer not in meant]:
            raise Fault(f"it leaks {event!r} to {who(wrong[0])}, who is not in its `shown_to`")
    seat = getattr(event, "seat", None)
    if shown_to is ALL or None not in viewers or seat not in range(before.players):
        return None
    assert isinstance(seat, int)
    if all(card in before.hands[seat] for card in _cards_in(event)):
        return None  # The seat knew them, so the event can only be meant for the others.
    return (
        f"{cls.__name__} names a seat, yet shows hidden cards to all. If it is for that seat "
        "alone, subclass PrivateEvent; if it is for all, give it `shown_to: ClassVar[object] = ALL`"
    )


def _shows_all(event: Event, viewer: int | None) -> bool:
    seen = event.seen_by(viewer)
    return seen == event or (seen is not None and bool(_cards_in(seen)))


def _cards_in(event: Event) -> list[Card]:
    return [part for part in parts(event) if isinstance(part, Card)]


def _seats_in(value: object) -> list[object]:
    return list(value) if isinstance(value, tuple | frozenset) else [value]
