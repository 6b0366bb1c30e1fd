"""What the bots may use besides the public names. It may change."""

from ._drop import Laps
