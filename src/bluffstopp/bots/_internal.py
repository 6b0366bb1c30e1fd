"""What `check_plugin` may use besides the public names. It may change."""

from ._sampling import unsampleable, untracked
