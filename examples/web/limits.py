"""What a client may ask of the server, and the refusal that it gets past that."""

import re
import time
import unicodedata

MESSAGE_BYTES = 2048
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 60
NAME_LENGTH = 16
SEATS = range(2, 8)
DECK_SIZE = 112  # Two decks and all the jokers: more would not fit a phone.
TURNS = 1000  # In one deal. A game can go on for ever, and its record grows with it.
CONNECTIONS_A_SEAT = 8  # Those with no seat share one such allowance.
UNSENT_FRAMES = 64
HELLO_SECONDS = 10
LANGUAGES = ("en", "sv")
# Joiners, selectors and tags: the invisible parts of emoji and of some scripts.
GLUE = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f]")


class Refusal(Exception):
    """A "no" for one client. The page has its own words for each `code` and `cause`."""

    def __init__(self, code: str, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.why = {"code": code, "message": message, "cause": cause}


class RateLimit:
    """A token bucket for one connection."""

    def __init__(self) -> None:
        self._left, self._checked = float(MESSAGE_BURST), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        earned = (now - self._checked) * MESSAGES_A_SECOND
        self._left, self._checked = min(MESSAGE_BURST, self._left + earned) - 1, now
        if self._left < 0:
            raise Refusal("too-fast", f"send at most {MESSAGES_A_SECOND} messages a second")


def letters(name: str) -> str:
    return GLUE.sub("", name).strip().lower()


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    # Not `isprintable`, which also refuses every emoji that is newer than this Python.
    has_controls = any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in letters(name))
    if has_controls or not 0 < len(letters(name)) <= NAME_LENGTH or len(name) > 4 * NAME_LENGTH:
        raise Refusal("bad-name", f"a name is 1 to {NAME_LENGTH} printable characters")
    return name
