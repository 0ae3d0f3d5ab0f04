"""Runs a rule author's trials on the service's models."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from veridic.audit.replay import DERIVED, judge_record
from veridic.documents.text import decode
from veridic.errors import InputError, NeedsNewCheck
from veridic.reasoning.language.files import PackFile, pasted_files
from veridic.reasoning.problems import Place, mistake
from veridic.reasoning.rulebook import BrokenRules, Problem, RuleBook
from veridic.reasoning.snapshot import RuleFile
from veridic.reasoning.tools.explaining import account_of, derivations_of
from veridic.reasoning.tools.seeing import sentences_seen
from veridic.render import html
from veridic.render.text import visible
from veridic.render.view import view_of
from veridic.result.judge import Judgement
from veridic.result.report import Report

if TYPE_CHECKING:
    from veridic.checker import Checker

_TEMPLATES = Path(__file__).parent / "templates"
_PASTED = "rules.yaml"
_MOST_PROBLEMS = 20


class Trial(Struct, frozen=True, forbid_unknown_fields=True):
    """Sources and packs are positions in the service's own lists, so that no request ever holds a path."""

    rules: str = ""
    tables: dict[str, bytes] = {}  # CSV files from the author's own machine, by name
    answer: str = ""
    question: str = ""
    contexts: tuple[str, ...] = ()
    sources: frozenset[int] = frozenset()
    packs: frozenset[int] = frozenset()
    explain: frozenset[str] = frozenset()  # the rules whose conditions are on show
    facts: frozenset[int] | None = None  # the claims whose facts are on show, or all


class RuleView(Struct, frozen=True):
    id: str
    claims: list[int]  # those that it fires on
    fires: bool
    account: str


class _Pasted(PackFile):
    """Its tables are those that came with it. It never looks at the disk."""

    def __init__(self, trial: Trial) -> None:
        super().__init__(pasted_files({_PASTED: trial.rules})[0].file)
        self._opened = trial.tables

    def table(self, name: str, place: Place) -> tuple[RuleFile, str]:
        data = self._opened.get(PureWindowsPath(name).name)
        if data is None:
            fix = "Choose the table under Open, or write its `rows` in the pack itself."
            raise mistake(place, "a pasted pack cannot read a file", fix)
        return RuleFile(name, sha256(data).hexdigest(), decode(data), "table"), name


def parse_trial(record: object) -> Trial:
    try:
        return msgspec.convert(record, Trial)
    except msgspec.ValidationError as error:
        raise InputError(f"This is not a trial of the workbench: {error}.") from error


class Workbench:
    def __init__(self, checker: "Checker") -> None:
        self._checker = checker
        self._last: tuple[object, Report] | None = None
        self._core: list[PackFile] = []
        self._packs: dict[str, list[PackFile]] = {}
        for each in checker.rulebook.program.files:
            group = self._core if each.file.role == "core" else self._packs.setdefault(each.file.name.split("/")[0], [])
            group.append(each)

    def page(self) -> bytes:
        styles, script, example = (
            (_TEMPLATES / name).read_text(encoding="utf-8")
            for name in ("workbench.css", "workbench.js", "example.yaml")
        )
        allow = "connect-src 'self'"
        return html.page("workbench.html", _TEMPLATES, styles=styles, script=script, allow=allow, rules=example)

    def setup(self) -> dict[str, object]:
        settings = self._checker.settings
        sources = [*settings.sources, *([f"the index {settings.index}"] if settings.index else [])]
        return {"sources": list(map(visible, sources)), "packs": list(map(visible, self._packs))}

    def run(self, trial: Trial) -> dict[str, object]:
        """Mistakes in the rules are what an author is here to see, so they are a result and not an error."""
        try:
            book = self._rulebook(trial)
            warnings = [_problem(each) for each in book.warnings if each.file == _PASTED]
            return {"html": self._result(trial, book), "problems": warnings[:_MOST_PROBLEMS]}
        except BrokenRules as broken:
            return {"html": None, "problems": [_problem(each) for each in broken.problems[:_MOST_PROBLEMS]]}

    def _rulebook(self, trial: Trial) -> RuleBook:
        chosen = [
            file for position, pack in enumerate(self._packs.values()) if position in trial.packs for file in pack
        ]
        pasted = [_Pasted(trial)] if trial.rules.strip() else []
        served = self._checker.rulebook.snapshot
        return RuleBook([*self._core, *chosen, *pasted], served.thresholds, served.as_of)

    def _result(self, trial: Trial, book: RuleBook) -> str:
        report, judgement = self._judged(trial, book)
        facts = {
            number: sentences_seen(scene, book)
            for number, scene in enumerate(judgement.scenes, 1)
            if trial.facts is None or number in trial.facts
        }
        template = html.environment(_TEMPLATES).get_template("trial.html")
        return template.render(view=view_of(report), facts=facts, rules=_rules(trial, book, judgement))

    def _judged(self, trial: Trial, book: RuleBook) -> tuple[Report, Judgement]:
        """When only the rules have changed, the last check's record is replayed, and nothing is parsed or searched."""
        texts = trial.answer, trial.question, trial.contexts, trial.sources, book.synonyms
        if self._last and self._last[0] == texts:
            with suppress(NeedsNewCheck):
                return _replayed(self._last[1], book)
        settings = self._checker.settings
        sources = [path for position, path in enumerate(settings.sources) if position in trial.sources]
        index = settings.index if len(settings.sources) in trial.sources else None
        checker = self._checker.with_rules(book, sources=sources, index=index, log=None)
        report = checker.check(trial.answer, question=trial.question or None, contexts=trial.contexts)
        # Other rules might not have asked for a second opinion, so a record that holds one cannot stand in for theirs.
        asked = any(len({"nli", "gguf"}.intersection(o.verifiers)) == 2 for o in report.record.observations.values())
        self._last = None if asked else (texts, report)
        return _replayed(report, book)


def _replayed(report: Report, book: RuleBook) -> tuple[Report, Judgement]:
    judgement = judge_record(report, book, book)
    return replace(report, **{name: getattr(judgement, name) for name in DERIVED}), judgement


def _rules(trial: Trial, book: RuleBook, judgement: Judgement) -> list[RuleView]:
    checked = [decision.derivation for decision in judgement.decisions if decision.verdict]
    fired = book.fired_at_load.union(*(each.fired for each in derivations_of(judgement, trial.answer, book)))
    return [
        RuleView(
            id=rule.id,
            claims=[number for number, derivation in enumerate(checked, 1) if rule.id in derivation.fired],
            fires=rule.id in fired,
            account=_account(rule.id, trial, book, judgement) if rule.id in trial.explain else "",
        )
        for rule in book.rules
        if rule.place.file == _PASTED
    ]


def _account(rule: str, trial: Trial, book: RuleBook, judgement: Judgement) -> str:
    return "\n".join(account_of(rule, judgement, trial.answer, book)) or "The answer has no sentence."


def _problem(problem: Problem) -> dict[str, object]:
    pasted = problem.file == _PASTED
    return {
        "place": f"line {problem.line}" if pasted else visible(f"{problem.file}, line {problem.line}"),
        "line": problem.line if pasted else None,
        "column": problem.column,
        "message": visible(problem.message),
        "fix": visible(problem.fix),
        "warning": problem.warning,
    }
