"""A chat bot's side of one game: people, bots, time limits and restarts."""

import asyncio
import tempfile
from pathlib import Path

# --8<-- [start:host]
from bluffstopp import IllegalAction, InvalidInput, Rules
from bluffstopp.bots import ExpertBot
from bluffstopp.codec import Record
from bluffstopp.frontends import describe, help_for, narrate, parse_actions, prompt_for
from bluffstopp.host import Host, Pace
from bluffstopp.table import Table

GRACE = 3  # For so many seconds after a timeout, a message counts as a late answer.
RECAP = 15  # The most lines of log in one message. After a restart, there may be many more.


class ChatGame:
    """`await send(seat, text)` sends a private message. Bots play the seats after the people."""

    def __init__(self, path, people, bots, send, *, rules=Rules(), pace=Pace()):
        def save(action=None):
            self.table.record.save(path)

        self.people, self.send = people, send
        self.names = [*people, *(f"Bot {number + 1}" for number in range(bots))]
        seats = [None] * len(people) + [ExpertBot() for _ in range(bots)]
        if path.exists():  # `plugins` is needed only for rules that are not installed.
            record = Record.load(path, plugins=[type(rule) for rule in rules.plugins])
            self.table = Table.resume(record, seats, on_action=save)
        else:
            self.table = Table(seats, rules=rules, on_action=save)
            save()  # Or a restart before the first move would deal new cards.
        self.host = Host(self.table, pace=pace)
        self.shown = [self.table.seat(seat).view() for seat in range(len(people))]
        self.missed = {}  # By seat: the view on which its time ran out, and when.
        self.moving = set()  # The seats that are in the middle of a move of several actions.

    async def run(self):
        people = map(self.keep_told, range(len(self.people)))
        status, *_ = await asyncio.gather(self.host.run(), *people)
        return status

    async def keep_told(self, seat):
        due = None
        async for view, events, deadline in self.host.updates(seat):
            lines = narrate(events, names=self.names, rules=view.rules, reader=seat)[-RECAP:]
            before, now = self.shown[seat], asyncio.get_running_loop().time()
            if due is not None and due <= now and seat in before.to_act:
                lines.insert(0, "Your time ran out.")
                self.missed[seat] = before, now
            is_new = lines or deadline != due or view.legal_actions != before.legal_actions
            is_asked = seat in view.to_act or deadline is not None
            if is_new and is_asked and not (seat in self.moving and view.interrupted):
                lines.append(describe(view, names=self.names, reader=seat))
                lines.append(prompt_for(view, names=self.names))
            if lines:
                await self.send(seat, "\n".join(lines))
            self.shown[seat], due = view, deadline

    async def on_message(self, seat, text):
        view, when = self.missed.pop(seat, (None, 0))
        if view is None or when + GRACE < asyncio.get_running_loop().time():
            view = self.shown[seat]
        if text.strip(" /") in ("?", "help"):
            await self.send(seat, help_for(view, names=self.names) or "It is not your turn.")
            return
        try:
            *first, last = parse_actions(text, view, names=self.names)
            self.moving.add(seat)
            for action in first:
                await self.host.submit(seat, action, turn_number=view.turn_number)
            self.moving.discard(seat)
            await self.host.submit(seat, last, turn_number=view.turn_number)
        except IllegalAction as error:
            self.moving.discard(seat)
            await self.send(seat, describe(error, names=self.names))
        except InvalidInput as error:
            await self.send(seat, str(error))

    def on_leave(self, seat):
        self.table.replace(seat, ExpertBot())

    def on_return(self, seat):
        self.table.replace(seat, None)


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
