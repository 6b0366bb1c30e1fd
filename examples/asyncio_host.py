"""A chat bot's side of one game: people, bots, time limits and restarts."""

import asyncio
import tempfile
from pathlib import Path

# --8<-- [start:host]
from bluffstopp import IllegalAction, InvalidInput, Rules
from bluffstopp.bots import ExpertBot
from bluffstopp.codec import Record
from bluffstopp.frontends import describe, narrate, parse_actions, prompt_for
from bluffstopp.host import Host, Pace
from bluffstopp.table import Table


class ChatGame:
    """`await send(seat, text)` sends a private message. Bots play the seats after the people."""

    def __init__(self, path, people, bots, send, *, rules=Rules(), pace=Pace()):
        def save(action=None):
            self.table.record.save(path)

        self.people, self.send = people, send
        self.names = [*people, *(f"Bot {number + 1}" for number in range(bots))]
        seats = [None] * len(people) + [ExpertBot() for _ in range(bots)]
        if path.exists():
            record = Record.load(path, plugins=map(type, rules.plugins))
            self.table = Table.resume(record, seats, on_action=save)
        else:
            self.table = Table(seats, rules=rules, on_action=save)
            save()  # Or a restart before the first move would deal new cards.
        self.host = Host(self.table, pace=pace)
        # A message is read against what its sender was last shown, so a late one is refused.
        self.shown = [self.table.seat(seat).view() for seat in range(len(people))]

    async def run(self):
        await asyncio.gather(self.host.run(), *map(self.keep_told, range(len(self.people))))

    async def keep_told(self, seat):
        was_asked = None
        async for view, events, deadline in self.host.updates(seat):
            lines = narrate(events, names=self.names, rules=view.rules, reader=seat)
            is_asked = seat in view.to_act or deadline is not None
            if is_asked and (lines or was_asked != view.legal_actions):
                lines.append(describe(view, names=self.names, reader=seat))
                lines.append(prompt_for(view, names=self.names))
            if lines:
                await self.send(seat, "\n".join(lines))
            self.shown[seat], was_asked = view, view.legal_actions

    async def on_message(self, seat, text):
        view = self.shown[seat]
        try:
            for action in parse_actions(text, view, names=self.names):
                await self.host.submit(seat, action, turn_number=view.turn_number)
        except IllegalAction as error:
            await self.send(seat, describe(error, names=self.names))
        except InvalidInput as error:
            await self.send(seat, str(error))

    def on_leave(self, seat):
        self.table.replace(seat, ExpertBot())


# --8<-- [end:host]


async def main(path):
    async def send(seat, text):
        print(text)

    # Anna types nothing that makes sense, so her time runs out at each move.
    game = ChatGame(path, ["Anna"], 2, send, pace=Pace(bot=0, window=0.01, turn=0.01))
    await game.on_message(0, "hello")
    await game.run()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "game.json")))
