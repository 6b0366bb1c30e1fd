"""A table that frontends sit at: for apps, servers and bots."""

from ._frontend import FrontendError, FrontendHooks, load_frontend
from ._seat import Seat
from ._table import Status, Table

__all__ = ["FrontendError", "FrontendHooks", "Seat", "Status", "Table", "load_frontend"]
