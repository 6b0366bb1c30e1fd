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
from typing import TypeVar

from bluffstopp import BluffstoppError, InvalidInput, PluginFiles, Rules
from bluffstopp._core import check_number, fresh_seed, quote
from bluffstopp._plugins import Source, import_sources, require, sources_of
from bluffstopp.arena import Comparison
from bluffstopp.arena._running import Run
from bluffstopp.arena._schedule import schedule_of
from bluffstopp.arena._tally import Plan
from bluffstopp.arena._tournament import comparison_of
from bluffstopp.arena._workers import MOST_WORKERS, Workers
from bluffstopp.codec import Record, dumps
from bluffstopp.frontends._wording import plain

from ._new_file import NewFile
from ._seating import BotFactory

T = TypeVar("T")

INTERRUPTED = "interrupted"
_GAMES_PER_BOT = 200
_CONNECT_SECONDS = 10


def play(
    args: argparse.Namespace, bots: list[BotFactory], rule_sets: list[Rules], files: PluginFiles
) -> Comparison:
    """Play the games. After Ctrl-C or a broken cluster, return those that were played."""
    games = _GAMES_PER_BOT * len(bots) if args.games is None else args.games
    check_number("--games", games, 1)
    plan = _plan(args, bots, rule_sets, range(games), wants_records=False)
    with contextlib.ExitStack() as stack:
        where: Workers | Executor | None
        if args.dask is None:
            where = _processes(args.workers, plan, files)
        else:
            where = stack.enter_context(_cluster(args.dask, files))
        progress = None
        if sys.stderr.isatty():
            progress = stack.enter_context(_progress(games * len(rule_sets)))
        run = Run(plan, progress=progress)
        stopped = None
        try:
            run.play(where)
        except KeyboardInterrupt:
            stopped = INTERRUPTED
        except BluffstoppError as error:  # The workers or the cluster broke.
            if run.tallies[0].games == 0:
                raise
            stopped = str(error)
    return comparison_of(plan, run.tallies, stopped)


def _plan(
    args: argparse.Namespace,
    bots: list[BotFactory],
    rule_sets: list[Rules],
    games: range,
    *,
    wants_records: bool,
) -> Plan:
    seed = fresh_seed() if args.seed is None else args.seed
    return Plan(
        schedule=schedule_of(bots, rule_sets, seed, args.time_limit or None),
        rule_sets=tuple(rule_sets),
        games=games,
        max_steps=args.max_steps,
        keep_going=True,
        wants_records=wants_records,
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
        longest_line = f"{total:,} of {total:,} games^C"
        blanks = " " * len(longest_line)
        print(f"\r{blanks}\r", end="", file=sys.stderr)


def save_game(
    args: argparse.Namespace, bots: list[BotFactory], rules: Rules, files: PluginFiles
) -> int:
    """Play and save the one game of `--save-game`. Return the exit status."""
    game, path = args.save_game
    if args.seed is None:
        raise InvalidInput("--save-game needs the tournament's --seed")
    if args.compare or args.plot or args.json:
        problem = "--save-game plays one game, so it takes no --compare, --plot or --json"
        raise InvalidInput(f"{problem}; name the game's rules with --rule")
    with contextlib.suppress(ValueError):  # The check below refuses text that is no number.
        game = int(game)
    check_number("the N of --save-game", game, 0)
    file = NewFile(path)
    plan = _plan(args, bots, [rules], range(game, game + 1), wants_records=True)
    records: list[Record] = []
    run = Run(plan, on_game=records.append)
    run.play(_processes(1, plan, files))
    [tally] = run.tallies
    for failure in tally.failures:
        for line in failure.traceback.splitlines():
            print(plain(line))
        print(plain(f"Failed: {failure.message}"))
    file.write(dumps(records[0]).encode(), is_private=True)
    print(plain(f"Saved game {game} to {path}."))
    return 1 if tally.failures else 0


def _processes(count: int | None, plan: Plan, files: PluginFiles) -> Workers | None:
    """Return `count` workers, or `None` if this process is to play the games itself."""
    if count is None:
        count = min(_cores(), MOST_WORKERS)
    check_number("--workers", count, 1, MOST_WORKERS)
    is_alone = count == 1
    # The only use of a lone worker is that it can be killed at the time limit.
    if is_alone and (plan.schedule.time_limit is None or not _pickles(plan)):
        return None
    return Workers(count, functools.partial(_prepare_worker, sources_of(files), is_alone=is_alone))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _pickles(plan: Plan) -> bool:
    try:
        pickle.dumps(plan)
    except Exception:  # Such as a class that a function has made.
        return False
    return True


def _prepare_worker(sources: tuple[Source, ...], *, is_alone: bool) -> None:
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
        yield _WithSources(client.get_executor(pure=False), sources_of(files))


class _WithSources(Executor):
    """Sends the plugin files with each job, so that even a late worker needs no copy of them."""

    def __init__(self, executor: Executor, sources: tuple[Source, ...]) -> None:
        self._executor = executor
        self._sources = sources

    def submit(self, fn: Callable[..., T], /, *args: object, **kwargs: object) -> Future[T]:
        # As bytes, since the job names classes that do not exist until the files have run.
        job = pickle.dumps(functools.partial(fn, *args, **kwargs))
        return self._executor.submit(_run_job, self._sources, job)  # type: ignore[arg-type]


def _run_job(sources: tuple[Source, ...], job: bytes) -> object:
    import_sources(sources)
    return pickle.loads(job)()
