"""Playing one game, within its time limit, and finding out who is at fault if it fails."""

import contextlib
import sys
import threading
import traceback
from collections import Counter
from concurrent.futures import Future
from types import FrameType

import bluffstopp as bs
from bluffstopp._plugins import rule_texts
from bluffstopp.codec import Record
from bluffstopp.frontends._wording import plain
from bluffstopp.table import FrontendError, Status, Table
from bluffstopp.table._table import live_game_of

from ._counting import GameCounter, Key, counts_of_failed_game
from ._failures import Failure, GameFailed
from ._schedule import Schedule, names_of

_MAX_MESSAGE = 300
_MAX_TRACEBACK = 10_000


class ArenaGame:
    """One game of a schedule. After `play`, read `counts`, and `failure` if the game failed."""

    def __init__(self, schedule: Schedule, rules: bs.Rules, number: int, max_steps: int) -> None:
        self._schedule = schedule
        self._rules = rules
        self._number = number
        self._max_steps = max_steps
        self._players = schedule.seating(number)  # The player at each seat.
        self._bots: list[object] = []  # The bot at each seat.
        self.time_limit = schedule.time_limit
        self.actions: list[bs.Action] = []
        self.counts: Counter[Key] = Counter()
        self.failure: Failure | None = None

    def play(self) -> "ArenaGame":
        """Play the game, in a new thread if it has a time limit."""
        if self.time_limit is None:
            return self.play_here()
        ended: Future[ArenaGame] = Future()

        def run() -> None:
            try:
                ended.set_result(self.play_here())
            except BaseException as error:
                ended.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            return ended.result(self.time_limit)
        except TimeoutError:
            return self.late_in(thread)
        finally:
            if not ended.done():
                _interrupt(thread)

    def late_in(self, thread: threading.Thread) -> "ArenaGame":
        """Return a failed copy of this game, whose time has run out while `thread` plays it."""
        stack = _stack_of(thread)
        summary = traceback.StackSummary.extract(iter(stack))
        culprit = self._player_running_in([frame for frame, _line in stack])
        late = ArenaGame(self._schedule, self._rules, self._number, self._max_steps)
        late.actions = self.actions.copy()
        late.fail(culprit, too_slow(self.time_limit), "".join(summary.format()))
        return late

    def _player_running_in(self, frames: list[FrameType]) -> int | None:
        """Return the player whose bot has a method running in one of the frames."""
        running = {id(frame.f_locals["self"]) for frame in frames if "self" in frame.f_locals}
        for seat, bot in enumerate(self._bots):
            if id(bot) in running:
                return self._players[seat]
        return None

    def play_here(self) -> "ArenaGame":
        """Play the game in this thread, however long it takes."""
        try:
            for player in self._players:
                self._bots.append(self._schedule.make_bot(self._number, player))
            self._run_table()
        except FrontendError as error:
            culprit = None if error.seat is None else self._players[error.seat]
            self.fail(culprit, explain(error), _traceback(error.__cause__))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Also `sys.exit`, and asyncio's `CancelledError`.
            self.fail(self._player_without_a_bot(), explain(error), _traceback(error))
        return self

    def _run_table(self) -> None:
        counter = GameCounter(self._rules, self._players)

        def on_action(action: bs.Action) -> None:
            self.actions.append(action)
            counter.count_action(action, log.state)

        seed = self._schedule.deal_seed(self._number)
        table = Table(self._bots, rules=self._rules, seed=seed, on_action=on_action)
        log = live_game_of(table).log  # Only this thread uses the table, so no lock is needed.
        first_seat = table.state.on_turn
        if table.run(self._max_steps) is Status.WAITING:
            silent_seat = table.state.to_act[0]
            self.fail(self._players[silent_seat], "choose_action gave no action")
            return
        counter.count_end(table.state, first_seat)
        self.counts = counter.counts

    def _player_without_a_bot(self) -> int | None:
        """Return the player whose factory raised, or made something that cannot sit at a table."""
        made = len(self._bots)
        if made < len(self._players):
            return self._players[made]
        # The table refuses a malformed bot without naming its seat.
        for player, bot in zip(self._players, self._bots, strict=True):
            if _is_malformed(bot):
                return player
        return None

    def record(self) -> Record:
        names = names_of(self._schedule.bots)
        seed = self._schedule.deal_seed(self._number)
        meta = {f"name.{seat}": names[player] for seat, player in enumerate(self._players)}
        meta["game"] = str(self._number)
        if self.failure:
            meta["failure"] = self.failure.message
        return Record(len(names), self._rules, seed, actions=self.actions, meta=meta)

    def error(self) -> GameFailed:
        """Return the error that reports this game's failure."""
        failure = self.failure
        assert failure is not None
        message = f"game {failure.game} of seed {failure.seed} failed"
        if self._rules.plugins:
            message += f" under {' '.join(rule_texts(self._rules))}"
        if failure.player is not None:
            message += f": {names_of(self._schedule.bots)[failure.player]}"
        error = GameFailed(failure, self._rules, plain(f"{message}: {failure.message}"))
        # A note, unlike a cause, survives the trip from another process.
        for line in failure.traceback.splitlines():
            error.add_note(f"  | {plain(line)}")
        error.add_note("To play on after a failed game, pass keep_going=True.")
        return error

    def fail(self, player: int | None, message: str, trace: str = "") -> None:
        self.failure = Failure(
            game=self._number,
            seed=self._schedule.seed,
            player=player,
            message=message[:_MAX_MESSAGE],
            traceback=trace[-_MAX_TRACEBACK:],
        )
        self.counts = counts_of_failed_game()


def too_slow(limit: float | None) -> str:
    return f"the game ran past its time limit of {limit:g} s"


def _stack_of(thread: threading.Thread) -> list[tuple[FrameType, int]]:
    """Return the thread's frames with their line numbers, the outermost first."""
    innermost = sys._current_frames().get(thread.ident or 0)  # noqa: SLF001
    if innermost is None:
        return []
    stack = list(traceback.walk_stack(innermost))
    stack.reverse()
    return stack


def _interrupt(thread: threading.Thread) -> None:
    """Raise `KeyboardInterrupt` in the thread. That stops a busy loop, but not a sleep."""
    with contextlib.suppress(ImportError, AttributeError):
        import ctypes

        ident = ctypes.c_ulong(thread.ident or 0)
        error = ctypes.py_object(KeyboardInterrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)


def _traceback(error: BaseException | None) -> str:
    return "".join(traceback.format_exception(error)) if error else ""


def _is_malformed(bot: object) -> bool:
    try:
        Table([bot, None])
    except Exception:
        return True
    return False


def explain(error: BaseException) -> str:
    """Return the error in one line, with the cause that our errors keep from players."""
    cause = error.__cause__
    if isinstance(error, bs.PluginError):
        if cause is None or str(cause) in str(error):
            return str(error)
        return f"{error}: {cause}"
    if isinstance(error, FrontendError):
        if cause is None:
            return str(error)
        # The table's refusal of an action has no traceback, unlike an error that the bot raised.
        is_refusal = isinstance(cause, bs.IllegalAction) and cause.__traceback__ is None
        if is_refusal:
            return f"kept choosing illegally: {cause}"
        return f"{error.hook} raised {explain(cause)}"
    return traceback.format_exception_only(error)[0].strip()
