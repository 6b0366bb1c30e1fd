"""What a seat may do now."""

import functools
from collections.abc import Iterator, Sequence
from typing import final, overload

import attrs

from ._actions import Accept, Action, Challenge, Pass, Play
from ._cards import Card, is_in
from ._checks import check_seat
from ._draft import Draft
from ._hooks._dispatch import Offers
from ._state import State, check_state
from ._values import CHOICE, TURN, WINDOW

_set_seat = vars(Action)["seat"].__set__
_set_card, _set_claim = vars(Play)["card"].__set__, vars(Play)["claim"].__set__


@final
class LegalActions(Sequence[Action]):
    """One seat's legal actions, as a sequence that builds each `Play` only when it is read.

    First comes a play for each pair of a card in `cards` and a claim in `claims`. Then come the
    `others`, of which the last `anytime` are anytime actions. Views carry this object, so it must
    hold only what its seat may know.
    """

    __slots__ = ("_anytime", "_cards", "_claims", "_length", "_others", "_plays", "_seat")

    def __init__(
        self,
        seat: int,
        cards: tuple[Card, ...],
        claims: tuple[Card, ...],
        others: tuple[Action, ...],
        anytime: int = 0,
    ) -> None:
        self._anytime = anytime
        self._seat = seat
        self._cards = cards if claims else ()
        self._claims = claims
        self._others = others
        self._plays = len(cards) * len(claims)
        self._length = self._plays + len(others)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if type(index) is not int or not 0 <= index < self._length:
            return self._at_unusual(index)
        if index >= self._plays:
            return self._others[index - self._plays]
        width = len(self._claims)
        # Skipping `__init__` is twice as fast, which matters to bots that search.
        play = object.__new__(Play)
        _set_seat(play, self._seat)
        _set_card(play, self._cards[index // width])
        _set_claim(play, self._claims[index % width])
        return play

    def _at_unusual(self, index: int | slice) -> Action | Sequence[Action]:
        try:
            places = range(self._length)[index]
        except IndexError:
            raise IndexError(f"there are {self._length} legal actions, and no {index}") from None
        return self[places] if isinstance(places, int) else tuple(self[p] for p in places)

    def __iter__(self) -> Iterator[Action]:
        for card in self._cards:
            for claim in self._claims:
                yield Play(self._seat, card, claim)
        yield from self._others

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Action) or type(action.seat) is not int:
            return False
        if type(action) is Play:
            return (
                action.seat == self._seat
                and is_in(action.card, self._cards)
                and is_in(action.claim, self._claims)
            )
        return find(action, self._others) is not None

    def _parts(self) -> tuple[object, ...]:
        return self._seat, self._cards, self._claims, self._others, self._anytime

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if type(other) is LegalActions else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __reduce__(self) -> tuple[object, ...]:
        return LegalActions, self._parts()

    def __repr__(self) -> str:
        plays = [f"{self._plays} plays"] if self._plays else []
        return f"<legal actions: {', '.join([*plays, *map(repr, self._others)]) or 'none'}>"


NO_ACTIONS = LegalActions(0, (), (), ())


def non_plays(legal: Sequence[Action]) -> tuple[Action, ...]:
    """Return the legal actions other than plays, without building the plays, which may be many."""
    if isinstance(legal, LegalActions):
        return legal._others
    return tuple(action for action in legal if type(action) is not Play)


def anytime_of(legal: Sequence[Action]) -> tuple[Action, ...]:
    if isinstance(legal, LegalActions) and legal._anytime:
        return legal._others[-legal._anytime :]
    return ()


def awaited_of(legal: Sequence[Action]) -> Sequence[Action]:
    """Return the legal actions except the anytime ones."""
    return legal[: len(legal) - len(anytime_of(legal))]


def find(action: Action, offered: Sequence[Action]) -> Action | None:
    """Return the action in `offered` that equals `action`, or `None`."""
    for other in offered:
        if other is action:
            return other
        if type(other) is type(action) and other == action:
            # In Python True == 1, but True must not be accepted for seat 1.
            return other if _bools(other) == _bools(action) else None
    return None


def _bools(value: object) -> list[object]:
    if isinstance(value, Action):
        value = attrs.astuple(value, recurse=False)
    return [_bools(item) for item in value] if isinstance(value, tuple) else [type(value) is bool]


@functools.cache
def _window_actions(seat: int) -> LegalActions:
    return LegalActions(seat, (), (), (Accept(seat), Challenge(seat)))


@functools.cache
def _pass(seat: int) -> tuple[Action, ...]:
    return (Pass(seat),)


def allows(state: State, action: Action) -> bool:
    """Return whether a base action is legal, without listing them all. Its seat must be to act.

    The answer must agree with `actions_of`.
    """
    if state.phase is WINDOW:
        if type(action) is Accept:
            return state.rules._hooks.ask_without_copy.may_accept(state, action.seat)
        return type(action) is Challenge
    if state.phase is not TURN:
        return False
    if type(action) is Play:
        held = is_in(action.card, state.hands[action.seat])
        return held and is_in(action.claim, state.rules.claims(state))
    return type(action) is Pass and state.rules.may_pass(state)


def actions_of(state: State, seat: int) -> LegalActions:
    legal = _awaited_actions(state, seat) if seat in state.to_act else NO_ACTIONS
    hooks = state.rules._hooks.anytime_actions
    if not hooks or not _is_playing(state, seat):
        return legal
    anytime = tuple([a for a in _offered(hooks, state, seat) if a not in legal._others])
    if not anytime:
        return legal
    return LegalActions(seat, legal._cards, legal._claims, legal._others + anytime, len(anytime))


def _awaited_actions(state: State, seat: int) -> LegalActions:
    rules, phase = state.rules, state.phase
    hooks = rules._hooks
    if phase is CHOICE:
        required = _offered(hooks.required_actions, _as_interrupted(state), seat)
        return LegalActions(seat, (), (), required)
    extras = _offered(hooks.extra_actions, state, seat) if hooks.extra_actions else ()
    if phase is WINDOW:
        if not hooks.ask_without_copy.may_accept(state, seat):
            return LegalActions(seat, (), (), (Challenge(seat), *extras))
        answers = _window_actions(seat)
        return LegalActions(seat, (), (), answers._others + extras) if extras else answers
    hand = state.hands[seat]
    cards = tuple(dict.fromkeys(hand)) if rules._has_equal_cards else hand
    claims = rules.claims(state)
    may_pass = not claims or hooks.ask.may_pass(state)
    return LegalActions(seat, cards, claims, _pass(seat) + extras if may_pass else extras)


def _offered(hooks: Offers, state: State, seat: int) -> tuple[Action, ...]:
    actions: tuple[Action, ...] = ()
    for _, hook in hooks:
        if offered := hook(state, seat):
            actions = tuple(dict.fromkeys(actions + offered)) if actions else offered
    return actions


def _is_playing(state: State, seat: int) -> bool:
    return state.outcome is None and seat in state.still_in


def _as_interrupted(state: State) -> State:
    """Return a state that is in `Phase.CHOICE` as it was in the phase that was interrupted."""
    draft = Draft(state)
    draft.resume()
    draft.events = state.events
    return draft.state


def choosers(state: State) -> tuple[int, ...]:
    """Return the seats that have required actions, in order from the left of the seat on turn."""
    state = _as_interrupted(state) if state.phase is CHOICE else state
    hooks, still_in = state.rules._hooks.required_actions, state.still_in
    if len(still_in) < 2:
        return ()  # The game ends at once.
    order = sorted(still_in, key=lambda seat: seat <= state.on_turn)
    return tuple([seat for seat in order if any(hook(state, seat) for _, hook in hooks)])


def legal_actions(state: State, seat: int) -> Sequence[Action]:
    """Return every action that [`apply`][bluffstopp.apply] accepts from a seat now.

    Args:
        state: The game as it stands.
        seat: Any seat. One that is not to act has only anytime actions, if a rule offers any.

    Returns:
        A lazy sequence, on which `len`, indexing and `in` build no list. Plays come first, by card
            and then by claim. Then come pass, accept and challenge, and then the rules' own
            actions, with anytime actions last.

    Raises:
        InvalidInput: There is no such seat.
        PluginError: A rule plugin failed.

    Examples:
        >>> from bluffstopp import legal_actions
        >>> from bluffstopp.testing import position
        >>> state = position(["3S", "2C"], to_beat="KH")
        >>> list(legal_actions(state, 0))
        [Play(seat=0, card=Card.parse('3S'), claim=Card.parse('AH')), Pass(seat=0)]
        >>> list(legal_actions(state, 1))
        []
    """
    if type(state) is not State or type(seat) is not int or seat not in state.to_act:
        seat = check_seat(seat, check_state(state).players)
    return actions_of(state, seat)


def offer_of(state: State, action: Action) -> tuple[str, Action] | None:
    """Return the name of the first plugin that offers `action` now, and its copy of the action."""
    hooks, seat = state.rules._hooks, action.seat
    sources = []
    if seat in state.to_act and state.phase is CHOICE:
        sources.append((hooks.required_actions, _as_interrupted(state)))
    elif seat in state.to_act:
        sources.append((hooks.extra_actions, state))
    if hooks.anytime_actions and _is_playing(state, seat):
        sources.append((hooks.anytime_actions, state))
    for offers, asked_about in sources:
        for name, hook in offers:
            if offered := find(action, hook(asked_about, seat) or ()):
                return name, offered
    return None
