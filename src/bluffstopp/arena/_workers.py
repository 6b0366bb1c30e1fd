"""Worker processes. If one dies or hangs, only the game that it was playing is lost."""

from __future__ import annotations

import atexit
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, MutableSequence
from multiprocessing.context import SpawnContext
from typing import TYPE_CHECKING, cast

import attrs

from bluffstopp import BluffstoppError

from ._play import ArenaGame, explain, too_slow
from ._tally import GameId, Job, Played, play_job

if TYPE_CHECKING:  # Pyodide cannot import it.
    from multiprocessing.connection import Connection

MOST_WORKERS = 61 if sys.platform == "win32" else 512  # Windows can wait for no more pipes.
# Spawn on every platform: a plugin may have started threads, which a fork would break.
_SPAWN = SpawnContext()
_NO_GAME = GameId(-1, -1)
_GRACE = 2.0  # Seconds that a worker gets to say where its game hangs, or to exit.


@attrs.frozen
class Workers:
    """Processes that play each game in their main thread, and are killed if it takes too long."""

    count: int
    initializer: Callable[[], object] | None = None

    def play(self, jobs: Iterator[Job]) -> Generator[Played, None, None]:
        """Yield each job's result as it comes. Closing the generator ends the processes."""
        from multiprocessing.connection import wait

        # A frozen app starts a worker by running its own program again, which must stop here.
        multiprocessing.freeze_support()
        workers = [_Worker(self.initializer) for _ in range(self.count)]
        try:
            for worker, job in zip(workers, jobs, strict=False):
                worker.send(job)
            while True:
                busy = [worker for worker in workers if worker.job]
                if not busy:
                    return
                wait([worker.pipe for worker in busy], timeout=0.1)
                for worker in busy:
                    played = worker.result()
                    if played is not None:
                        worker.send(next(jobs, None))
                        yield played
        finally:
            for worker in workers:
                # A job that is still running is of no use now, and it may never end.
                worker.stop(0 if worker.job else _GRACE)


@attrs.frozen
class _LateGame:
    """A worker's report that a game has run past the time limit."""

    game_id: GameId
    game: ArenaGame


@attrs.frozen
class _Crash:
    """A worker's report of an exception outside any game."""

    message: str


class _Worker:
    """One process and its job. If the process dies or hangs, a new one takes over."""

    def __init__(self, initializer: Callable[[], object] | None) -> None:
        self._initializer = initializer
        self._process: multiprocessing.process.BaseProcess | None = None
        # The process writes here which game it plays. This can still be read after it has died.
        self._playing = cast(MutableSequence[int], _SPAWN.RawArray("q", _NO_GAME))
        self._timed_game = _NO_GAME
        self._timed_since = 0.0
        self.job: Job | None = None

    def send(self, job: Job | None) -> None:
        """Start a job. `None` ends the process in good order, so that a bot's files are written."""
        self.job = job
        self._playing[:] = _NO_GAME
        self._timed_game = _NO_GAME
        if self._process is None:
            self._start()
        with contextlib.suppress(OSError):  # `result` reports a dead process.
            self.pipe.send(job)

    def _start(self) -> None:
        self.pipe, their_end = _SPAWN.Pipe()
        process = _SPAWN.Process(target=_work, args=(their_end, self._playing, self._initializer))
        with their_end, _holding_ctrl_c():
            process.start()
            self._process = process
            # A second Ctrl-C can cut the clean-up short, and Python waits for its children at exit.
            atexit.register(process.kill)

    def result(self) -> Played | None:
        """Return the job's result if it has come. If a game is lost, start the job again."""
        assert self.job and self._process
        # Ask this first, because a process may send its answer and then die.
        is_alive = self._process.is_alive()
        time_limit = self.job.plan.schedule.time_limit
        if self.pipe.poll():
            return self._receive()
        if not is_alive:
            self._replace_dead_process()
        elif time_limit and self._seconds_in_game() > time_limit + _GRACE:
            # The process has not reported the late game. Code that holds the GIL can prevent that.
            self.stop(0)
            self._lose_game(self._timed_game, too_slow(time_limit))
        return None

    def _receive(self) -> Played | None:
        try:
            answer: Played | _LateGame | _Crash = self.pipe.recv()
        except (EOFError, OSError):
            self._replace_dead_process()
            return None
        if isinstance(answer, _Crash):
            raise BluffstoppError(answer.message)
        if isinstance(answer, _LateGame):
            self.stop(0)
            self._restart_without(answer.game_id, answer.game)
            return None
        return answer

    def _seconds_in_game(self) -> float:
        """Return how long the process has been seen to play its present game."""
        game_id = GameId(*self._playing)
        if game_id == _NO_GAME:
            return 0
        if game_id != self._timed_game:
            self._timed_game = game_id
            self._timed_since = time.monotonic()
        return time.monotonic() - self._timed_since

    def _replace_dead_process(self) -> None:
        exit_code = self.stop(_GRACE)
        game_id = GameId(*self._playing)
        if game_id == _NO_GAME:
            raise BluffstoppError(
                f"a process died with exit code {exit_code} before it could start a game. "
                'A script must start its tournaments under `if __name__ == "__main__":`.'
            )
        self._lose_game(game_id, f"its worker process died, with exit code {exit_code}")

    def _lose_game(self, game_id: GameId, reason: str) -> None:
        assert self.job
        game = self.job.plan.game(game_id)
        game.fail(None, reason)
        self._restart_without(game_id, game)

    def _restart_without(self, game_id: GameId, failed_game: ArenaGame) -> None:
        assert self.job
        lost = self.job.lost | {game_id: failed_game}
        self.send(attrs.evolve(self.job, lost=lost))

    def stop(self, seconds: float) -> int | None:
        """Kill the process unless it ends within `seconds`, and return its exit code."""
        process = self._process
        if process is None:
            return None
        process.join(seconds)
        process.kill()
        process.join()
        atexit.unregister(process.kill)
        self.pipe.close()
        self._process = None
        return process.exitcode


@contextlib.contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Block Ctrl-C for a while. A process that starts meanwhile inherits that."""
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
    """Play the jobs that come through the pipe. This is what a worker process runs."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    threading.Thread(target=_leave_with_parent, daemon=True).start()

    def play_here(game_id: GameId, game: ArenaGame) -> ArenaGame:
        playing[:] = game_id
        main_thread = threading.current_thread()

        def report_late() -> None:
            # The parent kills this process when it gets this.
            pipe.send(_LateGame(game_id, game.late_in(main_thread)))

        timer = threading.Timer(game.time_limit or threading.TIMEOUT_MAX, report_late)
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
            pipe.send(_Crash(f"{culprit} raised {explain(error)}"))
        _leave_with_parent()


def _leave_with_parent() -> None:
    """Wait until the parent process has ended, and then end this one."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
