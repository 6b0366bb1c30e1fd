"""Calls to frontends and to the host, made in order and outside the table's lock."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable

from ._frontend import FrontendError


class Outbox:
    """A queue of calls. One thread at a time delivers them; others add theirs and do not wait.

    Attributes:
        post: Queues a function with its one argument. The caller holds the lock, so calls queue
            in the order of the game.
    """

    def __init__(self, lock: threading.RLock) -> None:
        self._lock = lock
        self._stopped = threading.Condition(lock)
        self._waiters = 0
        self._calls: deque[tuple[Callable[..., object], object]] = deque()
        self._delivering_thread: int | None = None
        self._steps = 0
        self.post = self._calls.append

    def count_step(self) -> None:
        """Count a `submit` or `replace` made from a hook, so that an endless chain is stopped."""
        self._steps += self.is_delivering_here()

    def is_done(self) -> bool:
        return self._delivering_thread is None and not self._calls

    def is_delivering_here(self) -> bool:
        return self._delivering_thread == threading.get_ident()

    def wait_until_idle(self) -> None:
        """Wait until no thread is delivering. The caller holds the lock."""
        self._waiters += 1
        try:
            self._stopped.wait_for(lambda: self._delivering_thread is None)
        finally:
            self._waiters -= 1

    def deliver(self, max_steps: int = 10_000) -> int:
        """Make every queued call, and then raise the first failure, if there was one.

        Return how many steps the hooks took meanwhile. After `max_steps`, the rest stay queued.
        """
        calls = self._calls
        with self._lock:
            if self._delivering_thread is not None or not calls:
                return 0
            self._delivering_thread, self._steps = threading.get_ident(), 0
        failures, steps = [], 0
        try:
            # No other thread removes calls, so the lock is needed only to stop delivering.
            while (calls and steps <= max_steps) or not self._stop_if_done(max_steps):
                call, argument = calls.popleft()
                try:
                    call(argument)
                except FrontendError as error:
                    failures.append(error)
                steps = self._steps
        except BaseException:  # Ctrl-C: the rest waits for the next delivery.
            with self._lock:
                if self.is_delivering_here():
                    self._stop_delivering()
            raise
        if failures:
            for other in dict.fromkeys(map(str, failures[1:])):
                failures[0].add_note(f"Also: {other}")
            raise failures[0]
        return steps

    def _stop_if_done(self, max_steps: int) -> bool:
        with self._lock:
            if self._calls and self._steps <= max_steps:
                return False
            # Stop under the same lock, or a call queued just now would never be delivered.
            self._stop_delivering()
            return True

    def _stop_delivering(self) -> None:
        self._delivering_thread = None
        if self._waiters:
            self._stopped.notify_all()
