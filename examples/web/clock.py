"""When a seat's time is up. It goes by public facts alone, so no pause tells of a drop."""

import time
from dataclasses import dataclass

from game import Game

from bluffstopp import Accepted, Challenged, Phase
from bluffstopp.variants import Accused


@dataclass(frozen=True)
class Pace:
    """All in seconds."""

    bot: float = 1.2
    window: float = 12
    turn: float = 90
    away: float = 30
    keep: float = 12 * 3600


class Clock:
    def __init__(self, game: Game, pace: Pace) -> None:
        self._game, self._pace = game, pace
        self._seen = game.public.snapshot()
        self._started = self._made = time.monotonic()
        self.left_at: dict[int | None, float] = {}
        self.may_interject = False

    def note_moves(self) -> None:
        """Start over after a public move. An accept buys the others no time."""
        (before, count), self._seen = self._seen, self._game.public.snapshot()
        news = {type(event) for event in self._game.public.events(since=count)}
        is_same_window = news == {Accepted} and self._seen[0].phase is Phase.WINDOW
        if self._seen != (before, count) and not is_same_window:
            reveal = 2.5 * self._pace.bot if news & {Challenged, Accused} else 0
            self._started, self.may_interject = time.monotonic() + reveal, True

    def dial(self) -> dict[str, float]:
        """What a person who is to act has left, and of how much."""
        total = self._pace.window if self._seen[0].phase is Phase.WINDOW else self._pace.turn
        return {"left": round(self._started + total - time.monotonic(), 1), "total": total}

    def next_due(self, here: set[int]) -> tuple[float, int | None]:
        """The seconds until the server must move, and for which seat. `None` is out of turn."""
        game, pace, view = self._game, self._pace, self._game.public.view()
        # People get the first chance to act on what a rule shows.
        pause = pace.bot * (2 if view.phase is Phase.WINDOW and view.memories else 0.5)
        limit = self._started + self.dial()["total"]

        def due(seat: int) -> float:
            if game.is_bot(seat):
                return self._started + pause
            if seat in here:
                return limit
            given_up = self.left_at.get(seat, self._made) + pace.away
            return min(limit, max(self._started + pause, given_up))

        # People answer first, so that no bot cuts short the time that their clock shows.
        seat = min(view.to_act, key=lambda seat: (game.is_bot(seat), due(seat)))
        if self.may_interject and due(seat) > self._started + pause:
            return self._started + pause - time.monotonic(), None
        return due(seat) - time.monotonic(), seat
