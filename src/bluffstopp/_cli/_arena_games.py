"""Plays the games of `bluffstopp arena`, in processes or on Dask, which get the plugin files."""

import argparse
import contextlib
import functools
import importlib.util
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import TypeVar

from bluffstopp import InvalidInput, Rules
from bluffstopp._core import check_number, quote
from bluffstopp._plugins import require
from bluffstopp.arena import Comparison, compare
from bluffstopp.arena._plot import check_plot_path
from bluffstopp.arena._running import run
from bluffstopp.arena._schedule import schedule_of
from bluffstopp.arena._tally import Plan
from bluffstopp.arena._workers import Workers
from bluffstopp.codec import Record
from bluffstopp.frontends._wording import plain

from ._plugin_files import PluginFiles, Source, import_sources
from ._seating import BotFactory

T = TypeVar("T")

_MOST_WORKERS = 61 if sys.platform == "win32" else 512
_CONNECT_SECONDS = 10


def play(
    args: argparse.Namespace, bots: list[BotFactory], rule_sets: list[Rules], files: PluginFiles
) -> Comparison:
    games = 200 * len(bots) if args.games is None else args.games
    total = check_number("--games", games, 1) * len(rule_sets)
    if args.plot is not None:  # Fail now, rather than after an hour of games.
        check_plot_path(args.plot)
        _check_writable(Path(args.plot))
    with contextlib.ExitStack() as stack:
        if args.dask is None:
            executor = _processes(args.workers, args, files, (bots, rule_sets))
        else:
            executor = stack.enter_context(_cluster(args.dask, files))
        return compare(
            bots,
            rule_sets,
            games=games,
            seed=args.seed,
            executor=executor,
            max_steps=args.max_steps,
            progress=stack.enter_context(_progress(total)) if sys.stderr.isatty() else None,
            time_limit=args.time_limit or None,
        )


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[int], object]]:
    """Show tqdm's bar if it is installed, and else a plain count."""
    if importlib.util.find_spec("tqdm"):
        from tqdm import tqdm

        with tqdm(total=total, unit=" games", leave=False) as bar:
            yield bar.update
        return
    done = 0

    def count(games: int) -> None:
        nonlocal done
        done += games
        print(f"\r{done:,} of {total:,} games", end="", file=sys.stderr, flush=True)

    try:
        yield count
    finally:
        print("\r" + " " * len(f"{total:,} of {total:,} games^C") + "\r", end="", file=sys.stderr)


def _check_writable(path: Path) -> None:
    is_new = not os.path.lexists(path)
    path.open("ab").close()
    if is_new:
        path.unlink()


def save_game(
    args: argparse.Namespace, bots: list[BotFactory], rules: Rules, files: PluginFiles
) -> int:
    game, path = args.save_game
    if args.seed is None:
        raise InvalidInput("--save-game needs the tournament's --seed")
    if args.compare or args.plot or args.json:
        problem = "--save-game plays one game, so it takes no --compare, --plot or --json"
        raise InvalidInput(f"{problem}; name the game's rules with --rule")
    with contextlib.suppress(ValueError):
        game = int(game)
    check_number("the N of --save-game", game, 0)
    if os.path.lexists(path):
        raise InvalidInput(f"{path!r} exists already: choose another name, or remove it")
    schedule = schedule_of(bots, [rules], args.seed, args.time_limit or None)
    plan = Plan(schedule, (rules,), range(game, game + 1), args.max_steps, wants_records=True)
    records: list[Record] = []
    (tally,), stopped = run(plan, _processes(1, args, files, plan), None, records.append)
    if stopped:
        raise KeyboardInterrupt  # With no game played, any other cause has raised already.
    for failure in tally.failures:
        lines = [*failure.traceback.splitlines(), f"Failed: {failure.message}"]
        print("\n".join(map(plain, lines)))
    records[0].save(path)
    print(plain(f"Saved game {game} to {path}."))
    return 1 if tally.failures else 0


def _processes(
    count: int | None, args: argparse.Namespace, files: PluginFiles, to_send: object
) -> Executor | None:
    """Return `count` workers, or `None` if this process is to be the only one."""
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _MOST_WORKERS)
    check_number("--workers", count, 1, _MOST_WORKERS)
    if count == 1:  # A lone worker is only there to be killed at the time limit.
        try:
            pickle.dumps(to_send)
        except Exception:  # Such as a class that a function has made.
            return None
    prepare = functools.partial(_prepare, files.sources, is_alone=count == 1)
    return Workers(count, prepare) if count > 1 or args.time_limit else None


def _prepare(sources: tuple[Source, ...], *, is_alone: bool) -> None:
    if is_alone and sys.__stdin__:  # `multiprocessing` has closed it, but `breakpoint()` needs it.
        sys.stdin = os.fdopen(0, closefd=False)
    import_sources(sources)


@contextlib.contextmanager
def _cluster(address: str, files: PluginFiles) -> Iterator[Executor]:
    distributed = require("distributed", "arena")
    if not address.strip():  # Without an address, Dask would start a local cluster.
        raise InvalidInput("--dask needs the address of a scheduler")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InvalidInput(f"no Dask scheduler answers at {quote(address)}: {error}") from error
    with client:
        if not client.nthreads():
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        yield _WithSources(client.get_executor(pure=False), files.sources)


class _WithSources(Executor):
    """Sends the plugin files with each job, so that even a late worker needs no copy of them."""

    def __init__(self, executor: Executor, sources: tuple[Source, ...]) -> None:
        self._executor, self._sources = executor, sources

    def submit(self, fn: Callable[..., T], /, *args: object, **kwargs: object) -> Future[T]:
        # As bytes, since the job names classes that do not exist until the files have run.
        job = pickle.dumps(functools.partial(fn, *args, **kwargs))
        return self._executor.submit(_call, self._sources, job)  # type: ignore[arg-type]


def _call(sources: tuple[Source, ...], job: bytes) -> object:
    import_sources(sources)
    return pickle.loads(job)()
