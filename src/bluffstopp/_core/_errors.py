"""The library's errors, and the phrases that their messages share."""

from collections.abc import Iterable


class BluffstoppError(Exception):
    """The base class of the library's errors. Catch it to catch them all.

    Examples:
        >>> from bluffstopp import BluffstoppError, new_game
        >>> try:
        ...     new_game(1)
        ... except BluffstoppError as error:
        ...     print(error)
        players must be a whole number from 2 up, not 1
    """

    __module__ = "bluffstopp"


class InvalidInput(BluffstoppError, ValueError):
    """A value is invalid whatever the state of the game. It is also a `ValueError`.

    Typical causes are a misspelt card, a bad option, or more players than the deck has cards for.

    Examples:
        >>> from bluffstopp import Card
        >>> Card.parse("queen")
        Traceback (most recent call last):
        bluffstopp.InvalidInput: 'queen' is not a card: it names no suit. ...
    """

    __module__ = "bluffstopp"


class IllegalAction(BluffstoppError):
    """The rules do not allow an action now.

    The message is for the programmer, and says what would be legal. It holds nothing that the
    acting seat may not know. To tell a player, use [`describe`][bluffstopp.frontends.describe].

    Attributes:
        code: A stable name for the cause, such as `"card-not-held"`. Test this, since messages
            may be reworded.

    Examples:
        >>> from bluffstopp import IllegalAction, Pass, apply, new_game
        >>> try:
        ...     apply(new_game(3), Pass(2))
        ... except IllegalAction as error:
        ...     print(error.code, "|", error)
        not-to-act | seat 2 is not to act; seat 0 is to take its turn
    """

    __module__ = "bluffstopp"

    _lang: str | None = None  # The language of the message, if it is written for a player.
    _awaited: tuple[int, ...] = ()  # The other seats that the game waits for.
    _cause: str | None = None  # A more exact cause than the code, for a player.

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self._message = message

    def __str__(self) -> str:
        return str(self._message)


class PluginError(BluffstoppError):
    """A plugin is malformed or cannot be loaded, or one of its hooks raised or answered wrongly.

    What a hook raised or answered may hold hidden cards, so the message gives only its type. An
    exception that the hook raised is the `__cause__`: do not show that to players.

    Attributes:
        plugin: The name of the plugin at fault.
        hook: The name of the hook at fault, or `None` if the fault is not in one hook.
        problem: The message without those two names.

    Examples:
        >>> import attrs
        >>> from bluffstopp import Rules, hookimpl, new_game
        >>> @attrs.frozen
        ... class Broken:
        ...     name = "broken"
        ...     @hookimpl
        ...     def deck(self):
        ...         return "all"
        >>> new_game(2, rules=Rules(Broken()))
        Traceback (most recent call last):
        bluffstopp.PluginError: plugin 'broken', hook 'deck': expected a list of cards, got str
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
    """Return a caller's value as an error message can show it: escaped and shortened."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    text = repr(value[:80] if isinstance(value, str) else value)
    return text if len(text) <= 60 else text[:57] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the nearest known word, or `""` if none is near."""
    import difflib  # Imported late, since only errors need it.

    near = difflib.get_close_matches(word[:80].lower(), sorted(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def choices(word: str, known: Iterable[str], what: str) -> str:
    """Return the end of an "unknown word" message: the nearest known word, and a list of all."""
    known = sorted(known)
    if not known:
        return f" There are no {what}."
    return f"{did_you_mean(word, known)} The {what} are: {', '.join(known)}."
