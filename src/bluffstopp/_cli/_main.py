"""Reads the command line, runs a command, and turns its failures into short messages."""

import argparse
import contextlib
import io
import multiprocessing
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from bluffstopp import BluffstoppError, PluginError
from bluffstopp._plugins import UnknownRule
from bluffstopp.frontends._screen import is_closed_pipe
from bluffstopp.frontends._wording import plain
from bluffstopp.table import FrontendError

from . import _arena, _check, _play, _plugins, _replay

# Each module has `add_arguments(parser)` and `run(args)`.
_COMMANDS = {
    "play": (_play, "play a game in the terminal"),
    "replay": (_replay, "show a saved game, move by move"),
    "plugins": (_plugins, "list the rules and the frontends"),
    "check": (_check, "search rules for faults and clashes"),
    "arena": (_arena, "compare bots over many games"),
}
# The shell's status for a program that SIGPIPE ended.
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {plain(message)}\nSee '{self.prog} --help'.\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import, and seldom needed.

        print(f"bluffstopp {version('bluffstopp')}")
        parser.exit()


def make_parser() -> argparse.ArgumentParser:
    # No abbreviations: a new option would break the scripts that use one.
    parser = _Parser(
        prog="bluffstopp",
        description="Bluffstopp, the Swedish bluffing card game. Start with 'bluffstopp play'.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        sentence = f"{summary.capitalize()}."
        command = commands.add_parser(name, help=summary, description=sentence, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
        command.add_argument(
            "--plugin",
            action="append",
            default=[],
            metavar="FILE.py",
            help="run this file and use the rules and bots that it defines (repeatable)",
        )
    return parser


def _prepare_streams() -> None:
    """Make sure that neither a closed stream nor an odd character can crash a command."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The program was started with it closed.
            nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
            setattr(sys, name, nowhere)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            with contextlib.suppress(io.UnsupportedOperation):  # The caller has read from it.
                stream.reconfigure(errors="replace")


def run(argv: Sequence[str] | None) -> int:
    multiprocessing.freeze_support()  # In a frozen app, the arena's workers start here.
    _prepare_streams()
    parser = make_parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return 0
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (BluffstoppError, OSError) as error:
        if is_closed_pipe(error) or isinstance(error.__cause__, BrokenPipeError):
            # Discard further output, or Python would report the same error when it flushes at exit.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, sys.stdout.fileno())
            return _PIPE_CLOSED
        has_players = args.command == "play" and not args.watch
        for line in _explain(error, may_tell_secrets=not has_players):
            print(plain(line), file=sys.stderr)
        return 1
    except (Exception, KeyboardInterrupt):
        raise
    except BaseException as error:  # Such as `sys.exit()`, which only a plugin would call here.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        what = f"a plugin stopped the program with {type(error).__name__}"
        print(f"bluffstopp: error: {what}", file=sys.stderr)
        print(plain(f"  {frame.filename}, line {frame.lineno}"), file=sys.stderr)
        return 1
    return status


def _explain(error: Exception, *, may_tell_secrets: bool) -> list[str]:
    """Return the lines that tell the user of the error."""
    text = _message_of(error)
    lines = f"bluffstopp: error: {text}".split("\n")
    if _is_caused_by(error, UnknownRule):
        lines.append("For a rule in a file, add --plugin FILE.py, and name the rule by its `name`.")
    cause = error.__cause__
    is_from_a_hook = isinstance(error, FrontendError | PluginError)
    if is_from_a_hook and cause is not None and str(cause) not in text:
        lines += _explain_cause(cause, may_tell_secrets=may_tell_secrets)
    return lines


def _message_of(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    return error.strerror


def _explain_cause(cause: BaseException, *, may_tell_secrets: bool) -> list[str]:
    """Return the lines that say what a hook raised, and where."""
    what = type(cause).__name__
    frames = traceback.extract_tb(cause.__traceback__)
    if frames:
        what = f"{frames[-1].filename}, line {frames[-1].lineno}: {what}"
    if may_tell_secrets:
        return [f"  {what}: {cause}"]
    # A hook's message may name hidden cards, which would help a player who resumes the game.
    return [f"  {what}", "  Its message may name hidden cards; a game with --watch shows it."]


def _is_caused_by(error: BaseException | None, kind: type[Exception]) -> bool:
    if error is None:
        return False
    return isinstance(error, kind) or _is_caused_by(error.__cause__, kind)
