"""Sends the deals to an executor in jobs, and adds up the results."""

import contextlib
import io
import multiprocessing
import pickle
import queue
import sys
import types
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from multiprocessing.context import BaseContext
from pathlib import Path

from bluffstopp import BluffstoppError, InvalidInput
from bluffstopp.codec import Record

from ._tally import Job, Plan, Played, Tallies, add, play_job
from ._workers import Workers

INTERRUPTED = "interrupted"
IN_FLIGHT = 512  # Jobs submitted at a time: enough for a large cluster, yet it bounds memory.
MOST_DEALS = 20  # In one job: few enough that Ctrl-C loses little.
FEWEST_JOBS = 200  # So that the workers finish at about the same time.


def run(
    plan: Plan,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
    on_game: Callable[[Record], object] | None,
) -> tuple[Tallies, str | None]:
    """Play the plan. Return the tallies, and why the run stopped early, if it did."""
    if isinstance(executor, ProcessPoolExecutor):
        _check_pickles(plan, executor)
    total = plan.empty_tallies()
    try:
        with contextlib.closing(
            _spread(_jobs(plan), executor) if executor else _play_locally(plan)
        ) as parts:
            for part, records in parts:
                total = add(total, part)
                if on_game:
                    for record in records:
                        on_game(record)
                if progress:
                    progress(sum(tally.games for tally in part))
    except KeyboardInterrupt:
        return total, INTERRUPTED
    except _ExecutorFailed as error:
        if not total[0].games:
            raise BluffstoppError(str(error)) from error.__cause__
        return total, str(error)
    return total, None


class _ExecutorFailed(Exception):
    pass


def _check_pickles(plan: Plan, pool: ProcessPoolExecutor) -> None:
    main = sys.modules["__main__"]
    # A process that is not forked imports the main module anew, and a prompt has none to import.
    lacks_main = _context_of(pool).get_start_method() != "fork" and not (
        Path(getattr(main, "__file__", None) or "").is_file() or getattr(main, "__spec__", None)
    )

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: object) -> None:
            if not lacks_main or not isinstance(value, type | types.FunctionType):
                return
            if value.__module__ == "__main__":
                raise InvalidInput(
                    f"{value.__name__} is defined at a prompt or in a notebook, where other "
                    "processes cannot find it: move it to a module and import it, or use Dask"
                )

    try:
        Pickler(io.BytesIO()).dump(plan)
    except InvalidInput:
        raise
    except Exception as error:
        raise InvalidInput(
            "bots and rules must pickle to reach other processes: define them at the top level "
            f"of a module, and use functools.partial in place of a lambda ({error})"
        ) from error


def _context_of(pool: ProcessPoolExecutor) -> BaseContext:
    """Return how the pool starts its processes. There is no public way to ask it."""
    return getattr(pool, "_mp_context", None) or multiprocessing.get_context()


def _play_locally(plan: Plan) -> Generator[Played, None, None]:
    for deal in range(plan.deals):
        yield play_job(Job(plan, deal, deal + 1))


def _jobs(plan: Plan) -> Iterator[Job]:
    size = max(1, min(MOST_DEALS, plan.deals // FEWEST_JOBS))
    for start in range(0, plan.deals, size):
        yield Job(plan, start, min(start + size, plan.deals))


def _spread(jobs: Iterator[Job], executor: Executor) -> Generator[Played, None, None]:
    pending: dict[Future[Played], Job] = {}
    done: queue.SimpleQueue[Future[Played]] = queue.SimpleQueue()
    unsent: list[Job] = []
    try:
        while True:
            # Collect finished jobs before submitting more, so that progress shows from the start.
            while len(pending) < IN_FLIGHT and done.empty() and (unsent := [*islice(jobs, 1)]):
                future = executor.submit(play_job, unsent[0])
                pending[future] = unsent.pop()
                future.add_done_callback(done.put)
            if not pending:
                return
            played = (future := _next_done(done)).result()
            del pending[future]
            yield played
    except Exception as error:
        if not isinstance(error, BrokenProcessPool) or not isinstance(
            executor, ProcessPoolExecutor
        ):
            cause = f"{type(error).__name__}: {error}"
            raise _ExecutorFailed(f"the executor failed: {cause}") from error
    finally:
        for future in pending:
            future.cancel()
    # One dead process breaks a `ProcessPoolExecutor` for good. `Workers` survives that, so it plays
    # the remaining jobs.
    with Workers(getattr(executor, "_max_workers", 1), context=_context_of(executor)) as workers:
        yield from _spread(chain(pending.values(), unsent, jobs), workers)


def _next_done(done: queue.SimpleQueue[Future[Played]]) -> Future[Played]:
    while True:
        with contextlib.suppress(queue.Empty):
            return done.get(timeout=0.2)  # On Windows, Ctrl-C cannot break an endless wait.
