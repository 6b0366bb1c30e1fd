from typing import ClassVar

from bluffstopp import Accept, Action, Card, Pass, Play, View, hookimpl

from ._luck import luck_from


def height(card: Card) -> int:
    """The rank, with a joker above the ace."""
    return card.rank or 15


def true_plays(view: View) -> list[Play]:
    """For each card that can be played truthfully, its lowest true claim. Lowest card first."""
    assert view.seat is not None
    claims, is_truthful = sorted(view.claims, key=height), view.rules.is_truthful
    plays = []
    for card in sorted(dict.fromkeys(view.hand), key=height):
        # Its own name first: that is true under nearly all rules, and saves the search.
        own = [card] if card in claims else []
        if claim := next((claim for claim in own + claims if is_truthful(card, claim)), None):
            plays.append(Play(view.seat, card, claim))
    return plays


class HonestBot:
    """Plays its lowest true card, never challenges, and bluffs only when it cannot pass.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "honest"

    def __init__(self, *, seed: int | None = None) -> None:
        self._luck = luck_from(seed)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        assert view.seat is not None
        if Accept(view.seat) in view.legal_actions:
            return Accept(view.seat)
        if plays := true_plays(view):
            return plays[0]
        if Pass(view.seat) in view.legal_actions:
            return Pass(view.seat)
        return Play(view.seat, min(view.hand, key=height), self._luck.choice(view.claims))
