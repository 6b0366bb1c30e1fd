"""What the arena's command may use besides the public names. It may change."""

from ._plot import check_plot_path
from ._running import INTERRUPTED
from ._tournament import play_one_game
from ._workers import Workers
