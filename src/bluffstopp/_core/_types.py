"""The core's own classes of values, as against those that plugins bring."""

from typing import get_args

from ._actions import CoreAction
from ._effects import Hand
from ._events import CoreEvent
from ._values import DrawCards, Offence, Outcome, TakePile, Turn

CORE_TYPES: frozenset[type] = frozenset(
    (*get_args(CoreAction), *get_args(CoreEvent), Outcome, Turn, Offence, TakePile, DrawCards, Hand)
)
