"""Runs the service until it is told to stop."""

import os
import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from veridic.errors import InputError


def bind(host: str, port: int) -> socket.socket:
    """Done before the models are loaded, so that a busy port is known at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from error
    # Connections inherit it. Without it, each reply waits 40 ms between its header and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(app, log_level="warning", server_header=False, proxy_headers=False, ws="none")
    return uvicorn.Server(config)


def stop_on_signals(server: uvicorn.Server) -> None:
    """Uvicorn raises a signal again once it has answered what was waiting. By then, stopping is a success."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
