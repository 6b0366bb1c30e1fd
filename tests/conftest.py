import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from bluffstopp._plugins import _files

# These import more than the `dev` extra installs, so the quick run must not even collect them.
NEED_EXTRAS = ["rl", "arena/test_workers.py", "examples/test_web_*.py", "docs/test_docstrings.py"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    is_quick_run = config.option.markexpr == "not slow"
    if is_quick_run and any(collection_path.match(f"tests/{path}") for path in NEED_EXTRAS):
        return True
    return None


@pytest.fixture(autouse=True)
def _forget_temporary_plugin_files(tmp_path_factory):
    """Many tests load a `mine.py` of their own, and each expects to be the first."""
    yield
    temporary = str(tmp_path_factory.getbasetemp())
    sys.path[:] = [folder for folder in sys.path if not folder.startswith(temporary)]
    for name, source in list(_files._LOADED.items()):
        if source.path.startswith(temporary):
            sys.modules.pop(name, None)
            del _files._LOADED[name]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # Only the browser tests need it.

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
