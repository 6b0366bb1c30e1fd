"""Where `bluffstopp arena` plays: processes or a Dask cluster, which get the plugin files too."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from bluffstopp import InvalidInput
from bluffstopp._core import check_number, quote
from bluffstopp._plugins import require

from ._plugin_files import PluginFiles, Source, import_sources

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WORKERS = 61 if sys.platform == "win32" else 512
_CONNECT_SECONDS = 10


@contextlib.contextmanager
def processes(count: int | None, files: PluginFiles) -> Iterator[Executor | None]:
    """`count` processes; one means this process, where a debugger works."""
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _MOST_WORKERS)
    check_number("--workers", count, 1, _MOST_WORKERS)
    if count == 1:
        yield None
        return
    # Spawn on every platform: a plugin may have started threads, which a fork would break.
    pool = _Pool(count, multiprocessing.get_context("spawn"), _become_worker)
    try:
        yield _WithSources(pool, files.sources)
    finally:
        pool.kill()  # After Ctrl-C a job is of no use, and a bot that hangs never finishes it.


@contextlib.contextmanager
def cluster(address: str, files: PluginFiles) -> Iterator[Executor]:
    distributed = require("distributed", "arena")
    if not address.strip():  # Dask would take it as leave to start a cluster of its own.
        raise InvalidInput("--dask needs the address of a scheduler")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InvalidInput(f"no Dask scheduler answers at {quote(address)}: {error}") from error
    with client:
        if not client.nthreads():
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        yield _WithSources(client.get_executor(pure=False), files.sources)


class _Pool(ProcessPoolExecutor):
    """A pool that Ctrl-C ends at once, and in silence."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _holding_ctrl_c():  # Workers start here, and inherit that.
            future = super().submit(fn, *args, **kwargs)
        # Python 3.11 prints a traceback if workers are killed while a cancelled job is queued.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def kill(self) -> None:
        """The standard library has no public way to do this before Python 3.14."""
        for worker in list(self._processes.values()):
            worker.kill()
        # Or the pool would wait for ever for the rest of an answer that was cut short.
        self._result_queue._writer.close()  # type: ignore[attr-defined]  # noqa: SLF001
        self.shutdown()


@contextlib.contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    sys.stdout = sys.stderr
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _WithSources(Executor):
    """Sends the plugin files with each job, so a worker needs no copy, however late it joins."""

    def __init__(self, executor: Executor, sources: tuple[Source, ...]) -> None:
        self._executor, self._sources = executor, sources

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # As bytes, since the job names classes that do not exist until the files have run.
        return self._executor.submit(_call, self._sources, pickle.dumps((fn, args, kwargs)))  # type: ignore[arg-type]


def _call(sources: tuple[Source, ...], job: bytes) -> object:
    import_sources(sources)
    function, args, kwargs = pickle.loads(job)
    return function(*args, **kwargs)
