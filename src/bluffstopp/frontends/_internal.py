"""What the commands and the arena may use besides the public names. It may change."""

from ._keyboard import Narrator
from ._screen import BOLD, NOTICE, Screen, is_closed_pipe
from ._terminal import MAX_PAUSE, keyboard_of
from ._wording import Names, default_name, locale_lang, pick, plain, row
