"""What the arena's command may use besides the public names. It may change."""

from ._plot import check_plot_path
from ._running import INTERRUPTED, run
from ._schedule import schedule_of
from ._tally import Plan
from ._workers import Workers
