"""An event loop whose clock jumps ahead whenever nothing is left to do but wait."""

import asyncio
import selectors


class _Selector(selectors.DefaultSelector):
    def select(self, timeout=None):
        ready = super().select(0)
        if not ready and timeout is None:
            raise RuntimeError("every task waits for something that will never happen")
        if not ready:
            self.loop.now += timeout
        return ready


class VirtualLoop(asyncio.SelectorEventLoop):
    """Work for a thread is done at once. Its result comes after the time that it `spend`s."""

    def __init__(self):
        self.now = self._spent = 0.0
        selector = _Selector()
        selector.loop = self
        super().__init__(selector)

    def time(self):
        return self.now

    def spend(self, seconds):
        self._spent += seconds

    def run_in_executor(self, executor, function, *arguments):
        future, self._spent = self.create_future(), 0.0
        try:
            settle, result = future.set_result, function(*arguments)
        except Exception as error:
            settle, result = future.set_exception, error
        self.call_later(self._spent, lambda: future.done() or settle(result))
        return future


def run(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)


def now():
    return round(asyncio.get_running_loop().time(), 6)


def spend(seconds):
    asyncio.get_running_loop().spend(seconds)
