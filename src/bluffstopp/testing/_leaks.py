"""Searches for leaks: a viewer must get the same views and events in a game and in a copy of it.

In a twin, the cards that the viewer never saw are shuffled among themselves. Those cards are called
blanks. Where another seat played a blank, it plays any blank in the twin.

A fork differs at one step: in what another seat did, or in the seed. It then takes the same
actions, until the viewer is shown a difference on purpose.
"""

from collections.abc import Callable, Set

import attrs

import bluffstopp as bs
from bluffstopp import _core

from ._checked_game import Fault, Sight, Trial, cards_by_place, difference, parts, sight_of, who

_SHOWS_CARDS = (bs.OpeningShown, bs.PileTaken, bs.Drew, bs.Moved)
_STEPS = 6  # How far a fork is followed.
_PLAYS_FORKED = 0.3  # The share of plays that get a fork.
# Besides the rule's own events, these may reveal a hidden action, as a hand or the stock runs out.
_TELLING = (bs.WentOut, bs.Eliminated, bs.GameOver, bs.Moved, bs.StockRefilled)
_ON_PURPOSE = (
    " If the players are meant to learn that, show it to them in an event or a note, "
    "and list its class in `reveals`."
)


def check_twins(trial: Trial) -> None:
    end, rng = len(trial.actions), trial.rng
    for viewer in trial.viewers:
        # The earlier a twin ends, the more cards are unseen and the more it differs.
        for last in {end, int(end ** rng.random())} if end > 20 else {end}:
            _compare_with_twin(trial, viewer, last)


def _compare_with_twin(trial: Trial, viewer: int | None, last: int) -> None:
    sights = [step[viewer] for step in trial.sights[: last + 1]]
    seen = {card for sight in sights for card in _cards_seen(sight, trial)}
    unseen = [card for card in trial.deck if card not in seen]
    trial.rng.shuffle(unseen)
    trial.working_for = who(viewer)
    twin = trial.deal(trial.rules, [card if card in seen else unseen.pop() for card in trial.deck])
    for step, sight in enumerate(sights):
        if step:
            before, made = trial.states[step - 1], trial.actions[step - 1]
            if (action := _twin_action(before, twin, made, viewer, seen)) is None:
                return  # The action itself reveals the seat's cards; no rule can hide that.
            twin = bs.apply(twin, action)
        twin_sight = sight_of(twin, viewer)
        if _revealed(sight, trial) != _revealed(twin_sight, trial):
            return  # The plugin means the viewer to tell these games apart.
        if _have_parted(trial.states[step], twin, seen):
            return
        trial.hides |= _core.memories_of(twin) != _core.memories_of(trial.states[step])
        if found := difference(sight, twin_sight):
            games = f"In two games that differ only in cards that {who(viewer)} never saw, {found}"
            raise Fault(f"it leaks a hidden card to {who(viewer)}. {games}.{_ON_PURPOSE}", step)


def _revealed(sight: Sight, trial: Trial) -> list[object]:
    """Return what is shown on purpose: values in `reveals`, and `Moved` events that name cards."""
    values = (*sight.view.notes, *sight.view.memories, *sight.events)
    moves = [event for event in sight.events if isinstance(event, bs.Moved) and event.cards]
    return [*moves, *(value for value in values if isinstance(value, trial.reveals))]


def _cards_seen(sight: Sight, trial: Trial) -> list[bs.Card]:
    events = [event for event in sight.events if event not in trial.emitted]
    shown = _revealed(sight, trial) + [e for e in events if isinstance(e, _SHOWS_CARDS)]
    shown += [event.cards for event in events if isinstance(event, bs.Challenged)]
    return [*sight.view.hand, *(part for part in parts(shown) if isinstance(part, bs.Card))]


def _twin_action(
    state: bs.State, twin: bs.State, action: bs.Action, viewer: int | None, seen: Set[bs.Card]
) -> bs.Action | None:
    legal = bs.legal_actions(twin, action.seat)
    if action in legal:
        return action
    if action.seat == viewer:
        return None
    if isinstance(action, bs.Play):
        blanks = [card for card in twin.hands[action.seat] if card not in seen]
        # Pick by turn number: the lowest card would tend to be alike in both games.
        card = blanks[twin.turn_number % len(blanks)] if blanks else action.card
        play = attrs.evolve(action, card=card)
        return play if action.card not in seen and play in legal else None

    # Blank only cards of the hand: any other card that the action names is public.
    def blanked(value: bs.Action, game: bs.State) -> list[object]:
        blanks = set(game.hands[action.seat]) - seen
        return [bs.Card if isinstance(p, bs.Card) and p in blanks else p for p in parts(value)]

    wanted = blanked(action, state)
    return next((other for other in _core.non_plays(legal) if blanked(other, twin) == wanted), None)


def _have_parted(state: bs.State, twin: bs.State, seen: Set[bs.Card]) -> bool:
    """Return whether a rule has moved a seen card in one game and a blank in the other.

    A rule such as "steal a card at random" does that without leaking, but the games can then no
    longer be compared.
    """

    def layout(game: bs.State) -> list[list[bs.Card | None]]:
        places = [[c if c in seen else None for c in cards] for cards in cards_by_place(game)]
        # A hand is sorted, so the places of its blanks mean nothing.
        return [sorted(hand, key=bool) for hand in places[: game.players]] + places[game.players :]

    ours, theirs = layout(state), layout(twin)
    return ours != theirs and list(map(len, ours)) == list(map(len, theirs))


