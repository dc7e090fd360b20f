"""The socket, and uvicorn on it."""

import errno
import gc
import socket

import uvicorn
from starlette.types import ASGIApp

from spell_engine.errors import ShuddhoError

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use, perhaps by another “shuddho web”" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise ShuddhoError(f"port {port} {cause}: choose another with --port") from error
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Until Ctrl-C, which does not wait for a long check."""
    config = uvicorn.Config(
        app,
        # uvicorn would log addresses and exceptions, and either can hold a user's words.
        log_level="critical",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    # What is loaded by now lives for ever, and scanning it for garbage would delay a keystroke.
    gc.freeze()
    uvicorn.Server(config).run([listener])
