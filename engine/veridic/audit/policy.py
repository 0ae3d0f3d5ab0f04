"""The rules to replay by, and what a change of them would alter."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from veridic.reasoning.language import files
from veridic.reasoning.rulebook import RuleBook
from veridic.reasoning.snapshot import RuleSnapshot
from veridic.result.explanation import explain
from veridic.result.judge import Judgement
from veridic.result.report import Report
from veridic.serial import to_json

FINAL_ANSWER = "the final answer"


class Change(Struct, frozen=True):
    subject: str
    before: str
    after: str
    text: str = ""
    why: str = ""


class Policy:
    """Loads each set of rules once, since the reports of a batch share theirs."""

    def __init__(
        self, rules: Sequence[str] = (), thresholds: Mapping[str, str] | None = None, as_of: str | None = None
    ) -> None:
        self._rules, self._thresholds, self._as_of = rules, dict(thresholds or {}), as_of
        self._books: dict[tuple[str, bytes], RuleBook] = {}
        self.is_other = bool(rules or thresholds or as_of)

    def recorded(self, snapshot: RuleSnapshot) -> RuleBook:
        """Under another policy, a table that is recorded by its hash alone may stay empty: see `is_whole`."""

        def load() -> RuleBook:
            return RuleBook.from_snapshot(self._with_large_tables(snapshot), partial=bool(self._rules))

        return self._once("recorded", snapshot, load)

    def proposed(self, snapshot: RuleSnapshot) -> RuleBook:
        def load() -> RuleBook:
            given = [*files.core_files(), *files.disk_files(self._rules)]
            packs = given if self._rules else files.recorded_files(snapshot, partial=False)
            return RuleBook(packs, snapshot.thresholds | self._thresholds, self._as_of or snapshot.as_of)

        return self._once("proposed", snapshot, load)

    def _once(self, kind: str, snapshot: RuleSnapshot, load: Callable[[], RuleBook]) -> RuleBook:
        key = kind, to_json(snapshot)
        if key not in self._books:
            self._books[key] = load()
        return self._books[key]

    def _with_large_tables(self, snapshot: RuleSnapshot) -> RuleSnapshot:
        """A table that is recorded by its hash alone is taken from the rules given."""
        if not self._rules or not any(file.omitted for file in snapshot.files):
            return snapshot
        packs = self.proposed(snapshot).program.files
        texts = {table.sha256: table.text for pack in packs for table in pack.tables.values()}
        filled = (replace(f, text=texts[f.sha256], omitted=False) if f.sha256 in texts else f for f in snapshot.files)
        return replace(snapshot, files=tuple(filled))


def is_whole(rulebook: RuleBook) -> bool:
    return not any(file.omitted for file in rulebook.snapshot.files)


def changes(before: Report, after: Judgement) -> list[Change]:
    found = []
    stored = {(claim.span, claim.text): (number, claim) for number, claim in enumerate(before.claims, 1)}
    for decision in after.decisions:
        number, claim = stored.get((decision.claim.span, decision.claim.text), (None, None))
        old = _outcome(claim.verdict, claim.corrected) if claim else _outcome(None, None)
        new = _outcome(decision.verdict, decision.correction.claim.text if decision.correction else None)
        if old != new:
            why = explain(decision.proof) if decision.proof else ""
            found.append(Change(f"claim {number}" if claim else "a sentence", old, new, decision.claim.text, why))
    then, now = ({(f.rule, f.action, f.scope, f.span): f for f in each} for each in (before.findings, after.findings))
    for key, finding in (then | now).items():
        if (key in then) != (key in now):
            old, new = (finding.action if key in findings else "none" for findings in (then, now))
            found.append(Change(f"finding of the rule {finding.rule}", old, new, why=finding.explanation))
    if before.verdict != after.verdict:
        found.append(Change("the answer's verdict", before.verdict, after.verdict))
    if before.final_answer != after.final_answer:
        found.append(Change(FINAL_ANSWER, before.final_answer, after.final_answer))
    return found


def _outcome(verdict: str | None, corrected: str | None) -> str:
    return f"{verdict} to “{corrected}”" if corrected else verdict or "not checked"
