"""What `check_plugin` and `menu` may use besides the public names. It may change."""

from ._sampling import state_at_sight, unsampleable, untracked
