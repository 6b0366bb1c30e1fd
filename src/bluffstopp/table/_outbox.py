"""Calls to frontends and to the host, made in order and outside the table's lock."""

import threading
from collections import deque
from collections.abc import Callable

from ._frontend import FrontendError


class Outbox:
    """One thread at a time delivers. Any other leaves its calls for that one and goes on."""

    def __init__(self, lock: threading.Condition) -> None:
        self._lock = lock
        self._calls: deque[tuple[Callable[..., object], tuple[object, ...]]] = deque()
        self._delivering_thread: int | None = None
        self._steps = 0

    def post(self, call: Callable[..., object], *arguments: object) -> None:
        """The caller holds the lock, so calls queue in the order of the game."""
        self._calls.append((call, arguments))

    def count_step(self) -> None:
        """A hook that acts at the table makes more calls, and that could go on for ever."""
        self._steps += self.is_delivering_here()

    def is_done(self) -> bool:
        return self._delivering_thread is None and not self._calls

    def is_idle(self) -> bool:
        return self._delivering_thread is None

    def is_delivering_here(self) -> bool:
        return self._delivering_thread == threading.get_ident()

    def deliver(self, max_steps: int = 10_000) -> int:
        """Make every waiting call, and then raise the first failure.

        Returns the steps that hooks took meanwhile. Past `max_steps`, the rest is left waiting.
        """
        with self._lock:
            if self._delivering_thread is not None or not self._calls:
                return 0
            self._delivering_thread, self._steps = threading.get_ident(), 0
        failures, steps = [], 0
        try:
            while waiting := self._next(max_steps):
                call, arguments = waiting
                try:
                    call(*arguments)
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

    def _next(self, max_steps: int) -> tuple[Callable[..., object], tuple[object, ...]] | None:
        with self._lock:
            if self._calls and self._steps <= max_steps:
                return self._calls.popleft()
            # Stop under the same lock, or a call queued just now would never be delivered.
            self._stop_delivering()
            return None

    def _stop_delivering(self) -> None:
        self._delivering_thread = None
        self._lock.notify_all()
