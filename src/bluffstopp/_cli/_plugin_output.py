"""What the commands do about the files that `--plugin` loads."""

import contextlib
import os
import sys
from collections.abc import Iterator

from bluffstopp import PluginFiles, Rules
from bluffstopp._plugins import name_of

_STDOUT = 1
_STDERR = 2


def warn_if_unused(files: PluginFiles, *rule_sets: Rules) -> None:
    """Warn if no loaded rule is in use: it is easy to forget that `--rule` is needed too."""
    used = {type(plugin) for rules in rule_sets for plugin in rules.all_plugins}
    if files.rules and used.isdisjoint(files.rules):
        name = name_of(files.rules[0])
        print(f"bluffstopp: {name} is loaded but off; add --rule {name}", file=sys.stderr)


@contextlib.contextmanager
def output_to_stderr() -> Iterator[None]:
    """Redirect standard output, also from C, so that plugins cannot spoil a report on it."""
    sys.stdout.flush()
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # Either of them may be closed.
            real_stdout = os.dup(_STDOUT)
            stack.callback(os.close, real_stdout)
            os.dup2(_STDERR, _STDOUT)
            stack.callback(os.dup2, real_stdout, _STDOUT)
            stack.callback(sys.stdout.flush)
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        yield
