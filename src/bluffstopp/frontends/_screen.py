"""Reads and writes lines on a terminal or a pipe, with colour where that is supported."""

import errno
import os
import re
import shutil
import sys
import textwrap
import time
import types
import unicodedata
from typing import TextIO

from ._wording import plain

BOLD, DIM, NOTICE = "1", "2", "33"
# On white, as on a real card: black would vanish in a dark window.
_RED_CARD, _BLACK_CARD = "0;31;107", "0;30;107"
_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]|\bJoker\b")
# Never wrap a line inside these: a quoted thing to type, or a name and its count.
_UNIT = re.compile(r"[“”][^“”]{1,20}”|(?<=· )[^·]{1,24}: \w+(?: ·)?")
_GLUE = "\0"  # Stands in for their spaces while wrapping. `plain` escapes any real null.
_ASCII = str.maketrans(dict(zip("♣♦♥♠“”·…", [*'CDHS""|', "..."], strict=True)))
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # The scrollback last: clearing may scroll the screen into it.
_WIDTH = 100
_SECONDS_OF_A_DOUBLE_PRESS = 0.6
_LONGEST_LINE = 1000


class Screen:
    """Text input and output. Control characters are escaped, so only it writes escape codes."""

    def __init__(
        self, stdin: TextIO | None = None, stdout: TextIO | None = None, pause: float = 0
    ) -> None:
        self._in = sys.stdin if stdin is None else stdin
        self._out = sys.stdout if stdout is None else stdout
        self._is_live = self._out.isatty()
        self._is_typed = self._in is not None and self._in.isatty()
        self._has_escapes = self._is_live and _obeys_escapes()
        self._has_colour = self._has_escapes and not os.environ.get("NO_COLOR")
        self._encoding = _encoding_of(self._out)
        self._has_suits = _can_encode("♣♦♥♠“”·…", self._encoding)
        self._pause = pause if self._is_live else 0
        self._last_shown = 0.0
        self._after_gap = True

    def say(self, text: str, style: str = "", *, label: str = "") -> None:
        """Show `text`, wrapped. With a `label`, wrapped lines are indented to line up after it."""
        width = min(shutil.get_terminal_size().columns - 1, _WIDTH) if self._is_live else _WIDTH
        room = max(width - len(label), 10)
        glued = _UNIT.sub(lambda unit: unit[0].replace(" ", _GLUE), plain(text))
        for part in textwrap.wrap(glued, room, break_on_hyphens=False):
            line = part.replace(_GLUE, " ")
            self._write(self._styled(label, DIM) + self._styled(line, style) + "\n")
            label = " " * len(label)
        self._after_gap = False

    def gap(self) -> None:
        if not self._after_gap:
            self._write("\n")
        self._after_gap = True

    def wait(self) -> None:
        """Give the last line time to be read.

        The pause is counted from when that line was shown. It absorbs the time that a bot spent on
        a secret action, so the delay does not reveal the action.
        """
        if (left := self._last_shown + self._pause - time.monotonic()) > 0:
            time.sleep(left)

    def forget_typing(self) -> None:
        """Wait a moment, and throw away what was typed ahead, such as an Enter pressed twice."""
        if not self._is_typed:
            return
        time.sleep(max(self._pause, _SECONDS_OF_A_DOUBLE_PRESS))
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(self._in, termios.TCIFLUSH)

    @property
    def only_scrolls(self) -> bool:
        """Whether `clear` leaves what was shown for anybody who scrolls back."""
        return not self._has_escapes

    def clear(self) -> None:
        if self._has_escapes:
            self._write(_CLEAR)
        elif self._is_live or self._is_typed:
            self._write("\n" * 2 * shutil.get_terminal_size().lines)
        else:
            self._write(f"\n{'-' * 40}\n\n")
        self._after_gap = True

    def ask(self, *, may_remember: bool) -> str | None:
        """Return a line from the keyboard, or `None` at the end of input.

        Readline is used only if `may_remember`, since everybody at the keyboard shares its history.
        """
        # A notebook has nothing on stdin. It asks through an `input` of its own, which echoes.
        is_notebook = self._in is sys.stdin and not isinstance(input, types.BuiltinFunctionType)
        is_standard = self._in is sys.stdin and self._out is sys.stdout
        is_echoed = is_notebook or (self._is_typed and self._is_live)
        try:
            if is_notebook or (may_remember and is_echoed and is_standard):
                line = input("> ")
            else:
                self._write("> ")
                line = self._read_line()
        except EOFError:
            self._write("\n")
            return None
        except KeyboardInterrupt:
            self._write("\n")
            raise
        # A pipe does not echo, and a transcript should read like the real thing.
        self._write("" if is_echoed else self._encodable(plain(line)) + "\n")
        self._after_gap = False
        return line

    def _read_line(self) -> str:
        line = rest = self._in.readline(_LONGEST_LINE) if self._in else ""
        if not line:
            raise EOFError
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = self._in.readline(_LONGEST_LINE)
        return line.rstrip("\r\n").removeprefix("\ufeff")

    def _write(self, text: str) -> None:
        try:
            self._out.write(text)
            self._out.flush()
        except OSError as error:
            if is_closed_pipe(error):  # As this class, it cannot pass for a bot's own error.
                raise BrokenPipeError(*error.args) from error
            raise
        self._last_shown = time.monotonic()

    def _styled(self, text: str, style: str) -> str:
        if self._has_colour and text.strip():
            restore = f"\x1b[0;{style}m" if style else "\x1b[0m"
            text = _CARD.sub(lambda card: _painted(card[0]) + restore, text)
            text = f"\x1b[{style}m{text}\x1b[0m" if style else text
        return self._encodable(text)

    def _encodable(self, text: str) -> str:
        return "".join(map(self._stand_in, text if self._has_suits else text.translate(_ASCII)))

    def _stand_in(self, char: str) -> str:
        candidates = (char, unicodedata.normalize("NFKD", char)[0], "?")
        return next(each for each in candidates if _can_encode(each, self._encoding))


def is_closed_pipe(error: Exception) -> bool:
    """Return whether a write failed for lack of a reader. Windows reports that as `EINVAL`."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def _painted(card: str) -> str:
    return f"\x1b[{_RED_CARD if card[-1] in '♦♥' else _BLACK_CARD}m{card}"


def _obeys_escapes() -> bool:
    if sys.platform == "win32":  # The old console prints escape codes as text.
        return "WT_SESSION" in os.environ or "TERM" in os.environ
    return os.environ.get("TERM") != "dumb"


def _encoding_of(stream: TextIO) -> str:
    # Python writes UTF-8 in the C locale, though whoever set it asked for ASCII.
    is_chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    if stream is sys.__stdout__ and os.environ.get("LC_ALL") in ("C", "POSIX") and not is_chosen:
        return "ascii"
    return getattr(stream, "encoding", None) or "utf-8"


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
