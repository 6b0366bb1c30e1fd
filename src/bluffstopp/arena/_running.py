"""Splits a plan into jobs, has them played here or elsewhere, and adds up the results."""

import contextlib
import queue
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future

from bluffstopp import BluffstoppError
from bluffstopp.codec import Record

from ._pickling import check_can_be_sent
from ._play import explain
from ._tally import Job, Plan, Played, add, play_job
from ._workers import Workers

IN_FLIGHT = 512  # Jobs submitted at a time: enough for a large cluster, yet it bounds memory.
MOST_DEALS = 20  # In one job: few enough that Ctrl-C loses little.
FEWEST_JOBS = 200  # So that the workers finish at about the same time.


class Run:
    """The playing of one plan. If `play` raises, `tallies` still holds the games played so far."""

    def __init__(
        self,
        plan: Plan,
        *,
        progress: Callable[[int], object] | None = None,
        on_game: Callable[[Record], object] | None = None,
    ) -> None:
        self._plan = plan
        self._progress = progress
        self._on_game = on_game
        self._open_jobs: set[int] = set()  # The first deal of each job that has not come back.
        self.tallies = plan.empty_tallies()

    def play(self, where: Workers | Executor | None) -> None:
        """Play every game, in this thread if `where` is `None`."""
        if where is None:
            results = (play_job(job) for job in self._jobs(size=1))
        else:
            check_can_be_sent(self._plan, where)
            size = min(MOST_DEALS, len(self._plan.deals) // FEWEST_JOBS)
            results = _play_elsewhere(self._jobs(size=max(1, size)), where)

        failed_jobs = {}
        with contextlib.closing(results):
            for played in results:
                self._take(played)
                if played.error is not None:
                    failed_jobs[played.first_deal] = played.error
                if not failed_jobs:
                    continue
                # Wait for the earlier jobs, so that the error does not depend on who was fastest.
                first_failed = min(failed_jobs)
                if all(deal > first_failed for deal in self._open_jobs):
                    raise failed_jobs[first_failed]

    def _jobs(self, size: int) -> Iterator[Job]:
        deals = self._plan.deals
        for start in range(0, len(deals), size):
            self._open_jobs.add(deals[start])
            yield Job(self._plan, deals[start : start + size])

    def _take(self, played: Played) -> None:
        self._open_jobs.remove(played.first_deal)
        self.tallies = add(self.tallies, played.tallies)
        if self._on_game:
            for record in played.records:
                self._on_game(record)
        games = sum(tally.games for tally in played.tallies)
        if self._progress and games:
            self._progress(games)


def _play_elsewhere(
    jobs: Iterator[Job], where: Workers | Executor
) -> Generator[Played, None, None]:
    if isinstance(where, Workers):
        try:
            yield from where.play(jobs)
        except (BluffstoppError, OSError) as error:
            raise BluffstoppError(f"the workers failed: {error}") from error
    else:
        try:
            yield from _submit(jobs, where)
        except Exception as error:
            raise BluffstoppError(f"the executor failed: {explain(error)}") from error


def _submit(jobs: Iterator[Job], executor: Executor) -> Generator[Played, None, None]:
    pending: set[Future[Played]] = set()
    done: queue.SimpleQueue[Future[Played]] = queue.SimpleQueue()
    try:
        while True:
            # Collect finished jobs before submitting more, so that progress shows from the start.
            while len(pending) < IN_FLIGHT and done.empty():
                job = next(jobs, None)
                if job is None:
                    break
                future = executor.submit(play_job, job)
                pending.add(future)
                future.add_done_callback(done.put)
            if not pending:
                return
            try:
                future = done.get(timeout=0.2)  # On Windows, Ctrl-C cannot break an endless wait.
            except queue.Empty:
                continue
            pending.remove(future)
            yield future.result()
    except BrokenExecutor:
        # A broken pool fails its futures itself. In Python 3.11 it hangs if one is cancelled.
        pending.clear()
        raise
    finally:
        for future in pending:
            future.cancel()
