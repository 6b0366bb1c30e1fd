"""An app frozen by PyInstaller finds installed rules, runs the command, and starts workers."""

import os
import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.slow

APP = """
import sys

from bluffstopp import load_rules
from bluffstopp.arena import tournament
from bluffstopp.bots import HonestBot

if __name__ == "__main__":
    if sys.argv[1:] == ["study"]:
        rules = load_rules("same-rank")
        print(tournament([HonestBot] * 2, rules=rules, games=8, seed=1, workers=2).games, "games")
    else:
        from bluffstopp.__main__ import main

        sys.exit(main())
"""
# They are in the environment of the full run, and would take minutes to bundle.
UNUSED = "torch dask distributed matplotlib numpy hypothesis IPython pygame pandas tqdm mypy pytest"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    package = ROOT / "examples/bluffstopp-same-rank"
    install = ["pip", "install", "-q", "--no-deps", "--target", folder / "site", package]
    subprocess.run([sys.executable, "-m", *install], check=True)
    (folder / "app.py").write_text(APP)
    build = ["PyInstaller", "--log-level=ERROR", *(f"--exclude-module={n}" for n in UNUSED.split())]
    env = os.environ | {"PYTHONPATH": str(folder / "site")}
    subprocess.run([sys.executable, "-m", *build, "app.py"], cwd=folder, env=env, check=True)
    return folder / "dist/app/app"


def test_a_frozen_app(app):
    expected = {
        "--version": "bluffstopp 0.",
        "play --watch --rule same-rank,drop --seed 1 --lang en": " won",
        "arena honest honest --rule same-rank --games 8 --workers 2": "8 games",
        "study": "8 games",
    }
    for arguments, output in expected.items():
        done = subprocess.run(
            [app, *arguments.split()], capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0 and output in done.stdout, (arguments, done.stderr)
