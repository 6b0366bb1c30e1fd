"""The rules of the cookbook as each release had them."""

import importlib.util
import sys
from pathlib import Path

from bluffstopp import RuleHooks

HERE = Path(__file__).parent


def cookbook_of(release):
    """Import the release's recipes under names of their own, so that today's can be beside them."""
    rules = []
    for file in sorted((HERE / release / "rules").glob("*.py")):
        name = f"released_{release.replace('.', '_')}_{file.stem}"
        spec = importlib.util.spec_from_file_location(name, file)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        rules += [cls for cls in classes if RuleHooks in cls.__bases__ and cls.__module__ == name]
    return rules


RELEASED = {release: cookbook_of(release) for release in ("0.2.0", "0.3.0")}
