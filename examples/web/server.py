"""Bluffstopp in the browser, for friends and bots."""

import importlib.machinery
import json
import logging
import mimetypes
import sys
import types
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError
from pathlib import Path

import connection
import limits
import uvicorn
from clock import Pace
from house import House
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from bluffstopp import Rules, installed_rules
from bluffstopp.codec import to_data
from bluffstopp.frontends import describe

HERE = Path(__file__).resolve().parent
STATIC = HERE / "static"
# The system's own table may call these plain text, and a browser then refuses them.
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def catalogue(plugins: list[type]) -> str:
    """A module from which the page draws its form: the rules on offer, in each language."""
    data = {
        lang: {
            "help": describe(Rules(), lang).splitlines(),
            "rules": [to_data(rule) for rule in installed_rules(plugins=plugins, lang=lang)],
        }
        for lang in limits.LANGUAGES
    }
    own = [getattr(plugin, "name", "") for plugin in plugins]
    return f"export default {json.dumps({**data, 'own': own})};"


def make_app(house: House) -> Starlette:
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    rules = catalogue(house.plugins)
    routes = [
        Route("/catalogue.js", lambda _: Response(rules, media_type=TYPES[".js"])),
        WebSocketRoute("/ws", lambda socket: connection.serve(socket, house)),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Starlette(routes=routes, lifespan=house.lifespan)


def seconds(text: str) -> float:
    if not 0 <= float(text) < 1e9:
        raise ValueError(text)
    return float(text)


def rules_in(path: str) -> list[type]:
    """The rules that a file defines. Each is a class with a `name`."""
    loader = importlib.machinery.SourceFileLoader(f"plugin {path}", path)
    module = sys.modules[loader.name] = types.ModuleType(loader.name)
    module.__file__ = path
    sys.path.append(str(Path(path).parent))  # A game may include the rules of files beside it.
    try:
        loader.exec_module(module)
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        own = [cls for cls in classes if cls.__module__ == loader.name and "name" in vars(cls)]
        working = {rule.name for rule in installed_rules(plugins=own)}
    except Exception as error:
        raise ArgumentTypeError(f"cannot load {path}: {error!r}") from error
    if rules := [cls for cls in own if vars(cls)["name"] in working]:
        return rules
    raise ArgumentTypeError(f"{path} defines no rule that loads: try `bluffstopp check`")


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    add("--port", type=int, default=8000, help="0 takes any free port")
    add("--data", type=Path, default=HERE / "data", help="the folder for saved tables")
    add("--plugin", type=rules_in, action="extend", default=[], help="a file of rules to offer")
    add("--max-tables", type=int, default=100, help="how many tables may be open")
    add("--bot", type=seconds, default=Pace.bot, help="seconds that a bot's turn takes")
    add("--window", type=seconds, default=Pace.window, help="seconds to accept or challenge")
    add("--turn", type=seconds, default=Pace.turn, help="seconds to play or pass")
    add("--away", type=seconds, default=Pace.away, help="seconds to wait for a lost player")
    add("--keep", type=seconds, default=Pace.keep, help="seconds until an idle table expires")
    args = parser.parse_args()
    if not 0 <= args.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if args.data.resolve().is_relative_to(STATIC):
        parser.error(f"--data must be outside {STATIC}, which anybody can read")
    try:
        args.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot use --data: {error}")

    logging.basicConfig(format="%(levelname)s: %(message)s")
    pace = Pace(bot=args.bot, window=args.window, turn=args.turn, away=args.away, keep=args.keep)
    uvicorn.run(
        make_app(House(args.data, pace, args.max_tables, args.plugin)),
        host=args.host,
        port=args.port,
        ws_max_size=16 * limits.MESSAGE_BYTES,  # Up to here, a refusal can say why.
        access_log=False,  # A table's address lets anybody join it.
        timeout_graceful_shutdown=3,
    )


if __name__ == "__main__":
    main()
