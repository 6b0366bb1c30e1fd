"""Worker processes. If one dies or hangs, only the game that it was playing is lost."""

import contextlib
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import Executor, Future
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.context import BaseContext, SpawnContext
from typing import cast

import attrs

from bluffstopp import BluffstoppError

from ._play import too_slow
from ._tally import GameId, Job, Played, play_job

_NO_GAME = (-1, -1)
_GRACE = 2.0  # Seconds past its time limit in which a worker may still end a game by itself.


class Workers(Executor):
    """An executor that runs only `play_job`. Each process calls `prepare` before its jobs."""

    def __init__(
        self,
        count: int,
        prepare: Callable[[], object] | None = None,
        context: BaseContext | None = None,
    ) -> None:
        # Spawn on every platform: a plugin may have started threads, which a fork would break.
        context = context or multiprocessing.get_context("spawn")
        self._jobs: queue.SimpleQueue[tuple[Future[Played], Job] | None] = queue.SimpleQueue()
        self._workers = [_Worker(cast(SpawnContext, context), prepare) for _ in range(count)]
        self._threads: list[threading.Thread] = []

    def submit(self, fn: object, job: Job, /) -> Future[Played]:  # type: ignore[override]
        assert fn is play_job
        self._jobs.put((future := Future[Played](), job))
        if len(self._threads) < len(self._workers):
            worker = self._workers[len(self._threads)]
            self._threads.append(threading.Thread(target=self._serve, args=[worker], daemon=True))
            self._threads[-1].start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the processes at once: after Ctrl-C a job is of no use, and it may never end."""
        for worker in self._workers:
            worker.close()
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self, worker: "_Worker") -> None:
        while waiting := self._jobs.get():
            future, job = waiting
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(worker.play(job))
                except Exception as error:
                    future.set_exception(error)


class _Worker:
    """One process, restarted if it dies or hangs. One thread uses it, and any may close it."""

    def __init__(self, context: SpawnContext, prepare: Callable[[], object] | None) -> None:
        self._context, self._prepare = context, prepare
        self._lock, self._is_closed = threading.Lock(), False
        self._process: multiprocessing.process.BaseProcess | None = None
        self._playing = cast(MutableSequence[int], context.RawArray("q", _NO_GAME))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process:
                self._process.kill()
                self._process.join()

    def play(self, job: Job) -> Played:
        while True:
            self._playing[:] = _NO_GAME
            why = self._send(job)
            if not isinstance(why, str):
                return why
            place, number = self._playing
            if (place, number) == _NO_GAME:
                raise BluffstoppError(f"{why} before it could start a game")
            job = attrs.evolve(job, lost=job.lost | {(place, number): why})

    def _send(self, job: Job) -> Played | str:
        """Run the job in the process. Return its result, or why the process died or was killed."""
        pipe, process = self._started()
        limit, why = job.plan.schedule.time_limit, None
        game, since = _NO_GAME, time.monotonic()
        with contextlib.suppress(EOFError, OSError):
            pipe.send(job)
            while not pipe.poll(0.1) and process.is_alive() and not why:
                if game != (now := (self._playing[0], self._playing[1])):
                    game, since = now, time.monotonic()
                if limit and game != _NO_GAME and time.monotonic() - since > limit + _GRACE:
                    why = too_slow(limit)
            if not why and pipe.poll():
                if isinstance(answer := pipe.recv(), str):
                    raise BluffstoppError(answer)
                return cast(Played, answer)
        with self._lock:
            process.join(0 if why else _GRACE)
            process.kill()
            process.join()
            self._process = None
        pipe.close()
        return why or f"its worker process died, with exit code {process.exitcode}"

    def _started(self) -> tuple[Connection, multiprocessing.process.BaseProcess]:
        with self._lock:
            if self._is_closed:
                raise BluffstoppError("the workers are shut down")
            if self._process is None:
                self._pipe, theirs = self._context.Pipe()
                process = self._context.Process(
                    target=_work, args=(theirs, self._playing, self._prepare)
                )
                with theirs, _holding_ctrl_c():  # The process starts with Ctrl-C blocked.
                    process.start()
                self._process = process
            return self._pipe, self._process


@contextlib.contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # First, since starting it unblocks Ctrl-C.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(
    pipe: Connection, playing: MutableSequence[int], prepare: Callable[[], object] | None
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if prepare:
        prepare()

    def announce(game: GameId) -> None:
        playing[:] = game

    with contextlib.suppress(EOFError):
        while job := pipe.recv_bytes():
            try:
                answer = pickle.dumps(play_job(pickle.loads(job), announce))
            except Exception as error:
                answer = pickle.dumps(f"{type(error).__name__}: {error}")
            sys.stdout.flush()
            pipe.send_bytes(answer)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
