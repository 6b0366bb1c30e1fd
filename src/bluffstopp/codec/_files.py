"""Reading a file within a limit, and replacing one so that it is never left half written."""

import contextlib
import errno
import os
import stat
import tempfile
from pathlib import Path


def read_start(path: Path, size: int) -> bytes:
    """Up to `size` bytes. In pieces, since one `read` would reserve them all at once."""
    content = bytearray()
    with path.open("rb") as file:
        while piece := file.read(min(2**16, size - len(content))):
            content += piece
    return bytes(content)


def replace_file(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # Write through a link, not over it.
    try:
        mode = _mode_to_keep(target)
        descriptor, name = tempfile.mkstemp(prefix=".saving-", dir=target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            if mode is not None:
                temporary.chmod(mode)
            os.fsync(file.fileno())
        os.replace(temporary, target)  # noqa: PTH105
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):  # Replacing /dev/null would break the machine.
        raise OSError(errno.EINVAL, "Not a regular file")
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
