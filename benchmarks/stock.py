"""The stock baseline: an NLI model on each sentence, against its nearest evidence by word overlap."""

from functools import cache
from pathlib import Path

from huggingface_hub import snapshot_download
from labelled import shared_checker
from platformdirs import user_cache_path

from veridic.documents.read import read_context
from veridic.evidence.terms import words_of
from veridic.models.graphs import RECIPE, build_nli
from veridic.verifiers.memory import Memory
from veridic.verifiers.nli import NliModel
from veridic.verifiers.readers import Reader, nli_reader

MODEL = "cross-encoder/nli-deberta-v3-base"
FOLDER = user_cache_path("veridic") / f"stock-nli-{RECIPE}"


def prepare() -> None:
    if not (FOLDER / "tokenizer.json").exists():
        build_nli(Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"])), FOLDER)


@cache
def reader(cache_folder: str | None) -> Reader:
    return nli_reader(NliModel(FOLDER), Memory(cache_folder))


def sentences_of(text: str) -> list[str]:
    return [sentence.text for sentence in read_context(text, 1).sentences]


def stock_verdict(case: dict, cache_folder: str | None, index: str) -> tuple[str, float]:
    """The verdict and the confidence. It stops at the first sentence that fails."""
    if "contexts" in case:
        evidence = [sentence for context in case["contexts"] for sentence in sentences_of(context)]
    else:
        checker = shared_checker(cache_folder)
        corpus = checker.equipment.corpus(checker.with_rules(checker.rulebook, index=index).settings)
        evidence = [sentence.text for hit in corpus.search(case["answer"], 3) for sentence in hit.sentences]
    confidence = 1.0
    for sentence in sentences_of(case["answer"]):
        words = set(words_of(sentence))
        nearest = sorted(evidence, key=lambda each: -len(words.intersection(words_of(each))))[:3]
        pairs = [(" ".join(nearest[:1]), sentence), (" ".join(each for each in evidence if each in nearest), sentence)]
        scores = [each or (0.0, 0.0, 1.0) for each in reader(cache_folder).read(pairs)]
        confidence = min(confidence, max(scores)[0])
        if confidence < 0.6:
            return "REJECTED" if any(each[1] >= 0.6 for each in scores) else "INSUFFICIENT", confidence
    return "SUPPORTED", confidence
