"""A bad network on loopback: a proxy that delays or holds back all that passes through it."""

import contextlib
import socket
import threading
import time


class Proxy:
    """Nothing goes to the server while `up` is clear, and nothing comes back while `down` is."""

    def __init__(self, port, delay):
        self.up, self.down = threading.Event(), threading.Event()
        self._port, self._delay, self._sockets = port, delay, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.flow()
        threading.Thread(target=self._accept, daemon=True).start()

    def flow(self):
        self.up.set()
        self.down.set()

    def cut(self):
        """End every connection. What was held back is lost."""
        while self._sockets:
            _end(self._sockets.pop())

    def close(self):
        _end(self._listener)
        self.cut()
        self.flow()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                self._sockets.append(far := socket.create_connection(("127.0.0.1", self._port)))
                for way in ((near, far, self.up), (far, near, self.down)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, gate):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self._delay)
                gate.wait()
                target.sendall(data)
        _end(target)


def _end(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
