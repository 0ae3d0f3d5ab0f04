"""The service on a free loopback port, for as long as a test needs it."""

import threading
from contextlib import contextmanager

import httpx

from veridic.service import server


@contextmanager
def serving(app):
    with server.bind("127.0.0.1", 0) as listener:
        running = server.make_server(app)
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        with httpx.Client(base_url=server.address(listener), timeout=120, trust_env=False) as client:
            thread.start()
            try:
                client.get("/health").raise_for_status()
                yield client
            finally:
                running.should_exit = True
                thread.join(60)
