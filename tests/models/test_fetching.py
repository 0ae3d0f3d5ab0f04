"""The store's downloads, against a hub on loopback that serves a small stand-in for the GGUF model."""

import hashlib
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import msgspec
import pytest

from veridic.errors import ModelError
from veridic.models import digest
from veridic.models import store as store_module
from veridic.models.catalogue import catalogue
from veridic.models.folder import ModelFolder
from veridic.models.store import ModelStore

WEIGHTS = bytes(range(256)) * 8192
NAME = "stand-in.gguf"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.command)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", catalogue()["gguf"].revision)
        self.send_header("ETag", '"1"')
        self.send_header("Content-Length", str(len(self.server.body) if self.server.status == 200 else 0))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.server.status == 200:
            self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.body, server.requests = 200, WEIGHTS, []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    download = huggingface_hub.hf_hub_download
    local = {"endpoint": f"http://127.0.0.1:{server.server_port}", "token": False, "cache_dir": tmp_path / "hub"}
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *args, **kwargs: download(*args, **kwargs, **local))
    entry = msgspec.structs.replace(catalogue()["gguf"], files={NAME: hashlib.sha256(WEIGHTS).hexdigest()})
    monkeypatch.setitem(catalogue(), "gguf", entry)
    monkeypatch.setattr(digest, "user_cache_path", lambda name: tmp_path / "cache")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the store as a new process would find it."""

    def start():
        monkeypatch.setattr(store_module, "_shared", {})
        return ModelStore(tmp_path / "models")

    return start


def test_a_model_is_fetched_once(hub, start, capfd):
    assert start().gguf_path().read_bytes() == WEIGHTS
    assert capfd.readouterr().out == ""
    hub.requests.clear()
    assert start().gguf_path().name == NAME
    assert hub.requests == []


def test_two_first_runs_share_one_download(hub, tmp_path):
    with ThreadPoolExecutor(2) as threads:
        conditions = list(threads.map(lambda _: ModelFolder(tmp_path / "models").install("gguf"), range(2)))
    assert [condition.state for condition in conditions] == ["ready", "ready"]
    assert hub.requests.count("GET") == 1


def test_a_refusal_is_said_once_and_tried_again_only_on_request(hub, start, capfd):
    hub.status = 403
    assert start().gguf_path() is None
    assert "Checks run without it" in capfd.readouterr().err
    hub.status = 200
    hub.requests.clear()
    store = start()
    assert store.gguf_path() is None
    assert "403" in store.gguf_absence
    with pytest.raises(ModelError, match=r"403.*veridic models pull"):
        store.gguf_path(required=True)
    assert (hub.requests, capfd.readouterr().err) == ([], "")
    store.pull(roles=())
    assert start().gguf_path().read_bytes() == WEIGHTS


def test_a_download_with_another_hash_is_never_used(hub, start):
    hub.body = WEIGHTS[::-1]
    store = start()
    assert store.gguf_path() is None
    assert "does not match its SHA-256" in store.gguf_absence
    assert not (store.folder / "gguf").exists()


def test_an_interrupted_first_run_leaves_nothing_broken(hub, start, monkeypatch):
    def interrupted(role, entry, source, target):
        target.mkdir()
        (target / NAME).write_bytes(WEIGHTS[:100])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("veridic.models.folder.prepare", interrupted)
        start().gguf_path()
    assert start().gguf_path().read_bytes() == WEIGHTS


def test_damage_that_keeps_the_size_and_the_date_is_found_and_mended(hub, start, monkeypatch):
    monkeypatch.setattr(digest, "_CLOCK_STEP_SECONDS", -1)
    path = start().gguf_path()
    start().gguf_path()
    before = path.stat()
    path.write_bytes(WEIGHTS[:-1] + b"x")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(ModelError, match=r"damaged: stand-in\.gguf does not match.*veridic models pull"):
        start().gguf_path()
    start().pull(roles=())
    assert start().gguf_path().read_bytes() == WEIGHTS


def test_an_unchanged_file_is_not_read_at_every_start(hub, start, monkeypatch):
    monkeypatch.setattr(digest, "_CLOCK_STEP_SECONDS", -1)
    start().gguf_path()
    start().gguf_path()
    monkeypatch.setattr(digest, "file_sha256", lambda path: pytest.fail(f"{path} was read"))
    assert start().gguf_path()


@pytest.mark.parametrize("field", ["recipe", "revision"])
def test_a_model_of_another_recipe_or_revision_is_prepared_again(hub, start, field):
    stamp = start().gguf_path().with_name("veridic-model.json")
    made = json.loads(stamp.read_text())
    stamp.write_text(json.dumps({**made, field: "older"}))
    start().gguf_path()
    assert json.loads(stamp.read_text()) == made


def test_a_newer_folder_is_refused(hub, start):
    start().gguf_path().with_name("veridic-model.json").write_text('{"format": 2}')
    with pytest.raises(ModelError, match="newer Veridic"):
        start().gguf_path()


def test_a_users_own_folder_is_never_replaced(hub, start, tmp_path):
    own = tmp_path / "models/gguf/mine.gguf"
    own.parent.mkdir(parents=True)
    own.write_bytes(b"mine")
    with pytest.raises(ModelError, match="may be your own"):
        ModelFolder(tmp_path / "models").install("gguf")
    assert own.read_bytes() == b"mine"


def test_without_llama_cpp_nothing_is_fetched_and_the_reason_is_given(hub, start, monkeypatch):
    monkeypatch.setattr(store_module, "find_spec", lambda name: None)
    store = start()
    assert store.gguf_path() is None
    assert "`gguf` extra" in store.gguf_absence
    assert hub.requests == []
