"""The Python programs in the docs of each release still run. What they print may change.

Each release's `programs` folder has the code blocks of its pages, but for pages that an earlier
release had in the same form. Where the changelog gives an upgrade step, it has been applied.
"""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
RUNNER = HERE.parent / "docs/run_page.py"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "0.3.0"])
def test_the_documented_programs_run(release, tmp_path):
    pages = sorted((HERE / release / "programs").glob("*.md"))
    assert pages
    failures = {}
    for page in pages:
        folder = tmp_path / page.stem
        folder.mkdir()
        command = [sys.executable, RUNNER, page, "--any-output"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            failures[page.name] = done.stdout + done.stderr
    assert failures == {}
