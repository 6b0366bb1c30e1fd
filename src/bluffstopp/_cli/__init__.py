"""The `bluffstopp` command."""

from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    try:
        from ._main import run  # Here, so that Ctrl-C is caught while the commands load.

        return run(argv)
    except KeyboardInterrupt:
        return 130  # The shell's status for a program that Ctrl-C ended.
