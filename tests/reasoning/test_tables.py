"""Tables as people save them."""

import pytest

from support.rules import NOTHING
from veridic.errors import RuleError
from veridic.reasoning import limits
from veridic.reasoning.rulebook import BrokenRules, RuleBook
from veridic.reasoning.snapshot import RuleSnapshot
from veridic.serial import from_json, to_json

SENTENCE = "the limit of $drug is $limit"


@pytest.fixture
def load(tmp_path):
    def with_table(data, file="limits.csv", more=""):
        folder = tmp_path / "pack"
        folder.mkdir(exist_ok=True)
        (folder / "limits.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        terms = "terms: {drug: {veltrazine: [Velto]}}"
        (folder / "pack.yaml").write_text(f"{terms}\ntables:\n  - says: {SENTENCE}\n    file: {file}\n    {more}\n")
        return RuleBook.load([folder / "pack.yaml"])

    return with_table


def limits_of(book):
    return {drug: (limit.kind, limit.low) for drug, limit in book.derive(NOTHING).rows(SENTENCE)}


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffDrug;LIMIT\r\nVelto;40 mg\r\n;\r\n\r\ncafé;1,5 g\r\n",
        "Formulary 2026,,\n,,\nlimit,note,drug\n40 mg,new,veltrazine\n1500 mg,,café\n",
        "drug\tlimit\nveltrazine\t40mg\ncafé\t1,500 mg\n".encode("utf-16"),
        "sep=;\ndrug;limit\n veltrazine ; 40 mg\ncafé;1.5 g".encode("cp1252"),
        "Drug,Limit (mg)\nveltrazine,40\ncafé,1500\n",
    ],
)
def test_a_table_from_a_spreadsheet_reads_like_a_clean_one(load, data):
    assert limits_of(load(data)) == limits_of(load("drug,limit\nveltrazine,40 mg\ncafé,1.5 g\n"))


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ("a,40 mg\nb,4O mg\nc,1 g", 3, "4O mg"),
        ("a,40 mg\nb,n/a\nc,1 g", 3, "mixed kinds"),
        ("a,40 mg\nb,40\nc,1 g", 3, "no unit"),
        ("a,40 mg\nb,40 mgg", 3, "Did you mean `mg`"),
        ("a,40 mg\nb,", 3, "is empty"),
        ("a,40 mg\nc,1 g\nb,1,200 mg", 4, "more cells"),
        ('a,"1,5 g"\nb,"1,200 mg"', 3, "thousands or decimals"),
        ("a,01/02/2026", 2, "could be"),
        ("a,2026-02-30", 2, "not a day"),
    ],
)
def test_a_doubtful_cell_is_reported_with_its_row(load, rows, line, cause):
    with pytest.raises(BrokenRules, match=cause) as raised:
        load(f"drug,limit\n{rows}\n")
    assert (raised.value.problems[0].file[-10:], raised.value.problems[0].line) == ("limits.csv", line)


def test_one_unambiguous_date_settles_its_column(load):
    rows = load("drug,limit\na,01/02/2026\nb,25/12/2026\n").derive(NOTHING).rows(SENTENCE)
    assert [str(limit.first) for _, limit in rows] == ["2026-02-01", "2026-12-25"]


def test_columns_can_be_renamed_and_kept_as_text(load):
    book = load("Name,Code\na,10 mg\nb,other\n", more="columns: {drug: name, limit: code}\n    text: [limit]")
    assert book.derive(NOTHING).rows(SENTENCE) == [("a", "10 mg"), ("b", "other")]


def test_terms_can_come_from_a_file(load):
    book = load("drug,limit\ncorlexin,1 g\n", more="\n  - {terms: drug, file: limits.csv}")
    assert book.synonyms["1 g"] == "corlexin"


def test_a_missing_table_or_column_names_the_nearest(load):
    with pytest.raises(RuleError, match=r"(?s)pack.yaml:4:11.*does not exist.*`limits.csv`"):
        load("drug,limit\n", file="limit.csv")
    with pytest.raises(RuleError, match=r"(?s)no column `limit`.*`limits`"):
        load("drug,limits\na,1 g\n")


def test_a_pack_reads_nothing_outside_its_folder(load, tmp_path):
    outside = tmp_path / "other.csv"
    outside.write_text("drug,limit\na,1 g\n")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "link.csv").symlink_to(outside)
    for file in ("../other.csv", "..\\other.csv", str(outside), "link.csv"):
        with pytest.raises(RuleError, match="within the folder"):
            load("", file=file)
    with pytest.raises(RuleError, match="cannot read a file"):
        RuleBook.from_texts({"pasted.yaml": f"tables:\n- says: {SENTENCE}\n  file: {outside}"})


def test_a_snapshot_reloads_without_the_files_or_their_paths(load, tmp_path):
    book = load("drug,limit\nVelto,40 mg\n")
    saved = to_json(book.snapshot)
    (tmp_path / "pack" / "limits.csv").unlink()
    assert str(tmp_path).encode() not in saved
    assert limits_of(RuleBook.from_snapshot(from_json(saved, RuleSnapshot))) == limits_of(book)


def test_a_large_table_is_recorded_by_its_hash_alone(load, monkeypatch):
    monkeypatch.setattr(limits, "RECORDED_TABLE_BYTES", 10)
    snapshot = load("drug,limit\nVelto,40 mg\n").snapshot
    with pytest.raises(RuleError, match=f"too large.*{snapshot.files[-1].sha256}.*--rules"):
        RuleBook.from_snapshot(snapshot)
