"""An output file that must not replace anything."""

import os

from bluffstopp import InvalidInput
from bluffstopp.codec._files import check_path, replace_file


class NewFile:
    """A file to write once the work is done. Make this first, so that a bad path costs no work."""

    def __init__(self, path: str) -> None:
        self.path = check_path(path)
        self._refuse_if_taken()
        self.path.touch(exist_ok=False)  # To learn now whether the folder can be written to.
        self.path.unlink()

    def write(self, content: bytes, *, is_private: bool) -> None:
        # Something else may have taken the name during the work.
        replace_file(self.path, content, is_private=is_private, check=self._refuse_if_taken)

    def _refuse_if_taken(self) -> None:
        if os.path.lexists(self.path):
            problem = f"{str(self.path)!r} exists already"
            raise InvalidInput(f"{problem}: choose another name, or remove it")
