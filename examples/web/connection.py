"""One WebSocket: read its messages, check them, and hand them to its room."""

import asyncio
import contextlib
import json

import limits
from game import Game
from guest import Guest
from house import House
from limits import RateLimit, Refusal
from room import Room
from starlette.websockets import WebSocket, WebSocketDisconnect

from bluffstopp import Action, BluffstoppError, IllegalAction, load_rules
from bluffstopp.codec import from_data


async def serve(socket: WebSocket, house: House) -> None:
    # Browsers let any site open a WebSocket, to loopback too.
    origin = socket.headers.get("origin")
    if origin is not None and origin.partition("://")[2] != socket.headers.get("host"):
        return await socket.close()
    await socket.accept()
    guest, rate, room = Guest(), RateLimit(), None
    writer = asyncio.create_task(_write(socket, guest))
    try:
        hello = await asyncio.wait_for(_read(socket, rate), limits.HELLO_SECONDS)
        room = await _greet(_parse(hello), guest, house)
        while guest.is_open:
            text = await _read(socket, rate)
            try:
                await _obey(_parse(text), guest, room)
            except (Refusal, IllegalAction) as error:
                guest.refuse(error, room.game.names)
            except BluffstoppError as error:
                guest.refuse(Refusal("bad-message", str(error)))
    except Refusal as error:
        guest.refuse(error)
    except (WebSocketDisconnect, TimeoutError):
        pass
    finally:
        guest.hang_up()
        if room:
            await room.leave(guest)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(writer, 5)


async def _greet(message: object, guest: Guest, house: House) -> Room:
    match message:
        case {"type": "enter", "table": str(table), "token": str(token)}:
            room = house.find(table)
        case {"type": "create", "name": str(name), "players": int(players), "rules": list(specs)}:
            try:
                for cause in specs:  # Each alone first, so that the form can point at a bad one.
                    load_rules(cause, plugins=house.plugins)
                cause = "mix"
                rules, cause = load_rules(*specs, plugins=house.plugins), "seats"
                game = await asyncio.to_thread(Game.new, players, rules)
            except BluffstoppError as error:
                raise Refusal("bad-table", str(error), cause) from error
            token = game.sit(name)
            room = house.create(game)
            await room.save()
            guest.send({"type": "seated", "table": room.id, "token": token})
        case _:
            raise Refusal("bad-message", "the first message is 'create' or 'enter'")
    await room.enter(guest, token)
    return room


async def _obey(message: object, guest: Guest, room: Room) -> None:
    match message:
        case {"type": "ping", "id": str(mark)}:
            guest.send({"type": "pong", "id": mark})
        case {"type": "sit", "name": str(name)}:
            await room.sit(guest, name)
        case {"type": "free", "name": str(name)}:
            await room.free(guest, name)
        case {"type": "start"}:
            await room.start(guest)
        case {"type": "again"}:
            await room.again(guest)
        case {"type": "act", "action": dict(data), "turn_number": int(turn_number), **rest}:
            action = from_data(data, Action, plugins=map(type, room.game.rules.all_plugins))
            await room.act(guest, action, turn_number, rest.get("id"))
        case _:
            raise Refusal("bad-message", "no message has that type and those fields")


async def _read(socket: WebSocket, rate: RateLimit) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    rate.spend()
    text: str | None = message.get("text")
    if text is None or len(text.encode()) > limits.MESSAGE_BYTES:
        raise Refusal("too-big", f"a message is text of at most {limits.MESSAGE_BYTES} bytes")
    return text


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("bad-message", "a message must be JSON") from None


async def _write(socket: WebSocket, guest: Guest) -> None:
    # uvicorn raises RuntimeError if it has closed the socket itself, as after a missed ping.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while (frame := await guest.outbox.get()) is not None:
            await socket.send_text(frame)
        await socket.close()
