"""Checks a report's hashes and quotes against the sources themselves."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from veridic.audit.differences import Difference
from veridic.cases import Context, read_cases
from veridic.documents.document import Document, Sentence, Source
from veridic.documents.files import find_files
from veridic.documents.read import read_context, read_file
from veridic.result.report import Report

# An index has a hash as a whole, and the manifest lists its quoted files beside it.
_INDEX = "index:"

Place = tuple[int | None, str | None, int | None]  # page, sheet and row


class Originals:
    """Each file is hashed once, and parsed only if it is quoted."""

    def __init__(self, sources: Sequence[str], cases: Path | None = None) -> None:
        self._has_files, self._has_cases = bool(sources), cases is not None
        files = [file for file in find_files(sources)[0] if file.is_file()]
        self._names = {file.name for file in files}
        self._files: defaultdict[str, list[Path]] = defaultdict(list)
        for file in files:
            with file.open("rb") as stream:
                self._files[hashlib.file_digest(stream, "sha256").hexdigest()].append(file)
        self._contexts: defaultdict[str, list[Sequence[Context]]] = defaultdict(list)
        for line in read_cases(cases) if cases else ():
            if line.case:
                self._contexts[str(line.case.id)].append(line.case.contexts)
        self._parsed: dict[Path, dict[str, Document]] = {}

    def compare(self, report: Report) -> tuple[list[Difference], list[str]]:
        """The differences, and the names of the sources that nothing given could confirm."""
        contexts = [
            read_context(context, number)
            for given in self._contexts.get(str(report.id), ())
            for number, context in enumerate(given, 1)
        ]
        known = {document.source.sha256 for document in contexts}
        found, unconfirmed = [], []
        for name, sha256 in report.manifest.sources.items():
            if sha256 in self._files or sha256 in known or name.startswith(_INDEX):
                continue
            if not (self._has_cases if re.fullmatch(r"context:\d+", name) else self._has_files):
                unconfirmed.append(name)
            elif PurePosixPath(name).name in self._names or name in (each.source.name for each in contexts):
                found.append(Difference("manifest.sources", f"{name} has changed: its SHA-256 was {sha256}"))
            else:
                found.append(Difference("manifest.sources", f"{name} is not among the sources given"))
        return found + list(dict.fromkeys(self._quotes(report, contexts))), unconfirmed

    def _quotes(self, report: Report, contexts: list[Document]) -> Iterator[Difference]:
        """Those of the record. The replay shows that the claims' own quotes are among them."""
        texts: dict[tuple[str, str], dict[Place, str]] = {}
        for observation in report.record.observations.values():
            for excerpt in observation.evidence:
                source, sentence = excerpt.source, excerpt.sentence
                document = self._document(source, contexts)
                if document is None:
                    continue
                if (source.name, source.sha256) not in texts:
                    texts[source.name, source.sha256] = _text_by_place(document)
                if _squeezed(sentence.quote) not in texts[source.name, source.sha256].get(_place(sentence), ""):
                    yield Difference("record.observations", f"{source.name} does not say “{sentence.quote}” there")
                if document.source.metadata != source.metadata:
                    message = f"the metadata of {source.name} was {source.metadata}, and is {document.source.metadata}"
                    yield Difference("record.observations", message)

    def _document(self, source: Source, contexts: list[Document]) -> Document | None:
        for document in contexts:
            if (document.source.name, document.source.sha256) == (source.name, source.sha256):
                return document
        name = source.file or source.name
        # Among copies, the one in the like-named place has the right metadata beside it.
        path = max(self._files.get(source.sha256, ()), key=lambda copy: _shared_ending(copy, name), default=None)
        if path is None:
            return None
        if source.name not in self._parsed.setdefault(path, {}):
            self._parsed[path] |= {document.source.name: document for document in read_file(path, name)[0]}
        return self._parsed[path].get(source.name, Document(source, ()))


def _shared_ending(path: Path, name: str) -> int:
    return sum(ours == theirs for ours, theirs in zip(path.parts[::-1], PurePosixPath(name).parts[::-1], strict=False))


def _text_by_place(document: Document) -> dict[Place, str]:
    """Joined up, so that a release which splits sentences differently still finds a quote."""
    quotes: defaultdict[Place, list[str]] = defaultdict(list)
    for sentence in document.sentences:
        quotes[_place(sentence)].append(_squeezed(sentence.quote))
    return {place: "".join(parts) for place, parts in quotes.items()}


def _place(sentence: Sentence) -> Place:
    return sentence.page, sentence.sheet, sentence.row


def _squeezed(text: str) -> str:
    return "".join(text.split())
