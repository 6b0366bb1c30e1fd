"""Loads the rules and frontends in Python files that are not installed."""

import hashlib
import importlib.util
import linecache
import os
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import final

import attrs

from bluffstopp._core import (
    InvalidInput,
    PluginError,
    RuleHooks,
    check_plugin_class,
    impls_of,
    is_frozen,
    mark_of,
    members_of,
    quote,
    specs_of,
)

from ._entry_points import name_of

MAX_BYTES = 10_000_000
# `FrontendHooks` is in a layer above this one. A test keeps the two in step.
FRONTEND_HOOKS = {
    "game_started",
    "observe",
    "choose_action",
    "interject",
    "action_rejected",
    "main_loop",
}
_IMPORTING = threading.RLock()  # A Dask worker runs several jobs at once.


@attrs.frozen
class Source:
    """A file's text: all that another process or machine needs to make the same classes."""

    module_name: str
    path: str
    code: bytes = attrs.field(repr=False)


_LOADED: dict[str, Source] = {}  # By the name of the module.


@final
@attrs.frozen
class PluginFiles:
    """The plugin classes that [`load_plugin_files`][bluffstopp.load_plugin_files] found.

    Attributes:
        rules: Pass these as `plugins=` to [`load_rules`][bluffstopp.load_rules], and to whatever
            loads a saved game.
        frontends: The bots and other frontends. Pass these as `plugins=` to
            [`load_frontend`][bluffstopp.table.load_frontend].

    Examples:
        >>> from bluffstopp import load_plugin_files
        >>> load_plugin_files()
        PluginFiles(rules=(), frontends=())
    """

    rules: tuple[type, ...] = ()
    frontends: tuple[type, ...] = ()
    _sources: tuple[Source, ...] = attrs.field(default=(), repr=False)


def sources_of(files: PluginFiles) -> tuple[Source, ...]:
    """Return what `import_sources` needs, so that the classes unpickle in another process."""
    return files._sources  # noqa: SLF001


def load_plugin_files(*paths: str | os.PathLike[str]) -> PluginFiles:
    """Run Python files, and return the rules and frontends that they define.

    This is what `--plugin FILE` does on the command line. The files run with your program's
    rights, so load only files that you trust.

    A class is a plugin if it has a [`@hookimpl`][bluffstopp.hookimpl] method, or if it is frozen
    and has a `name`. Classes that a file only imports are left out, and so are those whose names
    start with an underscore.

    Each file's folder is added to the end of `sys.path`, so a file can import the files beside it.
    Importing a loaded file gives the same classes, unless another module already has its name. A
    file is run again only if it has changed.

    Args:
        *paths: The files, each of at most 10 MB.

    Raises:
        InvalidInput: A file is missing, raises, defines no plugin or a malformed one, or two
            plugins have the same name. The message names the file.

    Examples:
        >>> from pathlib import Path
        >>> from bluffstopp import load_plugin_files, load_rules
        >>> _ = Path("small_hands.py").write_text('''
        ... import attrs, bluffstopp
        ... @attrs.frozen
        ... class SmallHands:
        ...     name = "small-hands"
        ...     @bluffstopp.hookimpl
        ...     def hand_size(self):
        ...         return 3
        ... ''')
        >>> files = load_plugin_files("small_hands.py")
        >>> load_rules("small-hands", "jokers", plugins=files.rules)
        Rules(SmallHands(), Jokers(count=2))
    """
    codes = dict(map(_read, paths))  # Each file once.
    with _IMPORTING:
        for path in codes:
            _add_folder_of(path)
        sources = [Source(_module_name(path, code), path, code) for path, code in codes.items()]
        modules = import_sources(sources)
    rules: dict[str, type] = {}
    frontends: dict[str, type] = {}
    for source, module in zip(sources, modules, strict=True):
        try:
            plugins = list(_plugins_in(module))
        except PluginError as error:
            raise _bad(source.path, str(error)) from error
        if not plugins:
            hint = "A method is not a hook if it is not marked with @hookimpl"
            raise _bad(source.path, f"it defines no rule or frontend. {hint}")
        for cls, is_rule in plugins:
            by_name = rules if is_rule else frontends
            name = name_of(cls)
            if name in by_name:
                raise _bad(source.path, f"another plugin is already named {name!r}")
            by_name[name] = cls
    return PluginFiles(tuple(rules.values()), tuple(frontends.values()), tuple(sources))


def import_sources(sources: Sequence[Source]) -> list[ModuleType]:
    """Return the module of each source, and run those that this process has not imported yet."""
    with _IMPORTING:
        has_changed = any(_LOADED.get(source.module_name, source) != source for source in sources)
        for source in sources:
            _add_folder_of(source.path)
            if has_changed:  # The others may have imported the old version, so all run again.
                sys.modules.pop(source.module_name, None)
        modules = []
        for source in sources:
            modules.append(sys.modules.get(source.module_name) or _run(source))
            _LOADED[source.module_name] = source
        return modules


