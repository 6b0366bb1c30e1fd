"""Hints: what the expert would do in a person's place, knowing only what that person has seen."""

from collections.abc import Sequence

from bluffstopp import Event, View
from bluffstopp.bots import ExpertBot

from ._describe import describe
from ._wording import pick, quoted

_SHOWN = 3


def hint_lines(view: View, events: Sequence[Event], lang: str, names: Sequence[str]) -> list[str]:
    expert = ExpertBot(seed=0)
    expert.game_started(view, events)
    evaluation = expert.evaluate(view)
    lines = []
    if (bluff := evaluation.bluff) is not None and view.seat != view.on_turn:
        en, sv = (
            f"The chance of a bluff is about {bluff:.0%}.",
            f"Chansen att det är en bluff är omkring {bluff:.0%}.",
        )
        lines.append(pick(lang, en, sv))
    moves: dict[str, float] = {}
    for action, chance in evaluation.chances.items():
        # Where suits do not matter, several actions read the same.
        moves.setdefault(quoted(describe(action, lang, names, rules=view.rules), lang), chance)
    for move, chance in list(moves.items())[:_SHOWN]:
        en, sv = f"{move}: about {chance:.0%} to win", f"{move}: omkring {chance:.0%} att vinna"
        lines.append(pick(lang, en, sv))
    return lines or [pick(lang, "The expert would let it be.", "Experten skulle låta bli.")]
