"""How a failed game is described, and the error that it raises."""

from typing import final

import attrs

from bluffstopp import BluffstoppError, Rules


@final
@attrs.frozen
class Failure:
    """A game of a tournament in which a bot or a rule failed.

    [`table_for`][bluffstopp.arena.table_for] sets the game up again, for debugging.

    Attributes:
        game: The game's number, from 0.
        seed: The tournament's seed.
        player: The index in `bots` of the bot that failed; `None` if a rule failed, or if the
            culprit is unknown.
        message: What went wrong, in one line.
        traceback: Where it went wrong; empty if there is no stack to show.
    """

    game: int
    seed: int
    player: int | None
    message: str
    traceback: str = attrs.field(eq=False, repr=False)


class GameFailed(BluffstoppError):
    """A bot or a rule failed in a game of a tournament. Pass `keep_going=True` to play on instead.

    Attributes:
        failure: The game, the bot at fault and the traceback.
        rules: The rules of that game, which tell you which of a comparison's rule sets it was.

    Examples:
        >>> from bluffstopp.arena import GameFailed, tournament
        >>> from bluffstopp.bots import HonestBot
        >>> def broken(*, seed):
        ...     raise KeyError("model")
        >>> try:
        ...     tournament([HonestBot, broken], games=10, seed=1)
        ... except GameFailed as error:
        ...     print(error.failure.player, error.failure.message)
        1 KeyError: 'model'
    """

    __module__ = "bluffstopp.arena"

    def __init__(self, failure: Failure, rules: Rules, message: str) -> None:
        super().__init__(failure, rules, message)
        self.failure = failure
        self.rules = rules
        self._message = message

    def __str__(self) -> str:
        return self._message
