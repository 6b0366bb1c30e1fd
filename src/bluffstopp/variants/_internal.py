"""Names that the rest of the library may use. They are not public, and may change."""

from ._drop import CAUGHT_DROP, WRONG_ACCUSATION
