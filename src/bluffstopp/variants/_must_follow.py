from typing import ClassVar

import attrs

from bluffstopp import RuleHooks, State, hookimpl


@attrs.frozen
class MustFollow(RuleHooks):
    """No pass while you hold a card that makes a legal claim true. You may still bluff."""

    name: ClassVar[str] = "must-follow"
    swedish: ClassVar[dict[str, str]] = {
        "summary": (
            "Du får inte passa när du kan lägga ett ärligt kort. Du får fortfarande bluffa."
        ),
    }

    @hookimpl
    def may_pass(self, state: State) -> bool | None:
        if state.to_beat is None:
            return None
        rules, hand = state.rules, state.hands[state.on_turn]
        if any(rules.is_truthful(card, claim) for claim in rules.claims(state) for card in hand):
            return False
        return None
