"""Replacing a file so that it is never left half written."""

import contextlib
import errno
import os
import secrets
import stat
import time
from pathlib import Path

from bluffstopp import InvalidInput
from bluffstopp._core import quote

_PREFIX = ".saving-"
_LONGEST_SAVE = 60  # Seconds. A temporary file that is older was left by a killed save.
_WAITS = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0)  # Seconds between tries to replace a file that is busy.


def check_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or not isinstance(os.fspath(path), str):
        raise InvalidInput(f"a path is text or a Path, not {quote(path)}")
    if "\0" in os.fspath(path):
        raise InvalidInput(f"a path cannot hold a null character, as {quote(os.fspath(path))} does")
    return Path(path)


def replace_file(path: Path, content: bytes) -> None:
    """Write to a temporary file beside `path`, and rename that. An `OSError` names `path`."""
    target = Path(os.path.realpath(path))  # Replace a symlink's target, not the symlink.
    prefix = f"{_PREFIX}{target.name[:50]}-"
    try:
        while not _replaced(target, target.parent / (prefix + secrets.token_hex(8)), content):
            pass
        _remove_litter(target.parent, prefix)
        _sync_folder(target.parent)
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error


def _replaced(target: Path, temporary: Path, content: bytes) -> bool:
    """Try once. Return `False` if another save took the temporary file for litter."""
    mode = _mode_to_keep(target)
    # Not `tempfile`: on Windows it retries for hours in a folder that denies writing.
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            if mode is not None:
                with contextlib.suppress(OSError):  # Some file systems have no modes.
                    temporary.chmod(mode)
            os.fsync(file.fileno())
        _rename(temporary, target)
    except BaseException as error:
        if isinstance(error, FileNotFoundError) and not temporary.exists():
            return False
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    return True


def _remove_litter(folder: Path, prefix: str) -> None:
    """Remove the temporary files that have this `prefix`, and the old ones of other saves."""
    for file in folder.glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            if file.name.startswith(prefix) or time.time() - file.stat().st_mtime > _LONGEST_SAVE:
                file.unlink()


def _rename(temporary: Path, target: Path) -> None:
    for wait in (*_WAITS, None):
        try:
            os.replace(temporary, target)  # noqa: PTH105
            return
        except OSError as error:
            # A virus scanner or an indexer may have the file open for a moment.
            is_busy = isinstance(error, PermissionError) or error.errno == errno.EBUSY
            if wait is None or not is_busy:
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
