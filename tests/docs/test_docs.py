"""Every code block of the README and the docs runs, and shown output is real."""

import os
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RUNNER = Path(__file__).with_name("run_page.py")
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    if "```" in page.read_text(encoding="utf-8")
]


@pytest.fixture
def run(tmp_path):
    """Runs a page in an environment of its own, on top of ours, so that it may install things."""
    layer, work = tmp_path / "env", tmp_path / "work"
    venv.create(layer, symlinks=True)
    [site] = layer.glob("lib/*/site-packages")
    (site / "below.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})\n"
    )
    for name in ("pip", "pytest", "mypy", "bluffstopp"):
        (layer / "bin" / name).write_text(f'#!/bin/sh\nexec python -P -m {name} "$@"\n')
        (layer / "bin" / name).chmod(0o755)
    work.mkdir()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "LANG", "PYTEST_"))}
    env |= {"PATH": f"{layer / 'bin'}:{env['PATH']}", "LANG": "C.UTF-8", "COLUMNS": "80"}
    return lambda page: subprocess.run(
        [layer / "bin/python", RUNNER, page],
        cwd=work,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_page(run, page):
    result = run(page)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    "block",
    [
        "```python\nassert 1 == 2\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```console\n$ echo one\ntwo\n```",
        "```console\n$ false\n...\n```",
        "```sh\nfalse\n```",
        "```json\n{\n```",
        "```\nuntested\n```",
    ],
)
def test_a_wrong_block_fails(run, tmp_path, block):
    (tmp_path / "page.md").write_text(block + "\n")
    assert run(tmp_path / "page.md").returncode == 1
