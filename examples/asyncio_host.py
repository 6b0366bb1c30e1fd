"""A host for one game under asyncio: timed windows and choices, leavers, and restarts."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

from bluffstopp import Accept, Action, Outcome, Phase, Rules
from bluffstopp.bots import HonestBot
from bluffstopp.codec import Record
from bluffstopp.table import Status, Table


# --8<-- [start:host]
class Host:
    """Every seat is driven from outside, by `submit`, until its player leaves.

    A choice gets as long as a window, unless `choice_seconds` is given. A turn has no limit.
    """

    def __init__(
        self,
        path: Path,
        players: int,
        window_seconds: float,
        choice_seconds: float | None = None,
        rules: Rules = Rules(),
    ) -> None:
        def save(_: Action) -> None:
            self.table.record.save(path)

        if path.exists():
            record = Record.load(path, plugins=map(type, rules.plugins))
            self.table = Table.resume(record, [None] * record.players, on_action=save)
        else:
            self.table = Table([None] * players, rules=rules, on_action=save)
            self.table.record.save(path)  # Or a restart before the first action would deal anew.
        self.seconds = {
            Phase.WINDOW: window_seconds,
            Phase.CHOICE: choice_seconds or window_seconds,
        }
        self.wake = asyncio.Event()

    def submit(self, seat: int, action: Action, turn_number: int) -> None:
        self.table.seat(seat).submit(action, turn_number=turn_number)
        self.wake.set()

    def leave(self, seat: int) -> None:
        self.table.replace(seat, HonestBot())
        self.wake.set()

    async def run(self) -> Outcome | None:
        now, timed, deadline = asyncio.get_running_loop().time, None, None
        while (status := self.table.run(max_steps=10)) is not Status.OVER:
            if status is Status.LIMIT:
                await asyncio.sleep(0)  # Let others in between the bots' moves.
                continue
            self.wake.clear()
            view = self.table.seat(None).view()
            # A window has one clock for all its answers. A rule's choice has its own.
            choosers = view.to_act if view.phase is Phase.CHOICE else ()
            if (waiting := (view.turn_number, view.phase, choosers)) != timed:
                seconds = self.seconds.get(view.phase)
                timed, deadline = waiting, None if seconds is None else now() + seconds
            elif deadline is not None and now() >= deadline:
                self.time_out(view.to_act[0])
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self.wake.wait()
        return self.table.state.outcome

    def time_out(self, seat: int) -> None:
        """Accept the play, or take the first action of the choice."""
        view = self.table.seat(seat).view()
        action = Accept(seat) if view.phase is Phase.WINDOW else view.legal_actions[0]
        self.submit(seat, action, view.turn_number)


# --8<-- [end:host]


async def main(path: Path) -> None:
    host = Host(path, players=3, window_seconds=0.05)
    running = asyncio.create_task(host.run())
    while (view := host.table.seat(0).view()).phase is Phase.TURN:
        seat = view.on_turn  # A play, or on an opening ace, a pass.
        host.submit(seat, host.table.seat(seat).view().legal_actions[0], view.turn_number)
    while host.table.state.phase is Phase.WINDOW:
        await asyncio.sleep(0.01)
    print("Nobody answered, so the play stands:", host.table.record.actions[-2:])

    running.cancel()
    restarted = Host(path, players=3, window_seconds=0.05)
    print("The same game after a restart:", restarted.table.state == host.table.state)

    for seat in range(3):
        restarted.leave(seat)
    print("Everybody left, and bots finished it:", await restarted.run())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "game.json")))
