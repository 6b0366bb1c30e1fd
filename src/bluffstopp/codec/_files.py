"""Reading a file within a limit, and replacing one so that it is never left half written."""

import contextlib
import errno
import os
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bluffstopp import InvalidInput
from bluffstopp._core import quote

_PREFIX = ".saving-"
_WAITS = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0)  # Seconds between tries to replace a file that is busy.


def check_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or not isinstance(os.fspath(path), str):
        raise InvalidInput(f"a path is text or a Path, not {quote(path)}")
    if "\0" in os.fspath(path):
        raise InvalidInput(f"a path cannot hold a null character, as {quote(os.fspath(path))} does")
    return Path(path)


def read_start(path: Path, size: int) -> bytes:
    """Return up to `size` bytes. Read in pieces, since `read(size)` would allocate them all."""
    content = bytearray()
    with path.open("rb") as file:
        while piece := file.read(min(2**16, size - len(content))):
            content += piece
    return bytes(content)


def replace_file(path: Path, content: bytes) -> None:
    """Write to a new file beside `path`, and rename that. An `OSError` names `path`."""
    target = Path(os.path.realpath(path))  # Replace a symlink's target, not the symlink.
    try:
        mode = _mode_to_keep(target)
        with _temporary_file(target.parent) as (temporary, descriptor):
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                if mode is not None:
                    with contextlib.suppress(OSError):  # Some file systems have no modes.
                        temporary.chmod(mode)
                os.fsync(file.fileno())
            _rename(temporary, target)
        _sync_folder(target.parent)
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error


def remove_leftovers(path: Path) -> None:
    """Remove the temporary files that killed saves have left beside `path`."""
    with contextlib.suppress(OSError), os.scandir(Path(os.path.realpath(path)).parent) as entries:
        for entry in entries:
            if entry.name.startswith(_PREFIX) and entry.is_file(follow_symlinks=False):
                with contextlib.suppress(OSError):
                    _remove_if_abandoned(Path(entry.path))


if sys.platform == "win32":

    def _claim(descriptor: int) -> int | None:
        return None  # Windows cannot rename an open file.

    def _remove_if_abandoned(temporary: Path) -> None:
        if time.time() - temporary.stat().st_mtime > 60:
            temporary.unlink()

else:
    import fcntl

    def _claim(descriptor: int) -> int | None:
        """Lock the file while it is in use. The lock ends with the process, however that ends."""
        with contextlib.suppress(OSError):  # Some file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        return os.dup(descriptor)

    def _remove_if_abandoned(temporary: Path) -> None:
        with temporary.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            temporary.unlink()


@contextlib.contextmanager
def _temporary_file(folder: Path) -> Iterator[tuple[Path, int]]:
    while True:
        descriptor, name = tempfile.mkstemp(prefix=_PREFIX, dir=folder)
        held, temporary = _claim(descriptor), Path(name)
        try:
            if temporary.exists():  # Another save may have removed it before it was locked.
                yield temporary, descriptor
                return
            os.close(descriptor)
        except BaseException:
            with contextlib.suppress(OSError):
                temporary.unlink()
            raise
        finally:
            if held is not None:
                os.close(held)


def _rename(temporary: Path, target: Path) -> None:
    for wait in (*_WAITS, None):
        try:
            os.replace(temporary, target)  # noqa: PTH105
            return
        except OSError as error:
            # A virus scanner or an indexer may have the file open for a moment.
            if wait is None or not (
                isinstance(error, PermissionError) or error.errno == errno.EBUSY
            ):
                raise
        time.sleep(wait)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):  # Replacing /dev/null would break the machine.
        raise OSError(errno.EINVAL, "Not a regular file")
    if not mode & 0o222 or not os.access(target, os.W_OK):  # A rename ignores the file's mode.
        raise PermissionError(errno.EACCES, "The file is read-only")
    return stat.S_IMODE(mode)


def _sync_folder(folder: Path) -> None:
    """Make the new name durable, where the system lets a folder be opened and synced."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):
            raise
