"""Lets bots think in another thread, and holds their moves back until it is time to show them."""

import asyncio
import contextlib

import attrs

import bluffstopp as bs
from bluffstopp.table._live_game import LiveGame, Question

from ._clock import Clock


@attrs.frozen
class Move:
    """A legal action that a bot has chosen, and that has not been made yet.

    Attributes:
        after: What a spectator would see after it.
        is_hidden: Whether a spectator would notice nothing.
    """

    question: Question
    action: bs.Action
    after: bs.View[None]
    is_hidden: bool


class BotMoves:
    """The bots of one run. Only `Question.ask` runs outside the event loop, and it changes nothing.

    So a run can be cancelled at any time: a bot that is still thinking is simply not heard.
    """

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._thinking: asyncio.Future[Move | None] | None = None
        self._held: list[Move] = []

    def is_busy(self) -> bool:
        """Return whether a bot is thinking, or waits to make its move."""
        is_asked = any(frontend.is_asked for frontend in filter(None, self._game.seats))
        return is_asked or bool(self._thinking or self._held)

    def collect(self) -> None:
        """Take the move of a bot that has finished thinking, and drop any outdated move."""
        if self._thinking and self._thinking.done():
            finished, self._thinking = self._thinking, None
            if move := finished.result():
                self._held.append(move)
        self._held = [move for move in self._held if self._is_current(move.question)]

    def _is_current(self, question: Question) -> bool:
        log = self._game.log
        news = log.seen[question.seat][question.seen :]
        return (
            not question.is_replaced()
            and log.decision(question.seat) == question.decision
            and all(isinstance(event, bs.Accepted) for event in news)
        )

    def ask_next(self, wake: asyncio.Event) -> None:
        """Let the next bot think, if one may. Set `wake` when it has finished."""
        # The bots in a window share one pause, so the next one thinks while an accept is held.
        if self._thinking or any(type(move.action) is not bs.Accept for move in self._held):
            return
        game, state = self._game, self._game.log.state
        wanted = set(range(state.players)) - {move.question.seat for move in self._held}
        people_must_answer = state.phase is bs.Phase.WINDOW and any(
            game.seats[seat] is None for seat in state.to_act
        )
        if people_must_answer:
            wanted -= set(state.to_act)
        if asked := game.next_to_ask(wanted):
            question = Question(game, *asked)
            question.frontend.is_asked = True
            self._thinking = asyncio.get_running_loop().run_in_executor(None, _think, question)
            self._thinking.add_done_callback(lambda _: wake.set())

    def next_due(self, clock: Clock) -> tuple[float, Move] | None:
        """Return the move to make next, and when. A hidden one is due at once."""
        for move in self._held:
            if move.is_hidden:
                return 0, move
        if self._thinking or not self._held:
            return None
        times = [
            clock.time_for_bot(
                move.action.seat,
                is_anytime=move.action in move.question.view.anytime_actions,
                after=move.after,
            )
            for move in self._held
        ]
        return max(times), self._held[0]

    def make(self, move: Move) -> None:
        self._held.remove(move)
        # Another seat's hidden action may have made it illegal. Then the bot is asked again.
        with contextlib.suppress(bs.IllegalAction):
            self._game.commit(move.action.seat, move.action, move.question.view.turn_number)

    def abandon(self) -> None:
        """Stop listening to a bot that is still thinking."""
        if self._thinking:
            # Reading its exception keeps asyncio from logging it.
            self._thinking.add_done_callback(lambda done: done.cancelled() or done.exception())


def _think(question: Question) -> Move | None:
    game = question.game
    moves = []

    def hold(seat: int, action: object, turn_number: int) -> None:
        state = game.log.after(seat, action, turn_number)
        assert isinstance(action, bs.Action)
        after = bs.view_for(state, None)
        is_hidden = not bs.events_for(state, None) and after == bs.view_for(game.log.state, None)
        moves.append(Move(question, action, after, is_hidden))

    try:
        question.ask(hold)
    finally:
        with game.lock:
            question.frontend.is_asked = False
            if game.on_change:  # A later run may be waiting for this bot.
                game.on_change()
    return moves[0] if moves else None
