"""A rules engine for Bluffstopp, the Swedish bluffing card game."""

from ._core._actions import Accept, Action, Challenge, CoreAction, Pass, Play
from ._core._cards import DECK, JOKER, Card, Rank, Suit
from ._core._chance import Chance
from ._core._checks import between
from ._core._deal import new_game
from ._core._effects import Effect, Emit, Hand, Move, Penalize, Remember, Zone
from ._core._engine import apply
from ._core._errors import BluffstoppError, IllegalAction, InvalidInput, PluginError
from ._core._events import (
    Accepted,
    Challenged,
    CoreEvent,
    Dealt,
    Drew,
    Event,
    GameOver,
    OpeningShown,
    Passed,
    PileTaken,
    Played,
    PrivateEvent,
    PublicEvent,
    StockRefilled,
    TurnStarted,
    WentOut,
)
from ._core._hooks._specs import RuleHooks, RulePlugin, hookimpl
from ._core._legal import legal_actions
from ._core._rules import Rules
from ._core._state import State
from ._core._streams import ALL, events_for, stream
from ._core._values import DrawCards, Offence, Outcome, Penalty, Phase, TakePile, Turn
from ._core._views import View, view_for
from ._plugins import load_rules

__all__ = [
    "ALL",
    "DECK",
    "JOKER",
    "Accept",
    "Accepted",
    "Action",
    "BluffstoppError",
    "Card",
    "Challenge",
    "Challenged",
    "Chance",
    "CoreAction",
    "CoreEvent",
    "Dealt",
    "DrawCards",
    "Drew",
    "Effect",
    "Emit",
    "Event",
    "GameOver",
    "Hand",
    "IllegalAction",
    "InvalidInput",
    "Move",
    "Offence",
    "OpeningShown",
    "Outcome",
    "Pass",
    "Passed",
    "Penalize",
    "Penalty",
    "Phase",
    "PileTaken",
    "Play",
    "Played",
    "PluginError",
    "PrivateEvent",
    "PublicEvent",
    "Rank",
    "Remember",
    "RuleHooks",
    "RulePlugin",
    "Rules",
    "State",
    "StockRefilled",
    "Suit",
    "TakePile",
    "Turn",
    "TurnStarted",
    "View",
    "WentOut",
    "Zone",
    "apply",
    "between",
    "events_for",
    "hookimpl",
    "legal_actions",
    "load_rules",
    "new_game",
    "stream",
    "view_for",
]
