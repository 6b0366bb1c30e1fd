from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class MustFollow(bs.RuleHooks):
    """No pass while you hold a card that makes a legal claim true. You may still bluff.

    Its name is `must-follow`.

    Examples:
        >>> from bluffstopp import Pass, legal_actions, load_rules
        >>> from bluffstopp.testing import position
        >>> rules = load_rules("must-follow")
        >>> Pass(0) in legal_actions(position(["9H", "2C"], to_beat="5H", rules=rules), 0)
        False
        >>> Pass(0) in legal_actions(position(["9S", "2C"], to_beat="5H", rules=rules), 0)
        True
    """

    name: ClassVar[str] = "must-follow"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du får inte passa när du kan lägga ett ärligt kort, men du får bluffa.",
    }

    @bs.hookimpl
    def may_pass(self, state: bs.State) -> bool | None:
        if state.to_beat is None:
            return None
        rules, hand = state.rules, state.hands[state.on_turn]
        if any(rules.is_truthful(card, claim) for claim in rules.claims(state) for card in hand):
            return False
        return None
