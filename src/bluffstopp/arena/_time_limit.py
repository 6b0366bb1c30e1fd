"""Runs a function for a limited time, in any thread and on any system."""

import contextlib
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType

Stack = list[tuple[FrameType, int]]


def run_for(seconds: float, function: Callable[[], object]) -> Stack:
    """Call `function` in a new thread. Return its stack if it takes too long, else `[]`."""
    raised: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            function()
        except BaseException as error:
            raised.append(error)
        done.set()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        if not done.wait(seconds) and (stack := stack_of(thread)):
            return stack
    finally:
        if not done.is_set():
            _interrupt(thread)
    if raised:
        raise raised[0]
    return []


def stack_of(thread: threading.Thread) -> Stack:
    """Return where the thread is now, outermost call first; `[]` if it has ended."""
    frame = sys._current_frames().get(thread.ident or 0)  # noqa: SLF001
    return list(traceback.walk_stack(frame))[::-1] if frame else []


def _interrupt(thread: threading.Thread) -> None:
    """Raise `KeyboardInterrupt` in the thread. That stops a busy loop, but not a sleep."""
    with contextlib.suppress(ImportError, AttributeError):
        import ctypes

        ident, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
