"""One connection, and all that is ever sent to it. The game comes only through its `Seat`."""

import asyncio
import json

import limits
from limits import Refusal

from bluffstopp import BluffstoppError, IllegalAction
from bluffstopp.codec import dumps
from bluffstopp.frontends import describe
from bluffstopp.table import Seat

LOG_LENGTH = 300


class Guest:
    def __init__(self) -> None:
        self.seat: int | None = None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # `None` hangs up.
        self.is_open = True
        self._seen = 0
        self._shown: object = None

    def show(
        self, room: dict[str, object], seat: Seat | None, names: list[str], clock: object
    ) -> None:
        """Send what is new to this seat. With nothing new, a frame would betray a drop."""
        view, events = (seat.view(), seat.events(since=self._seen)) if seat else (None, ())
        if not events and (room, view) == self._shown:
            return
        log = [
            {"event": json.loads(dumps(event))}
            | {lang: describe(event, lang, names, rules=view.rules) for lang in ("en", "sv")}
            for event in events[-LOG_LENGTH:]
            if view
        ]
        game = {"view": view and json.loads(dumps(view)), "log": log, "clock": clock}
        self.send({"type": "table", **room, **game, "afresh": self._seen == 0})
        self._shown, self._seen = (room, view), self._seen + len(events) if seat else 0

    def refuse(self, error: Refusal | BluffstoppError) -> None:
        code = error.code if isinstance(error, Refusal | IllegalAction) else "bad-message"
        self.send({"type": "refused", "code": code, "message": str(error)})

    def send(self, frame: dict[str, object]) -> None:
        """Never waits. A client that falls far behind is hung up on, and resumes when it can."""
        if self.outbox.qsize() >= limits.UNSENT_FRAMES:
            self.hang_up()
        if self.is_open:
            self.outbox.put_nowait(json.dumps(frame))

    def hang_up(self) -> None:
        if self.is_open:
            self.is_open = False
            self.outbox.put_nowait(None)
