"""What a spectator can prove, so that the expert makes no claim that everybody knows is false."""

import attrs

from bluffstopp import Event, Play, View

from .._knowledge import Knowledge, true_cards
from ._planner import Chances


class PublicProof:
    def __init__(self, view: View[int | None]) -> None:
        self._known = Knowledge(attrs.evolve(view, seat=None))

    def observe(self, event: Event) -> None:
        public = event.seen_by(None)
        if public is not None:
            self._known.observe(public)

    def without_exposed_bluffs(self, view: View, options: Chances) -> Chances:
        """Return the options without the plays that all can prove false, unless none is left."""
        if not view.claims:
            return options
        may_hold = self._known.candidates()[view.seat]
        believable = {
            action: chance
            for action, chance in options.items()
            if not isinstance(action, Play) or may_hold & true_cards(view.rules, action.claim)
        }
        return believable or options