def _add_folder_of(path: str) -> None:
    folder = str(Path(path).parent)
    if folder not in sys.path:
        sys.path.append(folder)  # Last, so that it hides no other module.
    importlib.invalidate_caches()  # The file may be new.


def _module_name(path: str, code: bytes) -> str:
    """Return the file's own name if importing that finds this file, and otherwise a unique name."""
    stem = Path(path).stem
    found = None
    if stem in sys.modules:
        found = getattr(sys.modules[stem], "__file__", None)
    elif stem.isidentifier() and (spec := importlib.util.find_spec(stem)):
        found = spec.origin
    if found and Path(found).resolve() == Path(path):
        return stem
    digest = hashlib.sha256(ascii((path, code)).encode()).hexdigest()
    return f"_bluffstopp_plugin_{digest[:16]}"


def _bad(path: str, problem: str) -> InvalidInput:
    return InvalidInput(f"plugin file {path!r}: {problem}")


def _read(given: str | os.PathLike[str]) -> tuple[str, bytes]:
    """Return the file's full path and its content."""
    if not isinstance(given, str | os.PathLike):
        raise InvalidInput(f"give each plugin file as a path of its own, not {quote(given)}")
    path = os.fspath(given)
    try:
        with Path(path).open("rb") as file:
            code = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise _bad(path, reason) from error
    if len(code) > MAX_BYTES:
        raise _bad(path, f"it is over {MAX_BYTES:,} bytes long")
    return str(Path(path).resolve()), code


def _run(source: Source) -> ModuleType:
    """Run the source as a new module."""
    name, path = source.module_name, source.path
    module = ModuleType(name)
    module.__file__ = path
    sys.modules[name] = module
    # So that a traceback shows its lines on a machine that lacks the file.
    lines = source.code.decode(errors="replace").splitlines(keepends=True)
    linecache.cache[path] = (len(source.code), None, lines, path)
    try:
        code = compile(source.code, path, "exec", dont_inherit=True)
        exec(code, vars(module))
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, KeyboardInterrupt):
            raise
        raise _bad(path, _explain(error, path)) from error
    return module


def _explain(error: BaseException, path: str) -> str:
    """Return what the file at `path` raised, with its last line that was involved."""
    line = None
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == path:
            line = frame.lineno
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno
        text = error.msg
    parts = [type(error).__name__]
    if line:
        parts.insert(0, f"line {line}")
    if text:
        parts.append(repr(text[:500])[1:-1])
    return ": ".join(parts)


def _plugins_in(module: ModuleType) -> Iterator[tuple[type, bool]]:
    """Yield the public plugin classes that the module defines, and whether each is a rule."""
    classes = _classes_defined_in(module)
    for cls in classes:
        if cls.__name__.startswith("_") or not _is_plugin(cls):
            continue
        is_rule = _is_rule(cls)
        if is_rule:
            has_subclass = any(cls in other.__mro__[1:] for other in classes)
            if has_subclass and not _has_name(cls):
                continue  # A base class for the file's rules.
            name = check_plugin_class(cls)
            # Check the hooks' names and arguments. The rule may need options, so skip `__init__`.
            list(impls_of(object.__new__(cls), name, RuleHooks))
        inherits_name = "name" not in vars(cls) and name_of(cls) != cls.__name__
        if inherits_name:
            # It would silently take the place of the plugin that it extends.
            problem = f"it inherits the name {name_of(cls)!r}; give it a `name` of its own"
            raise PluginError(cls.__name__, None, problem)
        yield cls, is_rule


def _classes_defined_in(module: ModuleType) -> list[type]:
    classes = []
    for value in vars(module).values():
        is_own_class = isinstance(value, type) and value.__module__ == module.__name__
        if is_own_class and value not in classes:  # A class may have several names.
            classes.append(value)
    return classes


def _is_plugin(cls: type) -> bool:
    """A plugin is a class with a `@hookimpl`, or a frozen class with a `name`."""
    if _hooks_of(cls):
        return True
    return _has_name(cls) and is_frozen(cls)


def _is_rule(cls: type) -> bool:
    """A plugin's hooks say which kind it is. If they do not, it is a rule if it is frozen."""
    hooks = _hooks_of(cls)
    if hooks.intersection(specs_of(RuleHooks)):
        return True
    if hooks.intersection(FRONTEND_HOOKS):
        return False
    return is_frozen(cls)


def _hooks_of(cls: type) -> set[str]:
    """Return the names of the hooks that the class marks with `@hookimpl`."""
    hooks = set()
    for name, member in members_of(cls).items():
        mark = mark_of(member)
        if mark:
            hooks.add(mark.specname or name)
    return hooks


def _has_name(cls: type) -> bool:
    return isinstance(getattr(cls, "name", None), str)