def check_forks(trial: Trial) -> None:
    rng = trial.rng
    for step, action in enumerate(trial.actions, 1):
        viewers = [viewer for viewer in trial.viewers if viewer != action.seat]
        if isinstance(action, bs.Play) and rng.random() < _PLAYS_FORKED:
            _lay_another_card(trial, step, action, rng.choice(viewers))
        elif type(action) not in _core.CORE_TYPES and type(action) not in trial.reveals:
            _check_hidden_action(trial, step, action)
    for step in {0, rng.randrange(len(trial.states))}:
        _change_the_seed(trial, step, rng.choice(trial.viewers))


def _lay_another_card(trial: Trial, step: int, play: bs.Play, viewer: int | None) -> None:
    before = trial.states[step - 1]
    if not (others := [card for card in before.hands[play.seat] if card is not play.card]):
        return
    fork = bs.apply(before, attrs.evolve(play, card=trial.rng.choice(others)))
    trial.hides |= _core.memories_of(fork) != _core.memories_of(trial.states[step])

    def is_shown(real: Sight, forked: Sight, _: bs.State) -> bool:
        return _cards_shown(real, trial) != _cards_shown(forked, trial)

    games = f"In two games that differ only in the card that seat {play.seat} laid face down"
    problem = f"it leaks a hidden card to {who(viewer)}. {games}"
    _follow(trial, step, fork, viewer, is_shown, problem, _ON_PURPOSE)


def _cards_shown(sight: Sight, trial: Trial) -> object:
    shown = [e.cards for e in sight.events if isinstance(e, bs.Challenged | bs.PileTaken | bs.Drew)]
    return sight.view.hand, shown, _revealed(sight, trial)


def _check_hidden_action(trial: Trial, step: int, action: bs.Action) -> None:
    """Check that a viewer who gets no event of an action cannot tell that it was made."""
    before, after = trial.states[step - 1 : step + 1]
    name = (_core.offer_of(before, action) or ("",))[0]
    owner = next((rule for rule in _core.secretive_rules(trial.rules) if rule.name == name), None)
    unaware = [v for v in trial.viewers if v != action.seat and not bs.events_for(after, v)]
    if owner is None or not unaware:
        return
    viewer, what = trial.rng.choice(unaware), f"whether seat {action.seat} made {action!r}"
    fork = attrs.evolve(before, events=())
    if before.phase is bs.Phase.CHOICE and action.seat in before.to_act:
        # All can see that a choice is made, so only which one is a secret.
        alike = [a for a in bs.legal_actions(before, action.seat) if type(a) is type(action)]
        fork = bs.apply(before, trial.rng.choice(alike))
        what = f"which {type(action).__name__} seat {action.seat} chose"
    else:
        trial.hides = True
    telling = (*_core.types_of(owner), *trial.reveals, *_TELLING)

    def is_told(real: Sight, forked: Sight, _: bs.State) -> bool:
        told = [[e for e in sight.events if isinstance(e, telling)] for sight in (real, forked)]
        return told[0] != told[1] or _cards_shown(real, trial) != _cards_shown(forked, trial)

    problem = f"it betrays a hidden action: {who(viewer)} gets no event of it, yet can tell {what}"
    _follow(trial, step, fork, viewer, is_told, f"{problem}. Between the two games", _ON_PURPOSE)


def _change_the_seed(trial: Trial, step: int, viewer: int | None) -> None:
    real, seed = trial.states[step], trial.rng.getrandbits(100)
    fork = attrs.evolve(real, seed=seed)
    draws = _core.private_fields(real)["draws"]
    if step == 0 and not draws:
        fork = trial.deal(trial.rules, trial.deck, seed)

    def has_drawn(_real: Sight, _forked: Sight, state: bs.State) -> bool:
        return _core.private_fields(state)["draws"] != draws

    problem = f"it leaks the seed to {who(viewer)}. In two games that differ only in the seed"
    _follow(trial, step, fork, viewer, has_drawn, f"{problem}, and before `chance` is used")


def _follow(
    trial: Trial,
    start: int,
    fork: bs.State,
    viewer: int | None,
    may_differ: Callable[[Sight, Sight, bs.State], bool],
    problem: str,
    advice: str = "",
) -> None:
    """Play the fork on, and raise `Fault` at the first difference that the viewer can see."""
    trial.working_for = who(viewer)
    for step in range(start, min(start + _STEPS, len(trial.states))):
        if step > start:
            action = trial.actions[step - 1]
            if action not in bs.legal_actions(fork, action.seat):
                return  # The action itself reveals the seat's cards; no rule can hide that.
            fork = bs.apply(fork, action)
        real, forked = trial.sights[step][viewer], sight_of(fork, viewer)
        if may_differ(real, forked, fork) or may_differ(real, forked, trial.states[step]):
            return
        if found := difference(real, forked):
            raise Fault(f"{problem}, {found}.{advice}", step)
