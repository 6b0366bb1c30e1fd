"""The library's errors, and the phrases that their messages share."""

from collections.abc import Iterable


class BluffstoppError(Exception):
    """The root of every error that the library raises."""

    __module__ = "bluffstopp"


class InvalidInput(BluffstoppError, ValueError):
    """A value that makes no sense in any game: a misspelt card, a bad option, ten players."""

    __module__ = "bluffstopp"


class IllegalAction(BluffstoppError):
    """An action that the rules do not allow now. The message says what would be legal.

    Attributes:
        code: A stable name for the cause, such as `"card-not-held"`.
    """

    __module__ = "bluffstopp"

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self._message = message

    def __str__(self) -> str:
        return str(self._message)


class PluginError(BluffstoppError):
    """A plugin is malformed, cannot be loaded, raised, or answered nonsense.

    What a hook raised or answered may hold hidden cards, so the message gives only its type.
    The exception itself is the `__cause__`.

    Attributes:
        plugin: The plugin's name.
        hook: The hook at fault, if it is one hook.
        problem: What is wrong, without those names.
    """

    __module__ = "bluffstopp"

    def __init__(self, plugin: str, hook: str | None, problem: str) -> None:
        super().__init__(plugin, hook, problem)
        self.plugin = plugin
        self.hook = hook
        self.problem = problem

    def __str__(self) -> str:
        hook = f", hook {self.hook!r}" if self.hook else ""
        return f"plugin {self.plugin!r}{hook}: {self.problem}"


def quote(value: object) -> str:
    """A caller's value for a message: escaped, and cut short."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    text = repr(value[:80] if isinstance(value, str) else value)
    return text if len(text) <= 60 else text[:57] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known word, or nothing if none is near."""
    import difflib  # Only errors need it.

    near = difflib.get_close_matches(word[:80].lower(), sorted(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def choices(word: str, known: Iterable[str], what: str) -> str:
    """The sentences that follow "unknown word": the nearest one, and all of them."""
    known = sorted(known)
    if not known:
        return f" There are no {what}."
    return f"{did_you_mean(word, known)} The {what} are: {', '.join(known)}."
