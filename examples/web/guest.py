"""One connection, and all that is ever sent to it. Cards come only from its own updates."""

import asyncio
import json
from collections.abc import Mapping, Sequence

import limits
from game import Game, has_several_deals, is_over
from limits import Refusal

from bluffstopp import Challenged, Event, IllegalAction, Phase
from bluffstopp.codec import to_data
from bluffstopp.frontends import describe, menu, narrate
from bluffstopp.host import Pace, Update

LOG_LENGTH = 300


class Guest:
    def __init__(self) -> None:
        self.token = ""
        self.seat: int | None = None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # `None` hangs up.
        self.is_open = True
        self._seen = 0
        self._shown: object = None

    def show(
        self, room: Mapping[str, object], game: Game, latest: Update[int | None], pace: Pace
    ) -> None:
        """Send what is new to this seat. With nothing new, a frame would betray a drop."""
        view, events, deadline = latest
        shown = (room, self.seat, (view, len(events), deadline) if game.started else None)
        if shown == self._shown:
            return
        frame = {"type": "table", **room, **game.rules_for_page, "seat": self.seat}
        frame |= {"view": None, "over": False, "clock": None, "afresh": self._seen == 0}
        if game.started:
            late = set() if self.seat is None else game.timeouts.events[self.seat].copy()
            first = max(self._seen, len(events) - LOG_LENGTH)
            frame |= {
                "view": to_data(view),
                "over": is_over(view),
                "several_deals": has_several_deals(view),
                "clock": _clock(latest, pace),
                "pause": pace.bot,
                "menu": {lang: to_data(menu(view, lang, game.names)) for lang in limits.LANGUAGES},
                "timeouts": sum(place < len(events) for place in late),
                "log": [
                    self._line(game, event) | {"late": place in late}
                    for place, event in enumerate(events[first:], first)
                ],
            }
        self.send(frame)
        self._shown, self._seen = shown, len(events) if game.started else 0

    def _line(self, game: Game, event: Event) -> dict[str, object]:
        line: dict[str, object] = {
            "event": to_data(event, rules=game.rules),
            "routine": not narrate([event], rules=game.rules, reader=self.seat),
            **game.words(event, self.seat),
        }
        if isinstance(event, Challenged):
            line["said"] = {
                lang: game.rules.describe_claim(event.claim, lang, len(event.cards))
                for lang in limits.LANGUAGES
            }
        return line

    def refuse(self, error: Refusal | IllegalAction, names: Sequence[str] | None = None) -> None:
        if isinstance(error, Refusal):
            self.send({"type": "refused", **error.why})
        else:
            words = {lang: describe(error, lang, names) for lang in limits.LANGUAGES}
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


def _clock(latest: Update[int | None], pace: Pace) -> dict[str, object] | None:
    """How many seconds the seat has left, and of how many."""
    view, _, deadline = latest
    if deadline is None:
        return None
    is_own_move = view.seat in view.to_act and view.phase is not Phase.WINDOW
    left = round(deadline - asyncio.get_running_loop().time(), 1)
    return {"left": left, "total": pace.turn if is_own_move else pace.window}
