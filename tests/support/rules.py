"""Small rule books and scenes."""

from textwrap import dedent

import pytest

from veridic.documents.document import Sentence, Source
from veridic.facts.statement import Statement
from veridic.reasoning.language.files import pasted_files
from veridic.reasoning.observation import Excerpt, Observation, Scene
from veridic.reasoning.rulebook import BrokenRules, RuleBook

NOTHING = Scene(Observation(Statement("")))


def book_of(text, **settings):
    """Without the core pack, so that only the rules under test run."""
    return RuleBook(pasted_files({"pack.yaml": dedent(text)}), **settings)


def problems_of(text):
    with pytest.raises(BrokenRules) as raised:
        RuleBook.from_texts({"pack.yaml": dedent(text)})
    return raised.value.problems


def scene_of(analyser, claim, evidence=(), **context):
    """`evidence` holds a text, a source's name and its metadata for each sentence."""
    excerpts = tuple(
        Excerpt(Source(name, "", metadata=metadata), Sentence(text, text), analyser.analyse([text])[0])
        for text, name, metadata in evidence
    )
    return Scene(Observation(analyser.analyse([claim])[0], excerpts), **context)


def texts(rows):
    return [tuple(map(str, row)) for row in rows]
