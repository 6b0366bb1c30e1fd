"""Checks that bots and rules can reach other processes, so that the error says what to change."""

import io
import pickle
import sys
import types
from concurrent.futures import Executor
from pathlib import Path

from bluffstopp import InvalidInput

from ._tally import Plan
from ._workers import Workers


def check_can_be_sent(plan: Plan, where: Workers | Executor) -> None:
    """Raise `InvalidInput` if `where` uses pickle, and the plan would not arrive."""
    if isinstance(where, Workers) and not _can_import_main():
        pickler_class: type[pickle.Pickler] = _PicklerWithoutMain
    elif isinstance(where, Workers) or _is_process_pool(where):
        pickler_class = pickle.Pickler
    else:
        return
    try:
        pickler_class(io.BytesIO()).dump(plan)
    except InvalidInput:
        raise
    except Exception as error:
        raise InvalidInput(
            "bots and rules must pickle to reach other processes: define them at the top level "
            f"of a module, and use functools.partial in place of a lambda ({error})"
        ) from error


class _PicklerWithoutMain(pickle.Pickler):
    """Refuses the classes and functions of the main module."""

    def persistent_id(self, value: object) -> None:
        if isinstance(value, type | types.FunctionType) and value.__module__ == "__main__":
            raise InvalidInput(
                f"{value.__name__} is defined at a prompt or in a notebook, where other "
                "processes cannot find it: move it to a module and import it, or use Dask"
            )


def _can_import_main() -> bool:
    """A new process imports the main module again, but a prompt or a notebook has none."""
    main = sys.modules["__main__"]
    path = getattr(main, "__file__", None)
    is_script = path is not None and Path(path).is_file()
    is_module = getattr(main, "__spec__", None) is not None
    return is_script or is_module


def _is_process_pool(executor: Executor) -> bool:
    pools = sys.modules.get("concurrent.futures.process")  # Pyodide cannot import it.
    return pools is not None and isinstance(executor, pools.ProcessPoolExecutor)
