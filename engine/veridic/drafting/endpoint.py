"""A server that speaks the OpenAI chat API, such as llama-server or Ollama."""

import ipaddress
import json
import math
import os
import re
import time
from typing import Any

import httpx

from veridic.documents.text import tidy
from veridic.errors import InputError, ModelError

KEY_VARIABLE = "VERIDIC_API_KEY"  # not OPENAI_API_KEY, which would be sent to whatever server is named
TIMEOUT_VARIABLE = "VERIDIC_ENDPOINT_TIMEOUT"
_TIMEOUT_SECONDS = 120
_CONNECT_SECONDS = 10
_REPLY_BYTES = 1_000_000
_REPLY_TOKENS = 1024  # a reasoning model spends most of them before it answers
_HOST = re.compile(r"[\w.:-]+")
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
_ADVICE = {
    401: f"Put its key in ${KEY_VARIABLE}.",
    403: f"Check the key in ${KEY_VARIABLE}.",
    404: "Check the URL, which usually ends in /v1, and --endpoint-model.",
    429: "Try again later.",
}


class Endpoint:
    def __init__(self, url: str, model: str | None) -> None:
        self._base = _base_url(url)
        self._shown = str(self._base.copy_with(userinfo=b"", query=None))
        self._seconds = _timeout()
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"${KEY_VARIABLE} holds characters that no key has. Copy the key again.")
        self._model = model or self._only_model()
        self.name = f"{self._model} at {self._shown}"

    def reply(self, instruction: str, text: str) -> tuple[str, bool]:
        """The reply, and whether it came to its end."""
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        body = {"model": self._model, "messages": messages, "temperature": 0, "seed": 0, "max_tokens": _REPLY_TOKENS}
        answer = self._request("POST", "chat/completions", body)
        try:
            choice = answer["choices"][0]
            return _THINKING.sub("", choice["message"]["content"] or ""), choice.get("finish_reason") != "length"
        except (LookupError, TypeError) as error:
            raise self._not_the_api() from error

    def _only_model(self) -> str:
        try:
            models = [str(model["id"]) for model in self._request("GET", "models")["data"]]
        except (LookupError, TypeError) as error:
            raise self._not_the_api() from error
        if len(models) != 1:
            offered = tidy(", ".join(models[:10])) or "no models"
            raise InputError(f"The endpoint {self._shown} offers {offered}. Name one with --endpoint-model.")
        return models[0]

    def _request(self, method: str, path: str, body: object = None) -> Any:
        try:
            status, data = self._exchange(method, self._base.copy_with(path=f"{self._base.path}/{path}"), body)
        except httpx.TimeoutException as error:
            raise ModelError(
                f"The endpoint {self._shown} timed out, with a limit of {self._seconds:g} s. "
                f"If it is only slow, raise ${TIMEOUT_VARIABLE}."
            ) from error
        except httpx.HTTPError as error:
            raise ModelError(f"Cannot reach the endpoint {self._shown}: {error}. Is the server running?") from error
        if status != httpx.codes.OK:
            said = data.decode(errors="replace")
            said = tidy(said.replace(self._key, "[key]") if self._key else said)[:300]
            advice = "Name the address that it redirects to." if 300 <= status < 400 else _ADVICE.get(status, "")
            raise ModelError(
                f"The endpoint {self._shown} answered {status}: {said or 'no reason given'}. {advice}".strip()
            )
        try:
            return json.loads(data)
        except (ValueError, RecursionError) as error:
            raise self._not_the_api() from error

    def _exchange(self, method: str, url: httpx.URL, body: object) -> tuple[int, bytes]:
        deadline = time.monotonic() + self._seconds
        data = bytearray()
        with httpx.stream(
            method,
            url,
            json=body,
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(self._seconds, connect=min(self._seconds, _CONNECT_SECONDS)),
            # Passages that are meant for this machine must not leave it through a proxy.
            trust_env=not _is_local(url.host),
        ) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _REPLY_BYTES:
                    raise self._not_the_api()
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The reply is still arriving.")
        return response.status_code, bytes(data)

    def _not_the_api(self) -> ModelError:
        return ModelError(f"The reply of {self._shown} is not that of an OpenAI-compatible API. Check the URL.")


def _base_url(text: str) -> httpx.URL:
    """Takes the server's address, with or without /v1 and /chat/completions."""
    problem = InputError("The endpoint must be an http or https URL, such as http://localhost:8080/v1.")
    try:
        url = httpx.URL(text.strip() if "://" in text else f"http://{text.strip()}")
    except httpx.InvalidURL as error:
        raise problem from error
    if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.host) or (url.port or 0) > 65535:
        raise problem
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _timeout() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE) or str(_TIMEOUT_SECONDS)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86_400:
        raise InputError(f"${TIMEOUT_VARIABLE} cannot be {text!r}. Give a number of seconds, such as 300.")
    return seconds


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
