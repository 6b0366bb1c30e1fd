"""The web example as a running server, for its tests."""

import contextlib
import hashlib
import json
import re
import subprocess
import sys
import time
from pathlib import Path

from bluffstopp import load_plugin_files, load_rules
from bluffstopp.codec import Record
from bluffstopp.testing import stacked_deck

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "web"
COOKBOOK = sorted((ROOT / "examples/rules").glob("*.py"))
COOKBOOK.append(Path(__file__).with_name("web_own_rules.py"))
PLUGINS = load_plugin_files(*COOKBOOK).rules
NAMES = ["North", "East", "South", "West", "Wilhelmina Marie", "Cia", "Bo"]
# The server takes no seed, as it should not. Its deals and bots get one here, so tests repeat.
# It also gets the wrong file types that Windows may have, so that every test meets them.
SEEDED = """
import functools, mimetypes, random, secrets, bluffstopp.bots as bots
secrets.randbits = random.Random(1).getrandbits
bots.ExpertBot = functools.partial(bots.ExpertBot, seed=1)
for suffix in (".js", ".css", ".html"):
    mimetypes.add_type("text/plain", suffix)
import server
server.main()
"""


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Server:
    def __init__(self, folder):
        self.data, self.log = folder / "data", folder / "server.log"
        self.data.mkdir()
        self.port, self.process = 0, None

    def start(self, *, cookbook=False, **options):
        """On the same port as last time. Unless told otherwise, no person's time runs out."""
        options = {"bot": 0, "window": 600, "turn": 600, "away": 600} | options
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        flags += [f"--plugin={path}" for path in COOKBOOK if cookbook]
        return self.run([sys.executable, "-c", SEEDED, f"--data={self.data}", *flags], EXAMPLE)

    def run(self, command, cwd=None):
        with self.log.open("w") as log:
            command = [*command, f"--port={self.port}"]
            self.process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)

        def address():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"running on (http://\S+:(\d+))", self.log.read_text())

        found = wait_until(address)
        self.url, self.port = found[1], int(found[2])
        return self

    def kill(self):
        """With no chance to tidy up, as in a crash."""
        if self.process:
            self.process.kill()
            self.process.wait()
            assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def path(self, table):
        return self.data / f"table-{table}.json"

    def record(self, table):
        return Record.load(self.path(table), plugins=PLUGINS)

    def stage(self, table, hands, *, people, opening="5H", rules=(), actions=(), seed=1):
        """Save a started game for the next start to find. Seat n's token is `token-n`."""
        rules = load_rules(*rules, plugins=PLUGINS)
        hashes = [hashlib.sha256(f"token-{n}".encode()).hexdigest() for n in range(people)]
        meta = {"people": json.dumps(list(zip(NAMES, hashes, strict=False))), "started": "true"}
        deck = stacked_deck(hands, opening, rules=rules)
        Record(len(hands), rules, seed, None, deck, actions, meta).save(self.path(table))


@contextlib.contextmanager
def server_in(folder):
    server = Server(folder)
    try:
        yield server
    finally:
        server.kill()
