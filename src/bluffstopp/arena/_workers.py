"""Worker processes. If one dies or hangs, only the game that it was playing is lost."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, MutableSequence
from concurrent.futures import Executor
from multiprocessing.context import SpawnContext
from typing import TYPE_CHECKING, cast

import attrs

from bluffstopp import BluffstoppError

from ._play import ArenaGame, explain, too_slow
from ._tally import GameId, Job, Played, play_job

if TYPE_CHECKING:  # Pyodide cannot import it.
    from multiprocessing.connection import Connection

_NO_GAME = (-1, -1)
_GRACE = 2.0  # Seconds that a worker gets to say where its game hangs, or to exit.


@attrs.frozen
class Workers(Executor):
    """Processes that play each game in their main thread, and are killed if it takes too long.

    It is an `Executor` so that a tournament takes it, but it has `play` in place of `submit`.
    """

    count: int
    initializer: Callable[[], object] | None
    # Spawn on every platform: a plugin may have started threads, which a fork would break.
    context: SpawnContext = attrs.Factory(SpawnContext)

    def play(self, jobs: Iterator[Job]) -> Generator[Played, None, None]:
        from multiprocessing.connection import wait

        workers = [_Worker(self) for _ in range(self.count)]
        try:
            for worker, job in zip(workers, jobs, strict=False):
                worker.send(job)
            while busy := [worker for worker in workers if worker.job]:
                wait([worker.pipe for worker in busy], timeout=0.1)
                for worker in busy:
                    if played := worker.result():
                        worker.send(next(jobs, None))
                        yield played
        finally:
            for worker in workers:  # After Ctrl-C a job is of no use, and it may never end.
                worker.stop(0 if worker.job else _GRACE)


class _Worker:
    """One process and its job. If the process dies or hangs, a new one takes over."""

    def __init__(self, workers: Workers) -> None:
        self._context, self._initializer = workers.context, workers.initializer
        self._process: multiprocessing.process.BaseProcess | None = None
        self._playing = cast(MutableSequence[int], self._context.RawArray("q", _NO_GAME))
        self._game, self._since = _NO_GAME, 0.0
        self.job: Job | None = None

    def send(self, job: Job | None) -> None:
        """Start a job. `None` ends the process in good order, so that a bot's files are written."""
        self.job = job
        self._playing[:] = self._game = _NO_GAME
        if self._process is None:
            self.pipe, theirs = self._context.Pipe()
            arguments = theirs, self._playing, self._initializer
            process = self._context.Process(target=_work, args=arguments)
            with theirs, _holding_ctrl_c():  # The process starts with Ctrl-C blocked.
                process.start()
                self._process = process
        with contextlib.suppress(OSError):  # `result` reports a dead process.
            self.pipe.send(job)

    def result(self) -> Played | None:
        """Return the job's result if it has come. If a game is lost, start the job again."""
        assert self.job and self._process
        if self._game != (game := (self._playing[0], self._playing[1])):
            self._game, self._since = game, time.monotonic()
        limit, why = self.job.plan.schedule.time_limit, None
        answer: Played | ArenaGame | str | None = None
        if self.pipe.poll():
            with contextlib.suppress(EOFError, OSError):
                answer = self.pipe.recv()
        elif limit and game != _NO_GAME and time.monotonic() - self._since > limit + _GRACE:
            why = too_slow(limit)  # Code that holds the GIL keeps the worker from saying so.
        elif self._process.is_alive():
            return None
        if isinstance(answer, str):
            raise BluffstoppError(answer)
        if isinstance(answer, tuple):
            return answer
        code = self.stop(0 if answer or why else _GRACE)
        why = why or f"its worker process died, with exit code {code}"
        if (game := (self._playing[0], self._playing[1])) == _NO_GAME:
            raise BluffstoppError(f"{why} before it could start a game")
        if answer is None:
            (answer := self.job.plan.game(*game)).fail(None, why)
        self.send(attrs.evolve(self.job, lost=self.job.lost | {game: answer}))
        return None

    def stop(self, seconds: float) -> int | None:
        """Kill the process unless it ends within `seconds`, and return its exit code."""
        if (process := self._process) is None:
            return None
        process.join(seconds)
        process.kill()
        process.join()
        self.pipe.close()
        self._process = None
        return process.exitcode


@contextlib.contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # First, since starting it unblocks Ctrl-C.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(
    pipe: Connection, playing: MutableSequence[int], initializer: Callable[[], object] | None
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    threading.Thread(target=_leave_with_parent, daemon=True).start()

    def play_here(game_id: GameId, game: ArenaGame) -> ArenaGame:
        playing[:] = game_id
        thread, limit = threading.current_thread(), game.time_limit or threading.TIMEOUT_MAX
        # The parent kills this process when it gets a late game.
        timer = threading.Timer(limit, lambda: pipe.send(game.late_in(thread)))
        timer.start()
        try:
            return game.play_here()
        finally:
            timer.cancel()
            timer.join()

    culprit = "a worker's initializer"
    try:
        if initializer:
            initializer()
        culprit = "a worker"
        while job := pipe.recv():
            played = play_job(job, play_here)
            sys.stdout.flush()
            pipe.send(played)
    except (Exception, SystemExit) as error:
        with contextlib.suppress(OSError):  # The parent may have gone.
            pipe.send(f"{culprit} raised {explain(error)}")
        _leave_with_parent()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
