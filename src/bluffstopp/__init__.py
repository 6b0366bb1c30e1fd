"""A rules engine for Bluffstopp, the Swedish bluffing card game."""

import sys as _sys

try:
    from ._core._actions import Accept, Action, Challenge, CoreAction, Pass, Play
    from ._core._cards import DECK, JOKER, Card, Rank, Suit
    from ._core._chance import Chance
    from ._core._checks import between
    from ._core._deal import new_game
    from ._core._effects import (
        Effect,
        Eliminate,
        Emit,
        EndTurn,
        Forget,
        Move,
        Penalize,
        Remember,
        SecretMoves,
        Seen,
    )
    from ._core._engine import apply
    from ._core._errors import BluffstoppError, IllegalAction, InvalidInput, PluginError
    from ._core._events import (
        Accepted,
        Challenged,
        CoreEvent,
        Dealt,
        Drew,
        Eliminated,
        Event,
        GameOver,
        Moved,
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
    from ._core._values import (
        DrawCards,
        Face,
        Hand,
        Offence,
        OtherSeat,
        Outcome,
        Penalty,
        Phase,
        SeatNumber,
        TakePile,
        Turn,
        Zone,
    )
    from ._core._views import View, view_for
    from ._plugins import OptionInfo, RuleInfo, installed_rules, load_rules
except KeyboardInterrupt:
    # The `bluffstopp` command imports this package before its `main` can catch Ctrl-C. If that
    # command is what is running, exit without a traceback.
    _words = _sys.orig_argv[1 : len(_sys.orig_argv) - len(_sys.argv) + 1]
    if _words and _words[-1].removesuffix(".exe").replace("\\", "/").split("/")[-1] == __name__:
        raise SystemExit(130) from None
    raise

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
    "Eliminate",
    "Eliminated",
    "Emit",
    "EndTurn",
    "Event",
    "Face",
    "Forget",
    "GameOver",
    "Hand",
    "IllegalAction",
    "InvalidInput",
    "Move",
    "Moved",
    "Offence",
    "OpeningShown",
    "OptionInfo",
    "OtherSeat",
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
    "RuleInfo",
    "RulePlugin",
    "Rules",
    "SeatNumber",
    "SecretMoves",
    "Seen",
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
    "installed_rules",
    "legal_actions",
    "load_rules",
    "new_game",
    "stream",
    "view_for",
]
