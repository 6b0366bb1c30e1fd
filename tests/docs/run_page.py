"""Runs the code blocks of one Markdown page, in order, in the current folder.

| block | what happens |
| --- | --- |
| any with `title="name.ext"` | it is written to that file |
| `python` | it runs, in the page's one namespace |
| `pycon` | it is a doctest, in that namespace |
| `console` | each `$ ` line runs, is typed the `> ` lines, and must print what is shown |
| `sh` | it runs in a copy of the checkout and must succeed |
| `json` | it must parse |

In shown output, `...` matches anything. A `--8<--` line includes a file of the checkout.
With `--any-output`, a doctest may print anything, and fails only on an unexpected exception.
"""

import doctest
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import types
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^( *)```(\S*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class AnyOutput(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return True


def included(match):
    name, _, section = match[1].partition(":")
    text = (ROOT / name).read_text(encoding="utf-8")
    if section:
        text = text.split(f"[start:{section}]\n")[1].split(f"[end:{section}]")[0]
    return text.rpartition("\n")[0]


def run_console(code, where):
    for command in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        line, _, shown = command.replace("\\\n", " ").partition("\n")
        if re.fullmatch(r"cd \S+", line):
            os.chdir(line[3:])
            continue
        typed = "".join(f"{text}\n" for text in re.findall(r"^>(?: (.*))?$", shown, re.MULTILINE))
        printed = subprocess.run(
            ["bash", "-c", line],
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        matches = doctest.OutputChecker().check_output(shown, printed.stdout, FLAGS)
        # A command whose output is left out could otherwise fail unseen.
        if not matches or (printed.returncode and shown.strip() in ("", "...")):
            sys.exit(f"{where}: $ {line}\nThe page shows:\n{shown}\nIt printed:\n{printed.stdout}")


def run_sh(code, checkout):
    if not checkout.exists():
        junk = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__", "site", "dist")
        shutil.copytree(ROOT, checkout, ignore=junk)
    subprocess.run(["bash", "-euc", code], cwd=checkout, check=True, stdin=subprocess.DEVNULL)


def run_page(page, checker):
    text = page.read_text(encoding="utf-8")
    checkout = Path.cwd().parent / "checkout"
    # A real module, so that the page's classes can be pickled and their annotations resolved.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.path.insert(0, "")
    for block in BLOCK.finditer(text):
        _, language, options, code = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        where = f"{page}:{line}"
        code = re.sub(r'^--8<-- "(.*)"$', included, textwrap.dedent(code), flags=re.MULTILINE)
        if "examples/" in code and not Path("examples").exists():
            shutil.copytree(ROOT / "examples", "examples")
        if title := re.search(r'title="([\w./-]+\.\w+)"', options):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(code, encoding="utf-8")
            importlib.invalidate_caches()
        elif "--8<--" in block[4]:
            continue  # The example has tests of its own.
        elif language == "python":
            exec(compile("\n" * line + code, str(page), "exec"), vars(module))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            test.globs = vars(module)
            runner = doctest.DocTestRunner(checker, optionflags=FLAGS)
            if runner.run(test, clear_globs=False).failed:
                sys.exit(f"{where}: the doctest failed")
        elif language == "console":
            run_console(code, where)
        elif language == "sh":
            run_sh(code, checkout)
        elif language == "json":
            json.loads(code)
        else:
            sys.exit(f"{where}: a block of {language or 'no language'} would go untested")


if __name__ == "__main__":
    this_script = sys.modules["__main__"]
    run_page(Path(sys.argv[1]), AnyOutput() if "--any-output" in sys.argv else None)
