from datetime import date
from pathlib import Path

import click
import msgspec
import pytest
from click.testing import CliRunner

from veridic.cli.options import checking_options
from veridic.errors import InputError
from veridic.settings import Settings


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def from_flags(*arguments):
    command = click.command()(checking_options(lambda settings: settings))
    return CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False).return_value


def test_with_no_file_the_settings_are_the_defaults():
    assert Settings.load() == from_flags() == Settings()


def test_every_setting_has_a_flag():
    command = click.command()(checking_options(lambda settings: None))
    assert {option.name for option in command.params} == {"config", *Settings.__struct_fields__}


def test_paths_are_relative_to_the_file_and_names_are_left_alone(folder):
    (folder / "team/packs").mkdir(parents=True)
    (folder / "team/veridic.yaml").write_text(
        "sources: docs\nrules: [packs, finance, own.yaml]\nlog: /var/checks.jsonl\nembedder: intfloat/e5-small-v2\n"
    )
    assert Settings.load("team/veridic.yaml") == Settings(
        sources=("team/docs",),
        rules=("team/packs", "finance", "team/own.yaml"),
        log="/var/checks.jsonl",
        embedder="intfloat/e5-small-v2",
    )


def test_flags_win_over_the_file_and_thresholds_merge():
    Path("veridic.yaml").write_text("verifier: gguf\nsources: [a]\noperator: dana\nthresholds: {x: 0.60, y: 5 mg}")
    assert from_flags("--verifier", "NLI", "--sources", "b", "--threshold", "y = 6 mg", "--threads", "2") == Settings(
        verifier="nli", sources=("b",), operator="dana", thresholds={"x": "0.60", "y": "6 mg"}, threads=2
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_stay_as_they_were_typed(encoding):
    Path("veridic.yaml").write_text("Operator: no\r\nas-of: 2024-02-29\r\nsources:\r\nformat: 1\r\n", encoding=encoding)
    assert Settings.load() == Settings(operator="no", as_of="2024-02-29")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source: docs", "no setting 'source'. Did you mean 'sources'?"),
        ("verifier: guff", "Did you mean 'gguf'?"),
        ("unverified: keep", "Choose from: mark, drop"),
        ("threads: 0", "a whole number from 1"),
        ("as_of: 01/02/2024", "YYYY-MM-DD"),
        ("log: [a, b]", "one path"),
        ("sources: {docs: yes}", "a list of paths"),
        ("sources: ''", "a list of paths"),
        ("thresholds: [1]", "names with their values"),
        ("rules: a.yaml\nrules: b.yaml", "rules is set twice (line 2)"),
        ("format: 2", "Upgrade Veridic"),
        ("- sources", "name: value"),
        ("sources: [a\nlog: b", "not valid YAML (line 2"),
    ],
)
def test_a_wrong_file_gets_the_cause_and_the_fix(text, message):
    Path("veridic.yaml").write_text(text)
    with pytest.raises(InputError, match=r"^veridic\.yaml: ") as raised:
        Settings.load()
    assert message in str(raised.value)


def test_a_named_file_must_exist():
    with pytest.raises(InputError, match="No such file"):
        Settings.load("other.yaml")


def test_python_arguments_may_be_paths_dates_and_numbers():
    built = Settings.build(
        Settings(operator="dana", log="old"),
        sources=Path("docs"),
        rules=["a.yaml", Path("b.yaml")],
        as_of=date(2024, 3, 1),
        thresholds={"x": 0.7},
        log=None,
    )
    assert built == Settings(
        operator="dana", sources=("docs",), rules=("a.yaml", "b.yaml"), as_of="2024-03-01", thresholds={"x": "0.7"}
    )
    assert msgspec.json.decode(msgspec.json.encode(built), type=Settings) == built


def test_settings_made_directly_are_validated_when_built_on():
    assert Settings.build(Settings(sources="docs")).sources == ("docs",)
    with pytest.raises(InputError, match="verifier cannot be"):
        Settings.build(Settings(verifier="best"))


def test_only_files_within_a_folder_of_sources_need_excluding():
    settings = Settings(sources=("docs", "named.md"), log="docs/log.jsonl")
    excluded = settings.excluding("docs/deep/answer.md", "answer.md", "named.md", "-", None).exclude
    assert excluded == ("docs/deep/answer.md", "docs/log.jsonl", "docs/log.jsonl.lock")
