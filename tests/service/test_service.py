"""The service's own logic, around a checker that answers when it is told to."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx
import pytest
from click.testing import CliRunner

from sample_reports import sample_report
from serving import serving
from veridic.cli import main
from veridic.errors import InputError, ModelError
from veridic.reasoning.rulebook import RuleBook
from veridic.service.access import Access
from veridic.service.app import create_app
from veridic.service.intake import Limits
from veridic.settings import Settings

CASE = {"id": "a1", "answer": "A claim."}
TOKEN = "a-token-of-enough-length"


class ScriptedChecker:
    settings = Settings()

    def __init__(self):
        self.rulebook = RuleBook.load()
        self.go = threading.Event()
        self.go.set()
        self.checked = []

    def check(self, answer, *, question, contexts, id):
        assert self.go.wait(60)
        self.checked.append(id)
        return sample_report(1, id=id)

    def ask(self, question, *, contexts, id):
        raise ModelError("No generator is installed.")


@pytest.fixture(scope="module")
def client():
    limits = Limits(body_bytes=2000, answer_characters=100, upload_seconds=1)
    with serving(create_app(ScriptedChecker(), Access(allowed_hosts=["Veridic.Example:443"]), limits)) as client:
        yield client


def wait_for(client, requests):
    deadline = time.monotonic() + 30
    while client.get("/health").json()["requests"] != requests:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_case_gets_its_report_in_the_format_asked_for(client):
    assert client.post("/v1/check", json=CASE).text == sample_report(1, id="a1").to_json()
    for format, media_type in {"html": "text/html", "pdf": "application/pdf", "text": "text/plain"}.items():
        response = client.post("/v1/check", json=CASE, params={"format": format})
        assert response.headers["content-type"].startswith(media_type)


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/v1/check", b"{not json", 400, "must be JSON"),
        ("/v1/check", b"\xff\xfe\x00", 400, "must be JSON"),
        ("/v1/check", b"[]", 422, "not a list"),
        ("/v1/check", b'{"answer": 7}', 422, '"answer" must be text'),
        ("/v1/check", b'{"answer": "\\ud800"}', 422, "not text"),
        ("/v1/check?format=docx", json.dumps(CASE), 422, "json, html"),
        ("/v1/check", json.dumps({"answer": "a" * 101}), 413, "100 characters"),
        ("/v1/check", b" " * 2001, 413, "2,000 bytes"),
        ("/v1/check", [b" " * 1500] * 2, 413, "2,000 bytes"),
        ("/v1/ask", json.dumps(CASE), 422, "Send an"),
        ("/v1/ask", b'{"question": "Who?"}', 503, "No generator"),
        ("/workbench/run", b'{"sources": ["notes.txt"]}', 422, "Expected `int`"),
        ("/v2/check", b"{}", 404, "Not Found"),
    ],
    ids=range(13),
)
def test_a_bad_request_gets_its_status_and_the_cause(client, path, body, status, message):
    response = client.post(path, content=body)
    assert response.status_code == status
    assert message in response.json()["error"]


def test_a_body_that_never_arrives_is_given_up_on(client):
    connection = HTTPConnection(client.base_url.host, client.base_url.port)
    connection.request("POST", "/v1/check", headers={"Content-Length": "10"})
    assert connection.getresponse().status == 408
    connection.close()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "veridic.example"}, 200),
        ({"Origin": "https://veridic.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(client, headers, status):
    assert client.post("/v1/check", json=CASE, headers=headers).status_code == status
    assert client.get("/", headers=headers).status_code == status


def test_a_token_guards_all_that_holds_the_users_data():
    with serving(create_app(ScriptedChecker(), Access(token=TOKEN))) as client:
        for given in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": TOKEN}):
            for path in ("/v1/check", "/v1/ask", "/workbench/run"):
                assert client.post(path, json=CASE, headers=given).status_code == 401
            assert client.get("/workbench/setup", headers=given).status_code == 401
        assert client.post("/v1/check", json=CASE, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
        assert client.get("/health").status_code == 200
        assert client.get("/openapi.json").json()["security"] == [{"token": []}]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "server.example"])
@pytest.mark.parametrize("token", [None, "short", " " * 20])
def test_any_address_but_loopback_needs_a_real_token(host, token):
    with pytest.raises(InputError, match="VERIDIC_TOKEN"):
        Access(host, token)


def test_a_busy_port_is_reported_plainly(client):
    result = CliRunner().invoke(main, ["serve", "--port", str(client.base_url.port)])
    assert result.exit_code == 2
    assert "Choose another --host or --port" in result.output


def test_64_requests_wait_and_the_next_is_turned_away():
    checker = ScriptedChecker()
    checker.go.clear()
    with serving(create_app(checker)) as client, ThreadPoolExecutor(65) as pool:
        replies = [pool.submit(client.post, "/v1/check", json=CASE | {"id": number}) for number in range(65)]
        try:
            wait_for(client, 65)
            refused = client.post("/v1/check", json=CASE)
        finally:
            checker.go.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
        assert [reply.result().json()["id"] for reply in replies] == list(map(str, range(65)))
        assert client.post("/v1/check", json=CASE).status_code == 200


def test_a_request_whose_client_has_left_is_skipped():
    checker = ScriptedChecker()
    checker.go.clear()
    with serving(create_app(checker)) as client, ThreadPoolExecutor(1) as pool:
        pool.submit(client.post, "/v1/check", json=CASE)
        wait_for(client, 1)
        with pytest.raises(httpx.ReadTimeout):
            client.post("/v1/check", json=CASE | {"id": "left"}, timeout=httpx.Timeout(30, read=0.3))
        wait_for(client, 2)
        checker.go.set()
        wait_for(client, 0)
    assert checker.checked == ["a1"]


def test_the_openapi_description_has_every_type_that_it_refers_to(client):
    response = client.get("/openapi.json")
    document = response.json()
    assert set(document["paths"]) == {"/v1/check", "/v1/ask", "/health"}
    referred = {part.partition('"')[0] for part in response.text.split('"$ref":"')[1:]}
    assert referred <= {f"#/components/schemas/{name}" for name in document["components"]["schemas"]}
    assert {"#/components/schemas/Case", "#/components/schemas/Report"} <= referred
