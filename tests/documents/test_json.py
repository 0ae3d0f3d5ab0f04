import json

from support.documents import texts_in, texts_of, written
from veridic.documents.read import read_context, read_sources


def test_a_field_has_its_records_name_and_a_null_is_unknown():
    record = {"name": "Cafe Lumen", "attributes": {"OutdoorSeating": False, "WiFi": None, "Parking": {"lot": True}}}
    assert texts_of(json.dumps(record))[1:] == [
        "Cafe Lumen: outdoor seating: no.",
        "Cafe Lumen: WiFi: unknown.",
        "Cafe Lumen: Parking: lot: yes.",
    ]


def test_a_field_is_quoted_and_read_exactly_as_written():
    (sentence,) = read_context('{ "price" :  1.10 }', 1).sentences
    assert (sentence.quote, sentence.text) == ('"price" :  1.10', "price: 1.10.")


def test_the_objects_of_a_list_are_told_apart():
    text = '[{"drug": "A", "group": "adults", "limit_mg": 40}, {"drug": "A", "group": "children", "limit_mg": 10}]'
    assert texts_of(text)[-1] == "A (drug), children (group): limit mg: 10 mg."


def test_a_long_field_is_split_into_sentences():
    text = json.dumps({"name": "Lumen", "reviews": [{"stars": 2, "review_text": "It was slow. We left."}]})
    assert texts_of(text)[-2:] == [
        "Lumen: reviews 1: review text: It was slow.",
        "Lumen: reviews 1: review text: We left.",
    ]


def test_text_that_only_starts_like_json_is_prose():
    assert texts_of('{"a" is a set}. It is small.') == ['{"a" is a set}.', "It is small."]


def test_a_corpus_gives_a_document_for_each_record_and_names_its_bad_lines(tmp_path):
    lines = [
        '{"_id": 7, "title": "Oslo", "text": "It is cold.", "date": "2024", "metadata": {"Status": "draft"}}',
        "{broken",
        "",
        '{"id": 7, "text": "It is twice."}',
        '{"text": "It has no id."}',
    ]
    path = written(tmp_path / "corpus.jsonl", "\n".join(lines))
    documents, unread = read_sources([path])
    first = documents[0].source
    assert (first.name, first.title, first.file) == ("7", "Oslo", str(path))
    assert first.metadata == {"date": "2024", "status": "draft"}
    assert [document.source.name for document in documents[1:]] == [f"{path}:2 (7)", f"{path}:5"]
    assert [each.why[:6] for each in unread] == ["line 2"]


def test_lines_of_plain_records_are_read_as_fields_whatever_the_suffix(tmp_path):
    path = written(tmp_path / "plans.json", '{"name": "Basic", "seats": 1}\n{"name": "Team", "seats": 10}')
    assert texts_in(path)[-1] == "Team: seats: 10."
