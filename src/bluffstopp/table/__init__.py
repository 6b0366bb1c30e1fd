"""A table that runs a game for an app, a server or bots.

A [`Table`][bluffstopp.table.Table] holds the current state, asks each seat's *frontend* (a screen
or a bot) for actions, and gives it only what that seat may know. The guides are
[Write a frontend](../howto/frontend.md) and [Host games on a server](../howto/server.md).
"""

from ._frontend import FrontendError, load_frontend
from ._hooks import FrontendHooks
from ._seat import Seat
from ._table import Status, Table

__all__ = ["FrontendError", "FrontendHooks", "Seat", "Status", "Table", "load_frontend"]
