from collections.abc import Iterable

from bluffstopp import Card, Event, Hand, InvalidInput, State, View, Zone
from bluffstopp._core import check_seat, quote

from ._knowledge import Knowledge
from ._sampling import random_from, sample, untracked
from ._slots import PILE


class CardTracker:
    """From one seat's events: where each card is known to be, and where it may be.

    It deduces and never guesses, so a claim counts for nothing. An event costs as little late in
    a game as early.

    Args:
        view: Any view of the game. Only its seat, its rules and its number of players are read.
        history: The seat's events so far, from the deal on.

    Raises:
        InvalidInput: `view` is no view, or `history` holds something that is no event.
    """

    def __init__(self, view: View, history: Iterable[Event] = ()) -> None:
        self._known = Knowledge(_check_view(view))
        self._places: list[Hand | Zone] = [Hand(seat) for seat in range(view.players)]
        self._places += [Zone.STOCK, Zone.PILE, Zone.DISCARDS]
        if not isinstance(history, Iterable):
            raise InvalidInput(f"the events must be a list of events, not {quote(history)}")
        for event in history:
            self.observe(event)

    @property
    def reliable(self) -> bool:
        """Whether what it calls certain is sure to be true.

        False under a rule that may move cards in silence: one with a `react` or `perform` hook,
        but neither `has_secrets = False` nor a `track` hook. False also once the events have
        contradicted each other; then any card may be anywhere.
        """
        return not self._known.is_lost and not untracked(self._known.rules)

    def observe(self, event: Event) -> None:
        """Take in the next event. Whatever the seat may not see of it is ignored."""
        if not isinstance(event, Event):
            raise InvalidInput(f"expected an event, not {quote(event)}")
        if (seen := event.seen_by(self._known.seat)) is not None:
            self._known.observe(seen)

    def known(self, place: Hand | Zone) -> tuple[Card, ...]:
        """The cards that are certainly in `place`, sorted. Equal cards are repeated."""
        if isinstance(place, Hand):
            check_seat(place.seat, self._known.players)
        elif not isinstance(place, Zone):
            raise InvalidInput(f"a place is Hand(seat) or a Zone, not {quote(place)}")
        return self._known.slots.cards(self._known.certain(self._places.index(place)))

    def places(self, card: Card) -> tuple[Hand | Zone, ...]:
        """Where `card`, or a card equal to it, may be: hands by seat, then stock, pile, discards.

        A card that is not in the deck is nowhere.
        """
        if not isinstance(card, Card):
            raise InvalidInput(f"expected a Card, not {quote(card)}; Card.parse reads text")
        copies = self._known.slots.copies.get(card, 0)
        candidates = zip(self._places, self._known.candidates(), strict=True)
        return tuple(place for place, cards in candidates if cards & copies)

    def last_played(self) -> tuple[Card, ...]:
        """What the top card of the pile may be, sorted. Nothing if the pile is empty."""
        if not self._known.is_lost and not self._known.slots.at[PILE]:
            return ()
        return tuple(dict.fromkeys(self._known.slots.cards(self._known.last_played())))

    def sample(self, view: View, *, seed: int | None) -> State:
        """As `sample_state`, without reading the events again. `view` is the current one."""
        return sample(self._known, _check_view(view), random_from(seed))


def sample_state(view: View, events: Iterable[Event], *, seed: int | None) -> State:
    """A state that the seat of `view` cannot tell from the real one, for search.

    Its view equals `view`, and every card lies where `CardTracker` allows. The rest is dealt
    evenly at random, and so is the randomness to come. Its `events` are empty. For many samples
    at one decision, `CardTracker.sample` is quicker.

    Args:
        view: The current view of a seat, or of a spectator.
        events: All that it has seen, from the deal on.
        seed: The same seed gives the same state. `None` gives a fresh one.

    Raises:
        InvalidInput: The events do not lead to the view.
        PluginError: A rule has a `react` or `perform` hook, but neither `has_secrets = False`
            nor an `imagine` hook. Or it shows the seat something of hidden cards that none of
            200 samples matches.
    """
    return CardTracker(view, events).sample(view, seed=seed)


def _check_view(view: View) -> View:
    if not isinstance(view, View):
        raise InvalidInput(f"expected a View, as from view_for, not {quote(view)}")
    return view
