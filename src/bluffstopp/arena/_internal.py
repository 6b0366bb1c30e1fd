"""What the arena's command may use besides the public names. It may change."""

from ._play import play_one_game
from ._plot import check_plot_path
from ._running import INTERRUPTED
from ._workers import Workers
