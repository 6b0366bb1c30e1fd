"""The classes of actions, events and values that the core defines, rather than a plugin."""

from typing import get_args

from ._actions import CoreAction
from ._events import CoreEvent, Eliminated, Moved
from ._values import DrawCards, Hand, Offence, Outcome, TakePile, Turn

_EVENTS = (*get_args(CoreEvent), Eliminated, Moved)
_VALUES = (Outcome, Turn, Offence, TakePile, DrawCards, Hand)
CORE_TYPES: frozenset[type] = frozenset((*get_args(CoreAction), *_EVENTS, *_VALUES))
