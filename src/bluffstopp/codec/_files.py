"""Replacing a file so that it is never left half written."""

import contextlib
import errno
import hashlib
import os
import secrets
import stat
import time
from collections.abc import Callable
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


def replace_file(
    path: Path,
    content: bytes,
    *,
    is_private: bool = True,
    check: Callable[[], object] = lambda: None,
) -> None:
    """Write to a temporary file beside `path`, and rename that. An `OSError` names `path`.

    Args:
        path: The file to create or replace.
        content: What to write.
        is_private: Whether a new file is readable by its owner alone.
        check: Called after the slow writing, just before the rename. It raises to keep the file.
    """
    target = Path(os.path.realpath(path))  # Replace a symlink's target, not the symlink.
    prefix = f"{_PREFIX}{target.name[:50]}-"
    new_mode = 0o600 if is_private else 0o666
    try:
        is_done = False
        while not is_done:
            temporary = target.parent / _signed(prefix + secrets.token_hex(8))
            is_done = _try_to_replace(target, temporary, content, new_mode, check)
        _remove_leftovers(target.parent, prefix)
        _sync_folder(target.parent)
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error


def _signed(name: str) -> str:
    """Add a checksum to a name. No file that somebody else has named will end in a valid one."""
    checksum = hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
    return f"{name}-{checksum}"


def _is_signed(name: str) -> bool:
    unsigned, _, _ = name.rpartition("-")
    return name == _signed(unsigned)


def _try_to_replace(
    target: Path, temporary: Path, content: bytes, new_mode: int, check: Callable[[], object]
) -> bool:
    """Try once. Return `False` if another save has removed the temporary file as a leftover."""
    old_mode = _mode_to_keep(target)
    # Not `tempfile`: on Windows it retries for hours in a folder that denies writing.
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, new_mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            if old_mode is not None:
                with contextlib.suppress(OSError):  # Some file systems have no modes.
                    temporary.chmod(old_mode)
            os.fsync(file.fileno())
        _rename(temporary, target, check)
    except BaseException as error:
        if isinstance(error, FileNotFoundError) and not temporary.exists():
            return False
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    return True


def _remove_leftovers(folder: Path, prefix: str) -> None:
    """Remove the temporary files that have this `prefix`, and the old ones of other saves."""
    for file in folder.glob(f"{_PREFIX}*"):
        if not _is_signed(file.name):
            continue
        with contextlib.suppress(OSError):
            is_old = time.time() - file.stat().st_mtime > _LONGEST_SAVE
            if is_old or file.name.startswith(prefix):
                file.unlink()


def _rename(temporary: Path, target: Path, check: Callable[[], object]) -> None:
    for wait in (*_WAITS, None):
        check()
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
    has_write_bit = bool(mode & 0o222)
    if not has_write_bit or not os.access(target, os.W_OK):  # A rename ignores the file's mode.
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
