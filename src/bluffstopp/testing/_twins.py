"""Searches for leaks of cards that a viewer never saw.

A twin is the same game, except that the cards which one viewer never saw are shuffled among
themselves. Those cards are called blanks. Where another seat played a blank, it plays any blank in
the twin. The viewer's views and events must then be the same in both games.
"""

from collections.abc import Set

import attrs

import bluffstopp as bs
from bluffstopp._core import memories_of, non_plays

from ._trial import Fault, Sight, Trial, cards_by_place, difference, parts, sight_of, who

_SHOWS_CARDS = (bs.OpeningShown, bs.PileTaken, bs.Drew, bs.Moved)


def check_secrecy(trial: Trial) -> None:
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
        if revealed(sight, trial) != revealed(twin_sight, trial):
            return  # The plugin means the viewer to tell these games apart.
        if _have_parted(trial.states[step], twin, seen):
            return
        trial.hides |= memories_of(twin) != memories_of(trial.states[step])
        if found := difference(sight, twin_sight):
            raise Fault(
                f"it leaks a hidden card to {who(viewer)}. In two games that differ only in cards "
                f"that {who(viewer)} never saw, {found}. If a note or an event shows cards on "
                "purpose, list its class in the plugin's `reveals`.",
                step,
            )


def revealed(sight: Sight, trial: Trial) -> list[object]:
    """Return what is shown on purpose: values in `reveals`, and `Moved` events that name cards."""
    values = (*sight.view.notes, *sight.view.memories, *sight.events)
    return [
        v for v in values if isinstance(v, trial.reveals) or (isinstance(v, bs.Moved) and v.cards)
    ]


def _cards_seen(sight: Sight, trial: Trial) -> list[bs.Card]:
    events = [event for event in sight.events if event not in trial.emitted]
    shown = revealed(sight, trial) + [e for e in events if isinstance(e, _SHOWS_CARDS)]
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
    return next((other for other in non_plays(legal) if blanked(other, twin) == wanted), None)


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
