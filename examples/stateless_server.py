"""A server that keeps nothing in memory: each request loads a game from SQLite, and stores it."""

import contextlib
import importlib
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bluffstopp import Action, IllegalAction, RuleHooks, Rules
from bluffstopp.bots import CountingBot
from bluffstopp.codec import Record, dumps, from_data, loads, to_data
from bluffstopp.table import Table


def cookbook() -> Iterator[type]:
    """Yield the rules in the folder `rules` beside this file."""
    sys.path.append(str(folder := Path(__file__).with_name("rules")))
    for file in sorted(folder.glob("*.py")):
        for cls in vars(importlib.import_module(file.stem)).values():
            if isinstance(cls, type) and issubclass(cls, RuleHooks) and cls.__module__ == file.stem:
                yield cls


# --8<-- [start:server]
PLUGINS = [*cookbook()]  # The rules that games may use besides the installed ones.
SCHEMA = """CREATE TABLE IF NOT EXISTS games
    (id INTEGER PRIMARY KEY, people INTEGER, record TEXT, undos INTEGER DEFAULT 0)"""


@contextlib.contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Locked before it reads, so that no process loses an action.
        db.execute(SCHEMA)
        yield db


def create(path: Path, players: int, people: int, rules: Rules = Rules()) -> int:
    """People take the first seats, and bots the rest."""
    text = dumps(Table([None] * players, rules=rules).record)
    loads(text, Record, plugins=PLUGINS)  # Refuse now a game that could never be served.
    with transaction(path) as db:
        row = db.execute("INSERT INTO games (people, record) VALUES (?, ?)", (people, text))
        return row.lastrowid or 0


def serve(
    path: Path, game: int, seat: int, action: object = None, when: tuple[int, int] = (0, 0)
) -> dict[str, object]:
    """Make the action, if any, and let the bots answer. `when` is that of the last reply."""
    with transaction(path) as db:
        query = "SELECT people, record, undos FROM games WHERE id = ?"
        people, text, undos = db.execute(query, [game]).fetchone()
        record = loads(text, Record, plugins=PLUGINS, verify=False)  # Resuming replays it anyway.
        bots = [CountingBot() for _ in range(people, record.players)]
        table = Table.resume(record, [*[None] * people, *bots])
        if action is not None:
            if when[0] != undos:  # An undo makes turn numbers repeat.
                raise IllegalAction("stale", "the action is from before an undo")
            made = from_data(action, Action, plugins=PLUGINS)
            table.seat(seat).submit(made, turn_number=when[1])
        table.run()
        db.execute("UPDATE games SET record = ? WHERE id = ?", (dumps(table.record), game))
    view, events = table.seat(seat).view(), table.seat(seat).events()
    return {
        "view": to_data(view),
        "events": [to_data(event, rules=record.rules) for event in events],
        "when": (undos, view.turn_number),
    }


def undo(path: Path, game: int, actions: int) -> None:
    """Go back to after so many actions."""
    with transaction(path) as db:
        [text] = db.execute("SELECT record FROM games WHERE id = ?", [game]).fetchone()
        earlier = dumps(loads(text, Record, plugins=PLUGINS).upto(actions))
        db.execute("UPDATE games SET record = ?, undos = undos + 1 WHERE id = ?", (earlier, game))


# --8<-- [end:server]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        game = create(path, players=3, people=1)
        print("Before:", serve(path, game, 0)["when"])
        print("After a pass:", serve(path, game, 0, {"type": "pass", "seat": 0}, (0, 1))["when"])
