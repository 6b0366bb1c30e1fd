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
        self._courier: int | None = None

    def post(self, call: Callable[..., object], *arguments: object) -> None:
        """The caller holds the lock, so calls queue in the order of the game."""
        self._calls.append((call, arguments))

    def is_done(self) -> bool:
        return self._courier is None and not self._calls

    def has_no_courier(self) -> bool:
        return self._courier is None

    def is_delivering_here(self) -> bool:
        return self._courier == threading.get_ident()

    def deliver(self) -> None:
        """Make every waiting call, and then raise the first failure."""
        with self._lock:
            if self._courier is not None or not self._calls:
                return
            self._courier = threading.get_ident()
        failures = []
        try:
            while waiting := self._next():
                call, arguments = waiting
                try:
                    call(*arguments)
                except FrontendError as error:
                    failures.append(error)
        except BaseException:  # Ctrl-C: the rest waits for the next delivery.
            with self._lock:
                if self.is_delivering_here():
                    self._retire()
            raise
        if failures:
            for other in dict.fromkeys(map(str, failures[1:])):
                failures[0].add_note(f"Also: {other}")
            raise failures[0]

    def _next(self) -> tuple[Callable[..., object], tuple[object, ...]] | None:
        with self._lock:
            if self._calls:
                return self._calls.popleft()
            # In the same breath, or a call posted just now would find a courier and be left.
            self._retire()
            return None

    def _retire(self) -> None:
        self._courier = None
        self._lock.notify_all()
