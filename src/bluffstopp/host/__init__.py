"""Runs a table in real time under asyncio, for people and bots.

A [`Host`][bluffstopp.host.Host] gives bots a pace and people a time limit, and tells each seat what
happens. The guide is [Host a game for people](../howto/host.md).
"""

from ._host import Host, Update
from ._pace import Pace

__all__ = ["Host", "Pace", "Update"]
