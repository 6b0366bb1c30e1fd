"""What the rest of the library may use besides the public names. It may change."""

from ._frontend import takes_seed
from ._game_log import MAX_STEPS, GameLog
