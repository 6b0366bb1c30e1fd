"""The rules of the cookbook as each release had them."""

from pathlib import Path

from bluffstopp import load_plugin_files

HERE = Path(__file__).parent
RELEASED = {
    release: list(load_plugin_files(*sorted((HERE / release / "rules").glob("*.py"))).rules)
    for release in ("0.2.0", "0.3.0")
}
