from typing import ClassVar

from bluffstopp import Action, View, hookimpl

from ._luck import luck_from


class RandomBot:
    """Picks any legal action, each as likely as the next.

    Args:
        seed: The same seed gives the same choices.
    """

    name: ClassVar[str] = "random"

    def __init__(self, *, seed: int | None = None) -> None:
        self._luck = luck_from(seed)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        return self._luck.choice(view.legal_actions)
