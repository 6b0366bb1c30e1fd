"""Help for testing rules and the programs built on them."""

from ._stacked import stacked_deck

__all__ = ["stacked_deck"]
