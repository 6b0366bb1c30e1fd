"""A server that keeps nothing in memory: each request loads a game from SQLite, and stores it."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bluffstopp import Action, IllegalAction, InvalidInput, Phase, Rules, load_plugin_files
from bluffstopp.bots import CountingBot
from bluffstopp.codec import Record, dumps, from_data, loads, to_data
from bluffstopp.table import Status, Table

# --8<-- [start:server]
# The rules that games may use besides the installed ones.
PLUGINS = load_plugin_files(*Path(__file__).with_name("rules").glob("*.py")).rules
SCHEMA = """CREATE TABLE IF NOT EXISTS games
    (id INTEGER PRIMARY KEY, people INTEGER, record TEXT, undos INTEGER DEFAULT 0)"""
MOST_BOT_MOVES = 1000  # In one request. Bots that are left alone may play for ever.


@contextlib.contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    # A record holds the seed, so only this user may read the file.
    Path(path).touch(mode=0o600)
    Path(path).chmod(0o600)
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Locked before it reads, so that no process loses an action.
        db.execute(SCHEMA)
        yield db


def create(path: Path, players: int, people: int, rules: Rules = Rules()) -> int:
    """People take the first seats, and bots the rest."""
    if not 1 <= people <= players:
        raise InvalidInput(f"a table of {players} seats takes 1 to {players} people, not {people}")
    text = dumps(Table([None] * players, rules=rules).record)
    loads(text, Record, plugins=PLUGINS)  # Refuse now a game that could never be served.
    with transaction(path) as db:
        row = db.execute("INSERT INTO games (people, record) VALUES (?, ?)", (people, text))
        return row.lastrowid or 0


def load(db: sqlite3.Connection, game: int) -> tuple[int, Record, int]:
    """Return the number of people, the record, and the number of undos."""
    row = db.execute("SELECT people, record, undos FROM games WHERE id = ?", [game]).fetchone()
    if row is None:
        raise InvalidInput(f"there is no game {game}")
    people, text, undos = row
    return people, loads(text, Record, plugins=PLUGINS), undos


def serve(
    path: Path,
    game: int,
    seat: int | None,
    action: object = None,
    when: tuple[int, int] | None = None,
) -> dict[str, object]:
    """Make the action, if any, and let the bots move. Seat `None` only watches."""
    with transaction(path) as db:
        people, record, undos = load(db, game)
        if seat is not None and seat not in range(people):
            raise InvalidInput(f"no person sits at seat {seat}")
        bots = [CountingBot() for _ in range(people, record.players)]
        table = Table.resume(record, [*[None] * people, *bots])
        if action is not None:
            if when is None:
                raise InvalidInput("an action needs the `when` of the reply that it answers")
            undos_then, turn_number = when
            if undos_then != undos:  # An undo makes turn numbers repeat.
                raise IllegalAction("stale", "the action is from before an undo")
            made = from_data(action, Action, plugins=PLUGINS)
            table.seat(seat).submit(made, turn_number=turn_number)
        if seat is not None:
            move_bots(table, people)
            db.execute("UPDATE games SET record = ? WHERE id = ?", (dumps(table.record), game))
    view, events = table.seat(seat).view(), table.seat(seat).events()
    return {
        "view": to_data(view),
        "events": [to_data(event, rules=record.rules) for event in events],
        "when": (undos, view.turn_number),
    }


def move_bots(table: Table, people: int) -> None:
    """Let the bots move, but never before a person who is to answer a play or make a choice."""
    for _ in range(MOST_BOT_MOVES):
        state = table.state
        if state.phase is not Phase.TURN and any(seat < people for seat in state.to_act):
            return
        if table.run(max_steps=1) is not Status.LIMIT:
            return


def undo(path: Path, game: int, actions: int) -> None:
    """Go back to after so many actions."""
    with transaction(path) as db:
        _, record, _ = load(db, game)
        earlier = dumps(record.upto(actions))
        db.execute("UPDATE games SET record = ?, undos = undos + 1 WHERE id = ?", (earlier, game))


# --8<-- [end:server]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.db")
        game = create(path, players=3, people=1)
        print("Before:", serve(path, game, 0)["when"])
        print("After a pass:", serve(path, game, 0, {"type": "pass", "seat": 0}, (0, 1))["when"])
