"""The store with the real models."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from veridic.cli import main
from veridic.errors import InputError, ModelError
from veridic.models.catalogue import catalogue
from veridic.models.store import ModelStore


def python(code, **environment):
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    result = CliRunner().invoke(main, ["models", "export", str(folder / "here")])
    assert result.exit_code == 0, result.output
    yield (folder / "here").rename(folder / "moved")
    shutil.rmtree(folder)


def test_the_argument_wins_over_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("VERIDIC_MODELS", str(tmp_path))
    monkeypatch.setenv("VERIDIC_THREADS", "3")
    assert (ModelStore().folder, ModelStore().threads) == (tmp_path, 3)
    assert (ModelStore(tmp_path / "a", 5).folder, ModelStore(tmp_path / "a", 5).threads) == (tmp_path / "a", 5)
    monkeypatch.setenv("VERIDIC_THREADS", "many")
    with pytest.raises(InputError, match="VERIDIC_THREADS is 'many'"):
        ModelStore()


def test_stores_share_what_they_have_loaded(store):
    assert ModelStore().embedder() is store.embedder()
    assert ModelStore().language() is store.language()


def test_the_manifest_gets_the_published_and_the_prepared_hash(store):
    nli, hashes = catalogue()["nli"], store.hashes()
    assert hashes[nli.name] == nli.files["model.safetensors"]
    assert len(set(hashes.values())) == 6


def test_an_exported_folder_works_moved_with_no_network_no_torch_and_no_writing(exported, store):
    def listing():
        return {path: path.stat().st_ctime_ns for path in [exported, *exported.rglob("*")]}

    before = listing()
    code = """
import json, os, sys
sys.addaudithook(lambda event, _: os._exit(9) if event in ("socket.connect", "socket.getaddrinfo") else None)
from veridic.models.store import ModelStore
store = ModelStore()
store.language()("Ines Varga won."), store.embedder().embed(["a"]), store.nli(), store.gguf_path()
assert not {"torch", "huggingface_hub", "rattler"} & set(sys.modules)
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
print(json.dumps(store.hashes()))
import torch
assert torch.ones(2).sum() == 2
"""
    assert json.loads(python(code, VERIDIC_MODELS=str(exported))) == store.hashes()
    assert listing() == before


def test_a_program_that_has_torch_keeps_it():
    code = """
import sys, torch
from veridic.models.store import ModelStore
ModelStore().language()
import thinc.compat
print(sys.modules["torch"] is torch, thinc.compat.has_torch)
"""
    assert python(code) == "True True"


def test_verify_names_the_damaged_file(exported):
    verify = ["models", "verify", "--models", str(exported)]
    assert CliRunner().invoke(main, verify).exit_code == 0
    file = exported / "embedder/tokenizer.json"
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b"paris", b"parys"))
    result = CliRunner().invoke(main, verify)
    file.write_bytes(whole)
    assert result.exit_code == 1
    assert "tokenizer.json does not match its SHA-256" in result.stdout


def test_a_gguf_file_that_was_asked_for_must_exist(tmp_path):
    with pytest.raises(ModelError, match="is not a file"):
        ModelStore(gguf=tmp_path / "gone.gguf").gguf_path()


def test_another_embedder_has_the_same_interface_and_its_own_fingerprint(embedder, tmp_path):
    name = "sentence-transformers/all-MiniLM-L12-v2"
    store = ModelStore(embedder=name)
    other = store.embedder()
    vectors = other.embed(["The cat sleeps.", "A cat is asleep on the long red sofa.", "Rates rose."])
    assert (vectors.shape, vectors.dtype, other.embed([]).shape) == ((3, other.dimensions), np.float32, (0, 384))
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert np.array_equal(other.embed(["The cat sleeps."])[0], vectors[0])
    assert store.hashes()[name] == other.fingerprint != embedder.fingerprint
    other._model.save(str(tmp_path))
    assert ModelStore(embedder=str(tmp_path)).embedder().fingerprint == other.fingerprint


def test_a_folder_that_holds_no_embedder_gets_a_clear_error(tmp_path):
    with pytest.raises(ModelError, match="Cannot load the embedder"):
        ModelStore(embedder=str(tmp_path)).embedder()
