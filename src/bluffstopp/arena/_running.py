"""Sends the deals to an executor in jobs, and adds up the results."""

import contextlib
import functools
import io
import pickle
import queue
import sys
import types
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from pathlib import Path

from bluffstopp import BluffstoppError, InvalidInput
from bluffstopp.codec import Record

from ._play import explain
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
    if workers := _own_workers(executor):
        _check_pickles(plan, workers.context.get_start_method())
    here = (play_job(Job(plan, range(deal, deal + 1))) for deal in plan.deals)
    parts = _spread(plan, executor, workers) if executor else here
    total = plan.empty_tallies()
    try:
        with contextlib.closing(parts):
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


def _own_workers(executor: Executor | None) -> Workers | None:
    """Return the command's workers, or spare ones like a `ProcessPoolExecutor`'s, or `None`."""
    if isinstance(executor, Workers):
        return executor
    pools = sys.modules.get("concurrent.futures.process")  # Pyodide cannot import it.
    if not (pools and isinstance(executor, pools.ProcessPoolExecutor)):
        return None
    made = vars(executor)  # There is no public way to ask a pool how it was made.
    function, arguments = made["_initializer"], made["_initargs"]
    initializer = function and functools.partial(function, *arguments)
    return Workers(made["_max_workers"], initializer, made["_mp_context"])


def _check_pickles(plan: Plan, start_method: str) -> None:
    main = sys.modules["__main__"]
    # A process that is not forked imports the main module anew, and a prompt has none to import.
    lacks_main = start_method != "fork" and not (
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


def _spread(plan: Plan, executor: Executor, own: Workers | None) -> Generator[Played, None, None]:
    deals = plan.deals
    size = max(1, min(MOST_DEALS, len(deals) // FEWEST_JOBS))
    jobs = (Job(plan, deals[start : start + size]) for start in range(0, len(deals), size))
    try:
        yield from own.play(jobs) if own is executor else _submit(jobs, executor, own)
    except Exception as error:
        cause = error if isinstance(error, BluffstoppError) else explain(error)
        raise _ExecutorFailed(f"the executor failed: {cause}") from error


def _submit(
    jobs: Iterator[Job], executor: Executor, spare: Workers | None
) -> Generator[Played, None, None]:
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
            try:
                future = done.get(timeout=0.2)  # On Windows, Ctrl-C cannot break an endless wait.
            except queue.Empty:
                continue
            played = future.result()
            del pending[future]
            yield played
    except BrokenExecutor:
        if spare is None:
            raise
    finally:
        for future in pending:
            future.cancel()
    # One dead process breaks a pool for good, so the spare workers play the remaining jobs.
    yield from spare.play(chain(pending.values(), unsent, jobs))
