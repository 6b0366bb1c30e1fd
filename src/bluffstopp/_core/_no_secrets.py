"""Checks that the effects of a rule with `has_secrets = False` hide nothing."""

from collections import Counter
from collections.abc import Sequence

from ._effects import Effect, Emit, Move, Remember
from ._events import Moved
from ._hooks._answers import BadAnswer
from ._hooks._shape import types_of
from ._rules import Rules


def check_nothing_is_hidden(rules: Rules, name: str, effects: Sequence[Effect]) -> None:
    """Raise `BadAnswer` if the effects of the rule `name` would hide something.

    The class of each memory must be in the rule's `types`. Each move needs a face, or an event that
    a spectator sees and that the rule's `track` reports as that move.
    """
    silent: Counter[object] = Counter()
    for effect in effects:
        if isinstance(effect, Remember):
            if type(effect.value) not in types_of(rules._rules_without_secrets[name]):
                raise BadAnswer(
                    f"it has has_secrets = False, so {type(effect.value).__name__} must be listed "
                    "in its `types`"
                )
        elif isinstance(effect, Move) and effect.face is None:
            silent[effect.source, effect.target] += len(effect.cards)
    if silent and (track := dict(rules._hooks.track).get(name)):
        public = [effect.event.seen_by(None) for effect in effects if isinstance(effect, Emit)]
        for event in filter(None, public):
            for told in track(event, None) or ():
                if isinstance(told, Moved):
                    silent[told.source, told.target] -= told.count
    if any(silent.values()):
        raise BadAnswer("it has has_secrets = False, so a Move needs Face.UP or Face.DOWN")
