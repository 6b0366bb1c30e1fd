"""Bluffstopp in the browser, for friends and bots."""

import json
import logging
import mimetypes
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from pathlib import Path

import connection
import limits
import uvicorn
from hosting import Times
from house import House
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from bluffstopp import InvalidInput, Rules, installed_rules, load_plugin_files
from bluffstopp.codec import to_data
from bluffstopp.frontends import describe
from bluffstopp.host import Pace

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


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    add, usual = parser.add_argument, Times()
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    add("--port", type=int, default=8000, help="0 takes any free port")
    add("--data", type=Path, default=HERE / "data", help="the folder for saved tables")
    add("--plugin", action="append", default=[], help="a file of rules to offer")
    add("--max-tables", type=int, default=100, help="how many tables may be open")
    add("--bot", type=seconds, default=usual.pace.bot, help="seconds that a bot's turn takes")
    add("--window", type=seconds, default=usual.pace.window, help="seconds to accept or challenge")
    add("--turn", type=seconds, default=usual.pace.turn, help="seconds to play or pass")
    add("--away", type=seconds, default=usual.away, help="seconds to wait for a lost player")
    add("--keep", type=seconds, default=usual.keep, help="seconds to keep a table with no player")
    args = parser.parse_args()
    if not 0 <= args.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if args.data.resolve().is_relative_to(STATIC):
        parser.error(f"--data must be outside {STATIC}, which anybody can read")
    try:
        plugins = list(load_plugin_files(*args.plugin).rules)
    except InvalidInput as error:
        parser.error(str(error))
    if args.plugin and not plugins:
        parser.error("the --plugin files define no rule")
    try:
        args.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot use --data: {error}")

    logging.basicConfig(format="%(levelname)s: %(message)s")
    times = Times(Pace(args.bot, args.window, args.turn), args.away, args.keep)
    uvicorn.run(
        make_app(House(args.data, times, args.max_tables, plugins)),
        host=args.host,
        port=args.port,
        ws_max_size=16 * limits.MESSAGE_BYTES,  # Up to here, a refusal can say why.
        access_log=False,  # A table's address lets anybody join it.
        timeout_graceful_shutdown=3,
    )


if __name__ == "__main__":
    main()
