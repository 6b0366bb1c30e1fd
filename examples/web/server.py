"""Bluffstopp in the browser, for friends and bots."""

import argparse
import contextlib
import functools
import logging
from collections.abc import AsyncIterator
from pathlib import Path

import connection
import limits
import uvicorn
from clock import Pace
from house import House
from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

HERE = Path(__file__).resolve().parent
STATIC = HERE / "static"


def make_app(house: House) -> Starlette:
    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        house.load()
        yield

    routes = [
        WebSocketRoute("/ws", functools.partial(connection.serve, house=house)),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Starlette(routes=routes, lifespan=lifespan)


def seconds(text: str) -> float:
    if not 0 <= float(text) < 1e9:
        raise ValueError(text)
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    add("--port", type=int, default=8000, help="0 takes any free port")
    add("--data", type=Path, default=HERE / "data", help="the folder for saved tables")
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
        make_app(House(args.data, pace, args.max_tables)),
        host=args.host,
        port=args.port,
        ws_max_size=16 * limits.MESSAGE_BYTES,  # Up to here, a refusal can say why.
        access_log=False,  # A table's address lets anybody join it.
        timeout_graceful_shutdown=3,
    )


if __name__ == "__main__":
    main()
