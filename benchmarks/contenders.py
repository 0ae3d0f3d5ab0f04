"""What speed.py times. Each function is meant for a new process, and reports that process's peak memory."""

import json
import re
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from veridic.models.catalogue import catalogue
from veridic.models.store import ModelStore, default_threads

Case = dict[str, Any]


@dataclass
class Run:
    seconds: list[float] = field(default_factory=list)  # for each case
    claims: int = 0
    gguf_calls: int = 0
    megabytes: int = 0
    stages: dict[str, float] = field(default_factory=dict)
    first_claims: list[tuple[str, Case]] = field(default_factory=list)  # of each answer

    @contextmanager
    def timing(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds.append(time.perf_counter() - started)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.megabytes = round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


class Stages:
    """Time in a stage, less that of the stages that it calls."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = Counter()
        self.calls: Counter[str] = Counter()

    def watch(self, stage: str, owner: object, *names: str) -> None:
        for name in names:
            setattr(owner, name, self._timed(stage, getattr(owner, name)))

    def _timed(self, stage: str, function: Any) -> Any:
        def timed(*arguments: Any, **keywords: Any) -> Any:
            started, counted = time.perf_counter(), sum(self.seconds.values())
            result = function(*arguments, **keywords)
            self.seconds[stage] += time.perf_counter() - started - (sum(self.seconds.values()) - counted)
            self.calls[stage] += 1
            return result

        return timed


def veridic(cases: list[Case], gguf: Path | None = None) -> Run:
    ModelStore().language()  # first, as in a real check, so that spaCy comes without torch
    from veridic import checker as checking
    from veridic.facts.analyse import Analyser
    from veridic.observe import observer
    from veridic.reasoning.rulebook import RuleBook
    from veridic.verifiers.nli import NliModel

    checker = checking.Checker(verifier="auto" if gguf else "nli", gguf=gguf)
    checker.check("The sky was green for 2 hours.", contexts=["The sky was green for 3 hours on 4 May 2020."])
    run, stages = Run(), Stages()
    stages.watch("claims", checking, "split_answer")
    stages.watch("evidence", checking.Checker, "_corpus")
    stages.watch("evidence", observer, "find_windows")
    stages.watch("facts", Analyser, "analyse")
    stages.watch("facts", observer.LiveObserver, "_align")
    stages.watch("NLI", NliModel, "read")
    stages.watch("rules", RuleBook, "derive", "derive_answer")
    if gguf:
        from veridic.verifiers.gguf import GgufVerifier

        # So that the peak includes the model, even if no claim needs it.
        GgufVerifier(gguf, default_threads()).read("The sky is green.", "The sky is blue.")
        stages.watch("GGUF", GgufVerifier, "read")
    for case in cases:
        with run.timing():
            report = checker.check(case["answer"], question=case.get("question"), contexts=case["contexts"])
        run.claims += len(report.claims)
        run.first_claims += [(claim.text, case) for claim in report.claims[:1]]
    run.stages, run.gguf_calls = dict(stages.seconds), stages.calls["GGUF"]
    return run


def plain_pipeline(cases: list[Case]) -> Run:
    """sentence-transformers on the same two models: each sentence against its five nearest passages."""
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer

    torch.set_num_threads(default_threads())
    models = catalogue()
    embedder = SentenceTransformer(models["embedder"].name, revision=models["embedder"].revision, device="cpu")
    # The published weights are 16-bit, which a CPU runs far more slowly.
    nli = CrossEncoder(models["nli"].name, revision=models["nli"].revision, device="cpu").float()
    embedder.encode(["The sky is blue."])
    nli.predict([("The sky is blue.", "The sky is green.")])
    run = Run()
    for case in cases:
        with run.timing():
            passages, claims = _passages(case), _sentences(case["answer"])
            for claim, scores in zip(claims, embedder.encode(claims) @ embedder.encode(passages).T, strict=True):
                nli.predict([(passage, claim) for passage in _nearest(passages, scores)])
        run.claims += len(claims)
    return run


def gguf_on_every_claim(claims: list[tuple[str, Case]], gguf: Path) -> Run:
    """Only the model's reading is timed, and it writes no reply."""
    from veridic.verifiers.gguf import GgufVerifier

    embedder, verifier = ModelStore().embedder(), GgufVerifier(gguf, default_threads())
    verifier.read("The sky is green.", "The sky is blue.")
    run = Run(claims=len(claims), gguf_calls=len(claims))
    for claim, case in claims:
        passages = _passages(case)
        nearest = _nearest(passages, embedder.embed(passages) @ embedder.embed([claim])[0])
        with run.timing():
            verifier.read(claim, nearest)
    return run


def _sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+|\n+", text) if re.search("[A-Za-z]", each)]


def _passages(case: Case) -> list[str]:
    texts = [_sentences(each if isinstance(each, str) else json.dumps(each)) for each in case["contexts"]]
    return [" ".join(text[start : start + 3]) for text in texts for start in range(0, len(text), 3)]


def _nearest(passages: list[str], scores: Any) -> list[str]:
    return [passages[place] for place in scores.argsort()[::-1][:5]]
