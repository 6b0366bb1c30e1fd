"""What the commands and the arena may use besides the public names. It may change."""

from ._files import check_path
from ._record import GrowingRecord
