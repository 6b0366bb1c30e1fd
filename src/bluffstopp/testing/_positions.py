"""Games with the cards that you name: a stacked deck, or a position."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bluffstopp import Card, InvalidInput, Rules, State, _core

# `Card.parse` takes the "A" of "A K♠" for an article, as in "a king of spades" or "a 5 of spades".
_ACE_AND_A_CARD = re.compile(r"\ba\W*(\d+|(?<=\W)(kn|[tjqkade])(?![a-z]))[ -]*[^\d -]")


def stacked_deck(
    hands: Sequence[str | Iterable[Card | str]],
    opening: Card | str | None = None,
    stock: str | Iterable[Card | str] = "",
    *,
    rules: Rules = Rules(),
    dealer: int | None = None,
) -> tuple[Card, ...]:
    """Return a deck that deals the cards you name.

    Write cards as text, such as `"3S QH"` or `"3S, dam i hjärter"`, or as a list. The places that
    you leave unnamed get the other cards in sorted order, hands first.

    Args:
        hands: For each seat, some or all of its cards.
        opening: The opening card, which is the first card to beat.
        stock: The top of the stock, top first.
        rules: The rules that you will pass to `new_game`.
        dealer: The dealer that you will pass to `new_game`.

    Returns:
        The whole deck, top first, to pass as `deck` to [`new_game`][bluffstopp.new_game].

    Raises:
        InvalidInput: The deck lacks a named card, a hand or the stock is too big, or `opening` is
            given under rules that have no opening card.

    Examples:
        >>> from bluffstopp import new_game
        >>> from bluffstopp.testing import stacked_deck
        >>> state = new_game(2, deck=stacked_deck(["AS KS", "QH"], opening="5H"))
        >>> print(*state.hands[0])
        2♣ 3♣ 4♣ 5♣ 6♣ K♠ A♠
        >>> print(state.to_beat)
        5♥
    """
    named = _hands(hands)
    size = _core.check_rules(rules).hand_size(_core.check_players(len(named), rules))
    order = _core.dealing_order(len(named), _core.check_dealer(dealer, len(named)))
    shown, top = _cards([] if opening is None else [opening]), _cards(stock)
    if shown and not rules.has_opening_card():
        raise InvalidInput("these rules have no opening card")
    for seat, hand in enumerate(named):
        if len(hand) > size:
            raise InvalidInput(f"too many cards for seat {seat}: a hand holds {size}")
    room = len(rules.deck()) - len(named) * size - rules.has_opening_card()
    if len(top) > room:
        raise InvalidInput(f"too many cards for the stock: it holds {room}")

    filler = iter(_left_over(rules, *named, shown, top))
    for cards, length in [*((hand, size) for hand in named), (shown, rules.has_opening_card())]:
        cards += [next(filler) for _ in range(length - len(cards))]
    return (*(named[seat][place] for place in range(size) for seat in order), *shown, *top, *filler)


def position(
    hands: Sequence[str | Iterable[Card | str]],
    *,
    to_beat: Card | str | None = None,
    claimant: int | None = None,
    pile: str | Iterable[Card | str] = "",
    stock: str | Iterable[Card | str] | None = None,
    on_turn: int = 0,
    rules: Rules = Rules(),
    memories: Iterable[object] = (),
    seed: int = 0,
) -> State:
    """Return a state at the start of a turn, with exactly the cards that you name.

    Write cards as for [`stacked_deck`][bluffstopp.testing.stacked_deck]. The cards that you do not
    name form the stock, in sorted order, or the discards if you give `stock`.

    No rule has reacted to anything, and the state has no events. But if a rule requires a choice
    at this point, the state is in that choice.

    Args:
        hands: For each seat, all its cards: one or more.
        to_beat: The claim to beat. Without it, the turn is a free lead.
        claimant: Who made that claim. Without it, `to_beat` counts as the opening card.
        pile: The pile, bottom first. `to_beat` is not added to it.
        stock: The whole stock, top first.
        on_turn: Whose turn it is.
        rules: The rules in force.
        memories: What the rules remember, one value of each class.
        seed: Decides later randomness, such as a shuffle of the pile.

    Raises:
        InvalidInput: The deck lacks a named card, a hand is empty, a seat does not exist, or
            `claimant` is given without `to_beat`.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.testing import position
        >>> state = position(["3S KH", "2C"], to_beat="JH", claimant=1)
        >>> view = view_for(state, 0)
        >>> print(*view.hand)
        K♥ 3♠
        >>> print(*view.claims)
        Q♥ K♥ A♥
    """
    held, laid = _hands(hands), _cards(pile)
    players = _core.check_players(len(held), _core.check_rules(rules))
    if [] in held:
        raise InvalidInput(f"seat {held.index([])} has no card: name all the cards of every hand")
    if claimant is not None and to_beat is None:
        raise InvalidInput("a claimant needs a claim: give to_beat")
    named_stock = [] if stock is None else _cards(stock)
    rest = _left_over(rules, *held, laid, named_stock)
    on_turn = _core.check_seat(on_turn, players, "on_turn")
    state = State(
        rules=rules,
        players=players,
        dealer=players - 1,
        hands=tuple(map(_core.in_order, held)),
        stock=rest if stock is None else tuple(named_stock),
        pile=tuple(laid),
        discards=() if stock is None else rest,
        to_beat=None if to_beat is None else _cards([to_beat])[0],
        claimant=None if claimant is None else _core.check_seat(claimant, players, "claimant"),
        on_turn=on_turn,
        turn_number=1,
        turn_in_deal=1,
        to_act=(on_turn,),
        memories=_memories(memories),
        seed=_core.check_seed(seed),
    )
    return _core.with_choices(state)


def _memories(values: Iterable[object]) -> tuple[object, ...]:
    memories: tuple[object, ...] = ()
    for count, value in enumerate(_core.check_list("memories", values), 1):
        cls: type = type(value)
        if not _core.is_frozen(cls) or cls is Card:
            raise InvalidInput(f"a memory is a frozen attrs value, not {_core.quote(value)}")
        if len(memories := _core.with_memory(memories, value)) < count:
            raise InvalidInput(f"memories has two values of the class {cls.__name__}")
    return memories


def _left_over(rules: Rules, *named: Iterable[Card]) -> tuple[Card, ...]:
    spare = Counter(rules.deck())
    spare.subtract(card for cards in named for card in cards)
    for card, count in spare.items():
        if count < 0:
            raise InvalidInput(f"{card} is named more often than the deck holds it")
    return tuple(spare.elements())


def _hands(hands: Sequence[str | Iterable[Card | str]]) -> list[list[Card]]:
    return [_cards(hand) for hand in _core.check_list("hands", hands)]


def _cards(cards: str | Iterable[Card | str]) -> list[Card]:
    if not isinstance(cards, str):
        items = _core.check_list("cards", cards)
        return [item if isinstance(item, Card) else _card(item) for item in items]
    found = []
    for part in cards.split(","):
        try:
            found.append(_card(part))
        except InvalidInput:
            found += map(_card, part.split())
    return found


def _card(text: str) -> Card:
    card = Card.parse(text)
    if _ACE_AND_A_CARD.search(_core.fold(text)) and not re.match(r"\s*a \d+ of ", text):
        raise InvalidInput(f"{_core.quote(text)} is not one card: give the ace its suit too")
    return card
