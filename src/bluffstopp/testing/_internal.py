"""What the commands may use besides the public names. It may change."""

from ._check import inspected
