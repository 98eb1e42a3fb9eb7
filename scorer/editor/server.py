"""Serving the editor until it is stopped."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from waitress.server import create_server

from kb.errors import FoilscoreError
from scorer.editor.app import LARGEST_UPLOAD, create_app
from scorer.editor.desk import Desk
from scorer.editor.guard import LOOPBACK, Guard


@contextmanager
def listening(desk: Desk, port: int) -> Iterator[tuple[Guard, Callable[[], None]]]:
    """The links to the page, and the call that serves it. Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise FoilscoreError(
            f"port {port} is taken or not allowed. Leave out --port, and a free one is chosen."
        ) from error
    logging.getLogger("waitress").setLevel(logging.ERROR)  # else it warns of each short queue
    guard = Guard(create_app(desk), listener.getsockname()[1])
    server = create_server(guard, sockets=[listener], max_request_body_size=LARGEST_UPLOAD)
    with listener:
        yield guard, server.run
