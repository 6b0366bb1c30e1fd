"""Card tracking and sampled states, for people who write bots."""

from collections.abc import Iterable

from bluffstopp import Card, Event, Hand, InvalidInput, State, View, Zone
from bluffstopp._core import check_list, check_seat, check_view, quote

from ._card_candidates import PILE
from ._knowledge import Knowledge
from ._sampling import random_from, sample, untracked


class CardTracker:
    """Deduces from one seat's events where each card is known to be, and where it may be.

    It never guesses, so a claim counts for nothing. An event takes no longer to process late in a
    game than early.

    Args:
        view: Any view of the game. Only its seat, its rules and its number of players are read.
        history: The seat's events so far, from the deal on.

    Raises:
        InvalidInput: `view` is not a view, or `history` holds something that is not an event.

    Examples:
        Seat 0 knows where the opening card is, but not where the ace of hearts is.

        >>> from bluffstopp import Card, Zone, events_for, new_game, view_for
        >>> from bluffstopp.bots import CardTracker
        >>> state = new_game(3, seed=1)
        >>> tracker = CardTracker(view_for(state, 0), events_for(state, 0))
        >>> tracker.known(Zone.PILE)
        (Card.parse('6D'),)
        >>> tracker.places(Card.parse("AH"))
        (Hand(seat=1), Hand(seat=2), <Zone.STOCK: 'stock'>)
    """

    def __init__(self, view: View[int | None], history: Iterable[Event] = ()) -> None:
        self._known = Knowledge(check_view(view))
        self._has_untracked_rules = bool(untracked(view.rules))
        self._places: list[Hand | Zone] = [Hand(seat) for seat in range(view.players)]
        self._places += [Zone.STOCK, Zone.PILE, Zone.DISCARDS]
        for event in check_list("the events", history, is_ordered=False):
            self.observe(event)

    @property
    def reliable(self) -> bool:
        """Whether it can follow the cards. If not, it answers that any card may be anywhere.

        It is false under a rule that may move cards without an event. That is a rule with a
        `react`, `perform`, `turn_ending` or `game_ending` hook, but neither `has_secrets = False`
        nor a `track` hook. It is also false for the rest of a deal whose events have contradicted
        each other.
        """
        return not self._known.is_lost and not self._has_untracked_rules

    def observe(self, event: Event) -> None:
        """Update the tracker with the next event. What the seat may not see of it is ignored.

        Raises:
            InvalidInput: `event` is not an event.
        """
        if not isinstance(event, Event):
            raise InvalidInput(f"expected an event, not {quote(event)}")
        if (seen := event.seen_by(self._known.seat)) is not None:
            self._known.observe(seen)

    def known(self, place: Hand | Zone) -> tuple[Card, ...]:
        """Return the cards that are certainly in `place`, sorted. Equal cards are repeated.

        Args:
            place: A [`Hand`][bluffstopp.Hand] or a [`Zone`][bluffstopp.Zone].

        Raises:
            InvalidInput: `place` is neither, or there is no such seat.
        """
        if isinstance(place, Hand):
            check_seat(place.seat, self._known.players)
        elif not isinstance(place, Zone):
            raise InvalidInput(f"a place is Hand(seat) or a Zone, not {quote(place)}")
        if not self.reliable:
            return ()
        return self._known.slots.cards(self._known.certain(self._places.index(place)))

    def places(self, card: Card) -> tuple[Hand | Zone, ...]:
        """Return the places where `card`, or a card equal to it, may be.

        Returns:
            Hands by seat, then the stock, the pile and the discards. It is empty for a card that
                is not in the deck.

        Raises:
            InvalidInput: `card` is not a [`Card`][bluffstopp.Card].
        """
        if not isinstance(card, Card):
            raise InvalidInput(f"expected a Card, not {quote(card)}; Card.parse reads text")
        copies = self._known.slots.copies.get(card, 0)
        if copies and not self.reliable:
            return tuple(self._places)
        candidates = zip(self._places, self._known.candidates(), strict=True)
        return tuple(place for place, cards in candidates if cards & copies)

    def last_played(self) -> tuple[Card, ...]:
        """Return the cards that the top of the pile may be, sorted; none if the pile is empty."""
        if not self.reliable:
            return tuple(dict.fromkeys(self._known.slots.deck))
        if not self._known.slots.at[PILE]:
            return ()
        return tuple(dict.fromkeys(self._known.slots.cards(self._known.last_played())))

    def sample(self, view: View[int | None], *, seed: int | None) -> State:
        """Return a random state that fits what the seat knows, without reading its events again.

        The result and the errors are those of [`sample_state`][bluffstopp.bots.sample_state].

        Args:
            view: The seat's current view.
            seed: The same seed gives the same state. `None` gives a fresh one.
        """
        return sample(self._known, check_view(view), random_from(seed))


def sample_state(view: View[int | None], events: Iterable[Event], *, seed: int | None) -> State:
    """Return a random state that the seat of `view` cannot tell from the real one, for search.

    For many samples at one decision, [`CardTracker.sample`][bluffstopp.bots.CardTracker.sample] is
    quicker.

    Args:
        view: The current view of a seat, or of a spectator.
        events: All that it has seen, from the deal on.
        seed: The same seed gives the same state. `None` gives a fresh one.

    Returns:
        A state whose view equals `view`, with every card where
            [`CardTracker`][bluffstopp.bots.CardTracker] allows. The rest is dealt evenly at
            random, and its future randomness is drawn anew. Its `events` are empty.

    Raises:
        InvalidInput: The events do not lead to the view.
        PluginError: A rule has a hook that returns effects, such as `react`, but neither
            `has_secrets = False` nor an `imagine` hook. Or the view tells something about hidden
            cards that none of 200 samples matches.

    Examples:
        >>> from bluffstopp import events_for, new_game, view_for
        >>> from bluffstopp.bots import sample_state
        >>> state = new_game(2, seed=1)
        >>> sample = sample_state(view_for(state, 0), events_for(state, 0), seed=1)
        >>> view_for(sample, 0) == view_for(state, 0)
        True
        >>> sample.hands[1] == state.hands[1]
        False
    """
    return CardTracker(view, events).sample(view, seed=seed)
