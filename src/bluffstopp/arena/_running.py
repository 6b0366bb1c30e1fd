"""Spreading the deals over an executor, and gathering whatever comes back."""

import contextlib
import pickle
import queue
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor

from bluffstopp import BluffstoppError, InvalidInput

from ._tally import Plan, Tallies, add, play_deals

INTERRUPTED = "interrupted"
IN_FLIGHT = 512  # Enough for a large cluster. The bound is what keeps memory flat.
MOST_DEALS = 20  # In one job: few enough that Ctrl-C loses little.
FEWEST_JOBS = 200  # So that the workers finish at about the same time.


def run(
    plan: Plan, executor: Executor | None, progress: Callable[[int], object] | None
) -> tuple[Tallies, str | None]:
    """The tallies, and why the run stopped early, if it did."""
    if isinstance(executor, ProcessPoolExecutor):
        _check_pickles(plan)
    total = plan.nothing()
    try:
        with contextlib.closing(_spread(plan, executor) if executor else _here(plan)) as parts:
            for part in parts:
                total = add(total, part)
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


def _check_pickles(plan: Plan) -> None:
    try:
        pickle.dumps(plan)
    except Exception as error:
        raise InvalidInput(
            "bots and rules must pickle to reach other processes: define them at the top level "
            f"of a module, and use functools.partial in place of a lambda ({error})"
        ) from error


def _here(plan: Plan) -> Generator[Tallies, None, None]:
    for deal in range(plan.deals):
        yield play_deals(plan, deal, deal + 1)


def _jobs(plan: Plan) -> Iterator[tuple[int, int]]:
    size = max(1, min(MOST_DEALS, plan.deals // FEWEST_JOBS))
    for start in range(0, plan.deals, size):
        yield start, min(start + size, plan.deals)


def _spread(plan: Plan, executor: Executor) -> Generator[Tallies, None, None]:
    jobs = _jobs(plan)
    pending: set[Future[Tallies]] = set()
    done: queue.SimpleQueue[Future[Tallies]] = queue.SimpleQueue()
    try:
        while True:
            # What is done goes first, so that progress shows while the rest is handed out.
            while len(pending) < IN_FLIGHT and done.empty() and (job := next(jobs, None)):
                pending.add(future := executor.submit(play_deals, plan, *job))
                future.add_done_callback(done.put)
            if not pending:
                return
            pending.remove(future := _next_done(done))
            yield future.result()
    except Exception as error:
        raise _ExecutorFailed(f"the executor failed: {type(error).__name__}: {error}") from error
    finally:
        for future in pending:
            future.cancel()


def _next_done(done: queue.SimpleQueue[Future[Tallies]]) -> Future[Tallies]:
    while True:
        with contextlib.suppress(queue.Empty):
            return done.get(timeout=0.2)  # On Windows, Ctrl-C cannot break an endless wait.
