"""Progress on a terminal: tqdm's bar if it is installed, and else a plain count."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def show_progress(total: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    try:
        from tqdm import tqdm
    except ImportError:
        pass
    else:
        with tqdm(total=total, unit=" games", leave=False) as bar:
            yield bar.update
        return
    done = 0

    def count(games: int) -> None:
        nonlocal done
        done += games
        print(f"\r{done:,} of {total:,} games", end="", file=sys.stderr, flush=True)

    try:
        yield count
    finally:
        print("\r" + " " * len(f"{total:,} of {total:,} games^C") + "\r", end="", file=sys.stderr)
