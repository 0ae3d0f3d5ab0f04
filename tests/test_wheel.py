import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel's contents. It is built from the source archive, so that is tested too."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_the_wheel_holds_the_package_the_rules_and_the_catalogue(installed):
    assert files(CHECKOUT / "engine/veridic") <= files(installed / "veridic")
    for name in ("rules", "models"):
        assert files(CHECKOUT / name) == files(installed / "veridic/_shipped" / name)


def test_it_checks_outside_the_checkout_with_no_optional_library(installed, tmp_path):
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "sentence_transformers", "llama_cpp", "distributed", "langchain_core"]))
from veridic import cli, shipped
assert shipped.RULES.is_relative_to({str(installed)!r})
cli.main()
"""
    done = subprocess.run(
        [sys.executable, "-c", code, "check", "-", "--context", "The bridge opened in 1971.", "--format", "json"],
        input="The bridge opened in 1975.",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        capture_output=True,
        text=True,
    )
    assert done.stdout, done.stderr
    assert (done.returncode, json.loads(done.stdout)["final_answer"]) == (1, "The bridge opened in 1971.")
