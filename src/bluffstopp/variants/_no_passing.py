from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, hookimpl


@attrs.frozen
class NoPassing(RuleHooks):
    """No pass while any claim is legal."""

    name: ClassVar[str] = "no-passing"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du får inte passa så länge något kort går att påstå.",
    }

    @hookimpl
    def may_pass(self) -> bool:
        return False
