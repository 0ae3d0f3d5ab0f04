"""Reads requests within limits, and gives them the models in turn."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

T = TypeVar("T")


class Limits(Struct, frozen=True):
    body_bytes: int = 8_000_000
    # One request holds the models until it is done, and the time that takes grows with its answer.
    answer_characters: int = 100_000
    queue: int = 64  # waiting behind the one that runs
    upload_seconds: float = 60


class Line:
    """Runs one job at a time, first come first served, and off the event loop so that /health still answers."""

    def __init__(self, places: int) -> None:
        self.present = 0
        self._places = places
        self._turn = asyncio.Lock()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="veridic-check")

    async def run(self, request: Request, job: Callable[[], T]) -> T:
        if self.present > self._places:
            raise HTTPException(429, f"{self._places} requests are waiting. Try again shortly.", {"Retry-After": "5"})
        self.present += 1
        try:
            async with self._turn:
                if await request.is_disconnected():
                    raise ClientDisconnect
                return await asyncio.wrap_future(self._worker.submit(job))
        finally:
            self.present -= 1


async def read_json(request: Request, limits: Limits) -> Any:
    too_large = HTTPException(413, f"The request is over {limits.body_bytes:,} bytes. Put large sources in an index.")
    if int(request.headers.get("content-length", 0)) > limits.body_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.upload_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.body_bytes:
                    raise too_large
    except TimeoutError as error:
        raise HTTPException(408, f"The request did not arrive within {limits.upload_seconds:g} s.") from error
    try:
        return json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f'The body must be JSON, such as {{"answer": "..."}} ({error}).') from error


def check_length(limits: Limits, *texts: str | None) -> None:
    if any(len(text or "") > limits.answer_characters for text in texts):
        most = f"{limits.answer_characters:,} characters"
        raise HTTPException(413, f"The answer or the question is over {most}. Split it, or use veridic check.")
