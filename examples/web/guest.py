"""One connection, and all that is ever sent to it. Cards come only through its `Seat`."""

import asyncio
import json

import limits
from game import Game
from limits import Refusal

from bluffstopp import CoreAction, IllegalAction
from bluffstopp.codec import to_data
from bluffstopp.frontends import describe, menu, narrate

LOG_LENGTH = 300


class Guest:
    def __init__(self) -> None:
        self.token = ""
        self.seat: int | None = None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # `None` hangs up.
        self.is_open = True
        self._seen = 0
        self._shown: object = None

    def show(self, room: dict[str, object], game: Game, clock: object) -> None:
        """Send what is new to this seat. With nothing new, a frame would betray a drop."""
        seat = game.table.seat(self.seat)
        view, events = (seat.view(), seat.events(since=self._seen)) if game.started else (None, ())
        if not events and (room, view) == self._shown:
            return
        frame = {"type": "table", **room, "view": None, "clock": clock, "afresh": self._seen == 0}
        if view:
            timeouts = [(start, stop) for who, start, stop in game.timeouts if who == self.seat]
            late = {start for start, stop in timeouts if start < stop}
            en, sv = menu(view, "en", game.names), menu(view, "sv", game.names)
            frame["view"], frame["timeouts"] = to_data(view), len(timeouts)
            frame["menu"], frame["groups"] = {"en": to_data(en), "sv": to_data(sv)}, game.groups
            frame["log"] = [
                {"event": to_data(event), "late": i in late}
                | {"routine": not narrate([event], rules=view.rules, reader=self.seat)}
                | game.words(event, None if i in late else self.seat)
                for i, event in list(enumerate(events, self._seen))[-LOG_LENGTH:]
            ]
            # The menu tells all that these three do. They stay for the clients that read them.
            own = [move.action for move in en.moves if not isinstance(move.action, CoreAction)]
            frame["offers"] = [{"action": to_data(action), **game.words(action)} for action in own]
            frame["notes"] = [{"en": a, "sv": b} for a, b in zip(en.notes, sv.notes, strict=False)]
            frame["truths"] = {play.card.code: play.claim.code for play in view.true_plays()}
        self.send(frame)
        self._shown, self._seen = (room, view), self._seen + len(events) if view else 0

    def refuse(self, error: Refusal | IllegalAction) -> None:
        if isinstance(error, Refusal):
            self.send({"type": "refused", **error.why})
        else:
            words = {lang: describe(error, lang) for lang in limits.LANGUAGES}
            self.send({**to_data(error), **words, "type": "refused"})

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
