from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class PassPenalty(bs.RuleHooks):
    """A pass draws cards, unless no claim was legal.

    Its name is `pass-penalty`. The offence is `Offence("pass")`.

    Attributes:
        cards: How many, from 1 up.

    Examples:
        >>> from bluffstopp import Pass, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> state = position(["2C", "3C"], to_beat="5H", rules=load_rules("pass-penalty:cards=2"))
        >>> len(apply(state, Pass(0)).hands[0])
        3
    """

    name: ClassVar[str] = "pass-penalty"
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Den som passar drar kort, utom när inget kort gick att påstå.",
        "cards": "Hur många, från 1.",
    }

    cards: int = attrs.field(default=1, validator=bs.between(1))

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> list[bs.Effect] | None:
        if isinstance(event, bs.Passed) and state.rules.claims(state):
            return [bs.Penalize(event.seat, bs.Offence("pass"), bs.DrawCards(self.cards))]
        return None

    @bs.hookimpl
    def offences(self, lang: str) -> list[tuple[str, bs.Offence, bs.Penalty]]:
        words = "Att passa" if lang == "sv" else "A pass"
        return [(words, bs.Offence("pass"), bs.DrawCards(self.cards))]
