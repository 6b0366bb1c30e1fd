"""Setting up a game."""

from collections import Counter
from collections.abc import Iterable

from ._cards import Card, in_order
from ._chance import Draws, check_seed, fresh_seed, shuffle
from ._checks import check_list, check_number, check_seat
from ._dealing import announce_deal, deal
from ._draft import Draft
from ._engine import advance
from ._errors import InvalidInput, quote
from ._rules import Rules, check_combinable, check_rules
from ._state import State


def new_game(
    players: int,
    *,
    rules: Rules = Rules(),
    seed: int | None = None,
    dealer: int | None = None,
    deck: Iterable[Card] | None = None,
) -> State:
    """Deal a new game and return its first state.

    Args:
        players: How many play: two or more, up to what the deck has cards for. See
            [`Rules.player_counts`][bluffstopp.Rules.player_counts].
        rules: The rules to play by. The default is the base game.
        seed: Decides all randomness, in the same way on every Python and platform. It reveals
            every card, and a small one can be guessed. For real games leave it out, which gives
            128 random bits.
        dealer: The seat that deals; by default the last. The seat to its left starts.
        deck: All the cards of the rules, top first, to deal in that order without a shuffle.

    Returns:
        The state in which somebody must first act. Its `events` tell of the deal and the start of
            the first turn.

    Raises:
        InvalidInput: An argument is invalid or does not fit the rules, such as too many players.
        PluginError: A rule plugin failed.

    Examples:
        >>> from bluffstopp import new_game
        >>> state = new_game(3, seed=1)
        >>> [len(hand) for hand in state.hands], state.to_act
        ([7, 7, 7], (0,))
        >>> state == new_game(3, seed=1)
        True
    """
    check_combinable(check_rules(rules))
    return first_state(players, rules, seed, dealer, deck)


def first_state(
    players: int,
    rules: Rules,
    seed: int | None,
    dealer: int | None,
    deck: Iterable[Card] | None,
    *,
    from_format_1: bool = False,
) -> State:
    """Do the work of `new_game`, also for the replay of a stored game."""
    players = check_players(players, check_rules(rules))
    dealer = check_dealer(dealer, players)
    seed = fresh_seed() if seed is None else check_seed(seed)
    draws: Draws = ()
    if deck is None:
        cards, draws = shuffle(rules.deck(), seed, draws)
    else:
        cards = check_deck(deck, rules)

    undealt = State(
        rules=rules,
        players=players,
        dealer=dealer,
        on_turn=dealer,
        hands=(),
        stock=(),
        seed=seed,
        draws=draws,
        from_format_1=from_format_1,
    )
    draft = Draft(undealt)
    deal(draft, cards)
    return advance(draft)


def with_choices(state: State) -> State:
    """Return a hand-built state at the start of a turn, paused if a rule requires a choice."""
    return advance(Draft(state))


def after_dealing(state: State) -> State:
    """Return what follows a state in which the hands have just been dealt."""
    draft = Draft(state)
    announce_deal(draft)
    return advance(draft)


def check_dealer(dealer: int | None, players: int) -> int:
    return players - 1 if dealer is None else check_seat(dealer, players, "dealer")


def check_players(players: int, rules: Rules) -> int:
    """Return `players` as an `int`, or raise `InvalidInput` if so many cannot play."""
    if rules._serves(players := check_number("players", players, 2)):
        return players
    fit = rules.player_counts()
    if players < max(fit, default=0):
        others = ", ".join(map(str, fit))
        raise InvalidInput(f"these rules cannot deal for {players} players, only for {others}")
    has_cards_for_all = players <= len(rules.deck()) - rules.has_opening_card()
    if fit and has_cards_for_all and rules._hand_size(players, 1) < 1:
        raise InvalidInput(f"these rules allow at most {max(fit)} players, not {players}")
    most = f"at most {max(fit)} fit" if fit else "not even 2 fit"
    raise InvalidInput(
        f"{quote(players)} players are too many for a deck of {len(rules.deck())} cards: {most}, "
        f"with {rules.hand_size(max(fit, default=2))} cards each"
    )


def check_deck(deck: Iterable[Card], rules: Rules, what: str = "deck") -> tuple[Card, ...]:
    """Return `deck` as a tuple, or raise `InvalidInput` unless it holds the rules' cards."""
    check_list(what, deck)
    expected = rules.deck()
    cards = tuple(card for card, _ in zip(deck, range(2 * len(expected) + 1), strict=False))
    for card in cards:
        if not isinstance(card, Card):
            raise InvalidInput(f"{what} must hold only cards, not {quote(card)}")
    if in_order(cards) != expected:
        have, want = Counter(cards), Counter(expected)
        faults = [
            f"{fault}: {' '.join(map(str, sorted(odd)[:8]))}{' ...' if len(odd) > 8 else ''}"
            for fault, odd in (("too many of", have - want), ("missing", want - have))
            if odd
        ]
        raise InvalidInput(
            f"{what} must hold exactly the {len(expected)} cards of the rules ({'; '.join(faults)})"
        )
    return cards
