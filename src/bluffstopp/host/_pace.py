"""How long each step of a hosted game takes."""

from typing import final

import attrs

from bluffstopp._core import check_number

_LONGEST = 1e9


@final
@attrs.frozen
class Pace:
    """How long a bot's move takes, and how long a person may take. All times are in seconds.

    Attributes:
        bot: How long a bot's move takes. The bot thinks during this time, so keep it longer than
            your bots need. Otherwise a long pause may reveal that a bot did something in secret.
        window: How long a person has to accept or challenge a play. `None` means no limit.
        turn: How long a person has for a turn, or for a choice that a rule requires. `None` means
            no limit.

    Raises:
        InvalidInput: A time is negative, infinite or not a number.

    Examples:
        >>> from bluffstopp.host import Pace
        >>> Pace(bot=0.5, turn=None)
        Pace(bot=0.5, window=12, turn=None)
    """

    bot: float = 1.2
    window: float | None = 12
    turn: float | None = 90

    def __attrs_post_init__(self) -> None:
        check_number("bot", self.bot, 0.0, _LONGEST)
        for name, limit in (("window", self.window), ("turn", self.turn)):
            if limit is not None:
                check_number(name, limit, 0.0, _LONGEST)
