"""Asking a frontend to choose, while the game may move on in other threads."""

from bluffstopp import IllegalAction, view_for

from ._frontend import SeatedFrontend
from ._live_game import LiveGame

MAX_TRIES = 10


class Question:
    """One request to a frontend for an action. Create it under the lock, and `ask` outside it."""

    def __init__(self, game: LiveGame, frontend: SeatedFrontend, hook: str) -> None:
        assert frontend.seat is not None
        self.game, self.frontend, self.seat = game, frontend, frontend.seat
        self.hook = hook
        if hook == "interject":
            game.may_interject.remove(self.seat)
        self.view = view_for(game.log.state, self.seat)
        self.decision = game.log.decision(self.seat)
        self.seen = len(game.log.seen[self.seat])

    def ask(self) -> bool:
        """Return whether the seat moved on, by this answer or by a `submit` or `replace`."""
        game, frontend = self.game, self.frontend
        for _ in range(MAX_TRIES):
            action = frontend.call(self.hook, self.view)
            with game.lock:
                moved_on = game.log.decision(self.seat) != self.decision or self._is_replaced()
                if action is None and self.hook == "choose_action":
                    frontend.postponed = self.decision
                if action is None or moved_on or self._is_overtaken():
                    return moved_on
                try:
                    game.commit(self.seat, action, self.view.turn_number)
                    return True
                except IllegalAction as error:
                    # Copy the error: the original's traceback would expose the state.
                    refusal = IllegalAction(error.code, str(error))
            frontend.call("action_rejected", refusal)
            with game.lock:
                if self._is_replaced() or self._is_overtaken():
                    return True
        problem = f"chose illegally {MAX_TRIES} times in a row ({refusal.code})"
        raise frontend.fault(self.hook, problem) from refusal

    def _is_overtaken(self) -> bool:
        # Count only this seat's events: asking again after a hidden action would reveal it.
        return len(self.game.log.seen[self.seat]) != self.seen

    def _is_replaced(self) -> bool:
        return self.game.seats[self.seat] is not self.frontend
