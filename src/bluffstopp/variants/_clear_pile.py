from typing import ClassVar, final

import attrs

import bluffstopp as bs


@final
@attrs.frozen
class PileCleared(bs.PublicEvent):
    """The pile left play unseen, under [`ClearPile`][bluffstopp.variants.ClearPile].

    Attributes:
        count: How many cards it held.
    """

    count: int


@attrs.frozen
class ClearPile(bs.RuleHooks):
    """When a free lead starts, after any penalty, the pile leaves play unseen.

    Its name is `clear-pile`. The cards go to the discards, and everybody gets a
    [`PileCleared`][bluffstopp.variants.PileCleared] event.

    Examples:
        >>> from bluffstopp import Pass, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> rules = load_rules("clear-pile")
        >>> state = position(["2C", "3C"], to_beat="AH", claimant=1, pile="5H AH", rules=rules)
        >>> state = apply(state, Pass(0))  # Seat 1 gets a free lead.
        >>> state.pile, state.events[-1]
        ((), PileCleared(count=2))
    """

    name: ClassVar[str] = "clear-pile"
    types: ClassVar[tuple[type, ...]] = (PileCleared,)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Vid fritt utspel, efter eventuellt straff, läggs spelhögen åt sidan osedd.",
    }

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> list[bs.Effect] | None:
        if isinstance(event, bs.TurnStarted) and event.to_beat is None and state.pile:
            move = bs.Move(state.pile, bs.Zone.PILE, bs.Zone.DISCARDS)
            return [move, bs.Emit(PileCleared(len(state.pile)))]
        return None

    @bs.hookimpl
    def track(self, event: bs.Event) -> list[bs.Moved] | None:
        if isinstance(event, PileCleared):
            return [bs.Moved(bs.Zone.PILE, bs.Zone.DISCARDS, event.count, bs.Face.DOWN)]
        return None

    @bs.hookimpl
    def describe(self, value: object, lang: str) -> str | None:
        if not isinstance(value, PileCleared):
            return None
        if lang == "sv":
            return f"Spelhögen ({value.count} kort) lades åt sidan."
        return f"The pile ({value.count} card{'' if value.count == 1 else 's'}) was put aside."
