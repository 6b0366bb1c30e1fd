from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, hookimpl


@attrs.frozen
class NoPassing(RuleHooks):
    """No pass while any claim is legal."""

    name: ClassVar[str] = "no-passing"

    @hookimpl
    def may_pass(self) -> bool:
        return False
