"""Where `bluffstopp arena` plays: processes or a Dask cluster, which get the plugin files too."""

import contextlib
import functools
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

from bluffstopp import InvalidInput
from bluffstopp._core import check_number, quote
from bluffstopp._plugins import require
from bluffstopp.arena._internal import Workers

from ._plugin_files import PluginFiles, Source, import_sources

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WORKERS = 61 if sys.platform == "win32" else 512
_CONNECT_SECONDS = 10


@contextlib.contextmanager
def processes(
    count: int | None, time_limit: float, files: PluginFiles
) -> Iterator[Executor | None]:
    """Yield `count` workers, or `None` for this process: one worker that is never to be killed."""
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _MOST_WORKERS)
    check_number("--workers", count, 1, _MOST_WORKERS)
    prepare = functools.partial(_prepare, files.sources, is_alone=count == 1)
    yield Workers(count, prepare) if count > 1 or time_limit else None


def _prepare(sources: tuple[Source, ...], *, is_alone: bool) -> None:
    if is_alone and sys.__stdin__:  # `multiprocessing` has closed it, but `breakpoint()` needs it.
        sys.stdin = os.fdopen(0, closefd=False)
    import_sources(sources)


@contextlib.contextmanager
def cluster(address: str, files: PluginFiles) -> Iterator[Executor]:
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

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # As bytes, since the job names classes that do not exist until the files have run.
        return self._executor.submit(_call, self._sources, pickle.dumps((fn, args, kwargs)))  # type: ignore[arg-type]


def _call(sources: tuple[Source, ...], job: bytes) -> object:
    import_sources(sources)
    function, args, kwargs = pickle.loads(job)
    return function(*args, **kwargs)
