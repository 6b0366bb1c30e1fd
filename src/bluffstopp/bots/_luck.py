"""A bot's own luck, which has nothing to do with the game's."""

import random

from .._core._chance import check_seed


def luck_from(seed: int | None) -> random.Random:
    return random.Random(None if seed is None else check_seed(seed))
