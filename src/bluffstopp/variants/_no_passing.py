from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class NoPassing(bs.RuleHooks):
    """No pass while any claim is legal.

    Its name is `no-passing`. A player who cannot follow has to bluff.

    Examples:
        >>> from bluffstopp import Pass, legal_actions, load_rules
        >>> from bluffstopp.testing import position
        >>> rules = load_rules("no-passing")
        >>> Pass(0) in legal_actions(position(["2C", "3C"], to_beat="5H", rules=rules), 0)
        False
        >>> Pass(0) in legal_actions(position(["2C", "3C"], to_beat="AH", rules=rules), 0)
        True
    """

    name: ClassVar[str] = "no-passing"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du får inte passa så länge något kort går att påstå.",
    }

    @bs.hookimpl
    def may_pass(self) -> bool:
        return False
