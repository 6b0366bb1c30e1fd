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
        self._seen = len(game.public.events())
        self._started = self._made = time.monotonic()
        self._left: dict[int | None, float] = {}

    def note_departure(self, seat: int | None) -> None:
        self._left[seat] = time.monotonic()

    def note_moves(self) -> None:
        """Start over after a public move. An accept buys the others no time."""
        events = self._game.public.events(since=self._seen)
        self._seen += len(events)
        if any(not isinstance(event, Accepted) for event in events):
            reveal = any(isinstance(event, Challenged | Accused) for event in events)
            self._started = time.monotonic() + (2.5 * self._pace.bot if reveal else 0)

    def dial(self) -> dict[str, float]:
        """What a person who is to act has left, and of how much."""
        total = (
            self._pace.window if self._game.public.view().phase is Phase.WINDOW else self._pace.turn
        )
        return {"left": round(self._started + total - time.monotonic(), 1), "total": total}

    def next_due(self, here: set[int]) -> tuple[float, int]:
        """The seconds until the server must move for a seat, and that seat."""
        game, pace, view = self._game, self._pace, self._game.public.view()
        is_window = view.phase is Phase.WINDOW
        # People get the first chance to challenge. On a turn, the room adds time to think.
        pause = pace.bot * (2 if is_window and here.intersection(view.to_act) else 0.5)
        limit = self._started + (pace.window if is_window else pace.turn)

        def due(seat: int) -> float:
            if game.is_bot(seat):
                return self._started + pause
            if seat in here:
                return limit
            given_up = self._left.get(seat, self._made) + pace.away
            return min(limit, max(self._started + pause, given_up))

        seat = min(view.to_act, key=due)
        return due(seat) - time.monotonic(), seat
