import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from support.gguf_files import smollm
from veridic import Checker
from veridic.drafting.draft import Drafter
from veridic.drafting.endpoint import KEY_VARIABLE, TIMEOUT_VARIABLE
from veridic.errors import InputError, ModelError
from veridic.settings import Settings

KEY = "test-key"


def draft(url, model="small"):
    return Drafter(Settings(endpoint=url, endpoint_model=model), None).draft("What is the capital of France?", [])


@contextmanager
def closed_port():
    """Bound, so that nothing else can take it, and not listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(scope="module")
def llama_server():
    with closed_port() as port:
        url = f"http://127.0.0.1:{port}"
    options = {"model": smollm(), "model_alias": "small", "host": "127.0.0.1", "port": port, "api_key": KEY}
    options |= {"n_threads": 1, "n_threads_batch": 1, "n_ctx": 2048, "logits_all": False}
    command = [sys.executable, "-m", "llama_cpp.server", *(f"--{name}={value}" for name, value in options.items())]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    httpx.get(url, trust_env=False)
                    break
                time.sleep(0.2)
            assert process.poll() is None
            yield url
        finally:
            process.kill()


@pytest.fixture
def scripted():
    """Starts a server that sends these chunks, for the faults that a real one does not show on demand."""
    servers = []

    def start(*chunks, status=200, pause=0):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                self.server.seen.append((self.path, self.headers.get("Authorization")))
                self.send_response(status)
                self.send_header("Location", "/moved")
                self.end_headers()
                for chunk in chunks:
                    time.sleep(pause)
                    with suppress(ConnectionError):
                        self.wfile.write((chunk if isinstance(chunk, str) else json.dumps(chunk)).encode())

            do_GET = do_POST

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def reply(content, reason="stop"):
    return {"choices": [{"message": {"content": content}, "finish_reason": reason}]}


def test_a_real_server_drafts_with_its_only_model(llama_server, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    checker = Checker(endpoint=llama_server, verifier="nli")
    report = checker.ask("In which city does the Corvin tower stand?", contexts=["The Corvin tower stands in Lisbon."])
    assert "Lisbon" in report.answer
    assert report.manifest.generator == f"small at {llama_server}/v1"
    assert KEY not in report.to_json()


def test_a_real_servers_errors_are_explained(llama_server, monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    with pytest.raises(ModelError, match=f"401.*{KEY_VARIABLE}"):
        draft(llama_server)
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with pytest.raises(ModelError, match=r"404.*Check the URL"):
        draft(f"{llama_server}/wrong")
    monkeypatch.setenv(TIMEOUT_VARIABLE, "0.02")
    with pytest.raises(ModelError, match="timed out"):
        draft(llama_server)


def test_a_server_that_is_not_running_is_named():
    with closed_port() as port, pytest.raises(ModelError, match=f"Cannot reach.*{port}"):
        draft(f"127.0.0.1:{port}")


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_given_in_any_usual_form(scripted, path):
    server = scripted(reply("Paris"))
    assert draft(server.url + path) == "Paris"
    assert server.seen[0][0] == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (reply("<think>Is it Lyon?</think>\nAnswer: Paris"), "Paris"),
        (reply("It is Paris. It is safe unless", "length"), "It is Paris."),
        (reply("It is safe unless", "length"), "It is safe unless…"),
    ],
)
def test_reasoning_and_half_sentences_are_not_passed_off_as_the_answer(scripted, sent, answer):
    assert draft(scripted(sent).url) == answer


@pytest.mark.parametrize(
    ("sent", "status", "said"),
    [
        ("<html>", 200, "not that of an OpenAI"),
        ({"choices": []}, 200, "not that of an OpenAI"),
        (reply(["Paris"]), 200, "not that of an OpenAI"),
        ("[" * 2_000_000, 200, "not that of an OpenAI"),
        (reply(None), 200, "empty answer"),
        ("out of memory \x1b[2J", 500, r"500: out of memory \[2J"),
        ("", 307, "redirects"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_reply_is_an_error(scripted, sent, status, said):
    server = scripted(sent, status=status)
    with pytest.raises(ModelError, match=said):
        draft(server.url)
    assert len(server.seen) == 1


def test_a_reply_that_trickles_in_times_out(scripted, monkeypatch):
    monkeypatch.setenv(TIMEOUT_VARIABLE, "0.3")
    with pytest.raises(ModelError, match="timed out"):
        draft(scripted(*" " * 20, reply("Paris"), pause=0.05).url)


def test_a_choice_of_models_is_left_to_the_user(scripted):
    with pytest.raises(InputError, match=r"offers a, b.*--endpoint-model"):
        draft(scripted({"data": [{"id": "a"}, {"id": "b"}]}).url, model=None)


def test_no_secret_goes_astray(scripted, monkeypatch):
    server, proxy = scripted(f"bad key {KEY}", status=403), scripted(reply("Paris"))
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another")
    for name in ("HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("NO_PROXY", "no_proxy", KEY_VARIABLE):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ModelError):
        draft(server.url)
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with pytest.raises(ModelError) as raised:
        draft(server.url)
    assert KEY not in str(raised.value)
    assert ([key for _, key in server.seen], proxy.seen) == ([None, f"Bearer {KEY}"], [])


def test_a_password_in_the_address_stays_out_of_the_report(scripted):
    url = scripted(reply("Paris")).url.replace("//", "//ann:hunter2@")
    report = Checker(endpoint=url, endpoint_model="small", verifier="nli").ask("What is the capital of France?")
    assert "hunter2" not in report.to_json()


@pytest.mark.parametrize("url", ["file:///tmp/x", "http://", "http://127.0.0.1:99999", "http://[bad"])
def test_an_address_that_is_no_web_address_is_refused(url):
    with pytest.raises(InputError, match="http or https URL"):
        Drafter(Settings(endpoint=url, endpoint_model="small"), None)
