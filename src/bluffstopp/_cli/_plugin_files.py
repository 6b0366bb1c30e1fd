"""`--plugin FILE`: the rules and frontends in Python files that are not installed."""

import contextlib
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

import attrs

from bluffstopp import InvalidInput, PluginError, RuleHooks, Rules
from bluffstopp._core import check_plugin_class, is_frozen, mark_of, members_of, specs_of
from bluffstopp._plugins import name_of
from bluffstopp.frontends._wording import plain
from bluffstopp.table import FrontendHooks

MAX_BYTES = 10_000_000
_STDOUT = 1
_STDERR = 2
_IMPORTING = threading.RLock()  # A Dask worker runs several jobs at once.


@attrs.frozen
class Source:
    """A file's text: all that another process or machine needs to make the same classes."""

    path: str
    code: bytes = attrs.field(repr=False)


@attrs.frozen
class PluginFiles:
    """The plugin classes of some files. They unpickle wherever `import_sources` has run."""

    rules: tuple[type, ...] = ()
    frontends: tuple[type, ...] = ()
    sources: tuple[Source, ...] = ()

    def warn_if_unused(self, *rule_sets: Rules) -> None:
        """Warn if no loaded rule is in use: it is easy to forget that `--rule` is needed too."""
        used = {type(plugin) for rules in rule_sets for plugin in rules.all_plugins}
        if self.rules and used.isdisjoint(self.rules):
            name = name_of(self.rules[0])
            print(f"bluffstopp: {name} is loaded but off; add --rule {name}", file=sys.stderr)


def load_plugin_files(paths: Sequence[str]) -> PluginFiles:
    """Run each file, and collect the rules and frontends that it defines.

    Raises:
        InvalidInput: A file is missing, does not run, or defines no valid plugin.
    """
    sources = tuple(dict.fromkeys(_read(path) for path in paths))  # Each file once.
    rules: dict[str, type] = {}
    frontends: dict[str, type] = {}
    for source, module in zip(sources, import_sources(sources), strict=True):
        try:
            plugins = list(_plugins_in(module))
        except PluginError as error:
            raise _bad(source.path, str(error)) from error
        if not plugins:
            hint = "A method is no hook if it is not marked with @hookimpl"
            raise _bad(source.path, f"it defines no rule or frontend. {hint}")
        for cls, is_rule in plugins:
            by_name = rules if is_rule else frontends
            name = name_of(cls)
            if name in by_name:
                raise _bad(source.path, f"another plugin is already named {name!r}")
            by_name[name] = cls
    return PluginFiles(tuple(rules.values()), tuple(frontends.values()), sources)


@contextlib.contextmanager
def output_to_stderr() -> Iterator[None]:
    """Redirect standard output, also from C, so that plugins cannot spoil a report on it."""
    sys.stdout.flush()
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # Either of them may be closed.
            real_stdout = os.dup(_STDOUT)
            stack.callback(os.close, real_stdout)
            os.dup2(_STDERR, _STDOUT)
            stack.callback(os.dup2, real_stdout, _STDOUT)
            stack.callback(sys.stdout.flush)
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        yield


def import_sources(sources: Sequence[Source]) -> list[ModuleType]:
    """Make a module of each source, once in each process.

    A module is named after a hash of its text. So `random.py` shadows no real module, and a
    long-lived worker never runs an old version. While the files load, each can also be imported by
    its file name, if that name is free, so that a bot's file can import a rule's file given
    before it.

    A file can also import the files beside it. Its folder goes last on the path, to shadow nothing.
    """
    modules: list[ModuleType] = []
    aliases: list[str] = []
    digest = hashlib.sha256()
    with _IMPORTING:
        try:
            for source in sources:
                digest.update(ascii((source.path, source.code)).encode())
                folder = str(Path(source.path).parent)
                if folder not in sys.path:
                    sys.path.append(folder)
                name = f"_bluffstopp_plugin_{digest.hexdigest()[:16]}"
                module = sys.modules.get(name) or _run(source, name)
                modules.append(module)
                alias = Path(source.path).stem
                is_last = len(modules) == len(sources)
                if not is_last and _is_free(alias, source.path):
                    sys.modules[alias] = module
                    aliases.append(alias)
        finally:
            for alias in aliases:
                sys.modules.pop(alias, None)
    return modules


def _bad(path: str, problem: str) -> InvalidInput:
    return InvalidInput(f"plugin file {path!r}: {problem}")


def _read(path: str) -> Source:
    try:
        with Path(path).open("rb") as file:
            code = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise _bad(path, reason) from error
    if len(code) > MAX_BYTES:
        raise _bad(path, f"it is over {MAX_BYTES:,} bytes long")
    return Source(str(Path(path).resolve()), code)


def _is_free(name: str, path: str) -> bool:
    """Return whether `import name` would find nothing, or just the file at `path`."""
    if not name.isidentifier() or name in sys.modules or name in sys.stdlib_module_names:
        return False
    spec = importlib.util.find_spec(name)
    if spec is None:
        return True
    return spec.origin is not None and Path(spec.origin).resolve() == Path(path)


def _run(source: Source, name: str) -> ModuleType:
    """Run the source as a new module with this name."""
    path = source.path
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
        parts.append(plain(text[:500]))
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
            check_plugin_class(cls)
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
    if hooks.intersection(specs_of(FrontendHooks)):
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
