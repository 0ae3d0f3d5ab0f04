import json

import pytest

from veridic import cases
from veridic.cases import Case, parse_case, read_cases
from veridic.errors import InputError

RECORDS = [{"id": "a", "answer": "Café\u2028open.", "contexts": ["x"]}, {"id": 2, "question": "Why?", "label": "no"}]
CASES = [Case(id="a", answer="Café\u2028open.", contexts=("x",)), Case(id=2, question="Why?")]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "cases.jsonl").write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(read_cases(tmp_path / "cases.jsonl"))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", "\n \n\n"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, separator):
    lines = read(separator.join(json.dumps(record, ensure_ascii=False) for record in RECORDS).encode(encoding))
    assert [line.case for line in lines] == CASES
    assert [line.record for line in lines] == RECORDS


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_or_object_is_read_too(read, indent):
    assert [line.case for line in read(json.dumps(RECORDS, indent=indent))] == CASES
    assert [line.case for line in read(json.dumps(RECORDS[0], indent=indent))] == CASES[:1]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b'{"answer": "cut', "not valid JSON"),
        (b"{", "not valid JSON"),
        (b"[1, 2]", "not a list"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"answer": 42}', "must be text in quotes, not a number"),
        (b'{"id": [1], "answer": "a"}', '"id" must be'),
        (b'{"contexts": ["a"]}', 'needs an "answer"'),
        (b'{"answer": "a", "contexts": ["b", null]}', "Context 2 must be text"),
        (b'{"answer": "caf\xe9"}', "Save it as UTF-8"),
        (b'{"id": "\\ud800", "answer": "a"}', "not text"),
    ],
    ids=range(10),
)
def test_a_bad_line_gives_its_error_and_loses_no_other(read, bad, message):
    lines = read(bad + b'\n\n{"answer": "Good."}\n' + bad)
    assert [(line.number, line.case) for line in lines] == [(1, None), (3, Case(answer="Good.")), (4, None)]
    assert message in lines[0].error
    assert lines[0].id is None


def test_a_bad_line_keeps_its_id(read):
    assert read('{"id": "a7", "answer": 1}')[0].id == "a7"


def test_a_line_past_the_limit_is_refused_alone(read, monkeypatch):
    monkeypatch.setattr(cases, "MAX_LINE_CHARACTERS", 30)
    long, short = read(json.dumps({"answer": "x" * 100}) + '\n{"answer": "y"}')
    assert "over 30 characters" in long.error
    assert (short.number, short.case.answer) == (2, "y")


def test_ragas_records_are_cases():
    record = {"user_input": "Q?", "response": "A.", "retrieved_contexts": ["c"], "reference": "R."}
    assert parse_case(record) == Case(answer="A.", question="Q?", contexts=("c",))


def test_a_data_frames_record_is_a_case(read):
    (line,) = read('{"ID": 3.0, "Answer": "A.", "question": NaN, "contexts": "one", "score": NaN}')
    assert line.case == Case(id=3, answer="A.", contexts=("one",))


def test_an_empty_answer_is_checked_and_not_drafted():
    assert parse_case({"answer": "", "question": "Q?"}).answer == ""


def test_a_context_may_name_its_source():
    context = {"text": "t", "source": "label.pdf", "metadata": {"status": "approved"}}
    assert parse_case({"answer": "A.", "contexts": [context]}).contexts == (context,)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*gone\.jsonl"):
        list(read_cases(tmp_path / "gone.jsonl"))
