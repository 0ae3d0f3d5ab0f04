"""The counts of a batch, gathered one report at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from veridic.audit.entry import Review
from veridic.render.text import Style, counted
from veridic.render.view import deciding_rules, moment
from veridic.render.wording import LOOKS, VERDICTS
from veridic.result.load import FailedCase
from veridic.result.report import AnswerVerdict, Report, Trust, Verdict

_EXCERPT_LENGTH = 140


class CaseRow(Struct, frozen=True):
    name: str
    verdict: AnswerVerdict | None = None
    claims: int = 0
    trust: Trust = Trust(None, None)
    excerpt: str = ""
    link: str = ""
    reviews: int = 0
    error: str = ""


class Bar(Struct, frozen=True):
    label: str
    style: Style
    count: int
    share: float


class Summary:
    def __init__(self) -> None:
        self.cases: list[CaseRow] = []
        self.csv_link = ""
        self._claims: Counter[Verdict] = Counter()
        self._rules: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self._sources: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
        self._findings: Counter[tuple[str, str]] = Counter()
        self._times: list[str] = []

    def add(self, result: Report | FailedCase, link: str = "", reviews: Sequence[Review] = ()) -> None:
        name = case_name(result, len(self.cases) + 1)
        if isinstance(result, FailedCase):
            self.cases.append(CaseRow(name, error=result.error or "no report"))
            return
        self._claims.update(claim.verdict for claim in result.claims)
        self._times.append(result.manifest.time)
        for claim in result.claims:
            for rule in deciding_rules(claim.proof):
                self._rules[rule][claim.verdict] += 1
            for source in {_source_name(citation.source) for citation in claim.evidence}:
                self._sources[source][claim.verdict] += 1
        self._findings.update((finding.rule, finding.action) for finding in result.findings)
        excerpt = result.answer[:_EXCERPT_LENGTH] + ("…" if len(result.answer) > _EXCERPT_LENGTH else "")
        self.cases.append(CaseRow(name, result.verdict, len(result.claims), result.trust, excerpt, link, len(reviews)))

    @property
    def tally(self) -> str:
        return f"{counted(len(self.cases), 'case')}, {counted(self._claims.total(), 'claim')}"

    @property
    def period(self) -> str:
        return " to ".join(sorted({moment(min(self._times)), moment(max(self._times))})) if self._times else ""

    @property
    def verdicts(self) -> dict[str, int]:
        found = Counter(case.verdict for case in self.cases)
        return {verdict or "NO_REPORT": found[verdict] for verdict in (*LOOKS, None)}

    @property
    def charts(self) -> dict[str, list[Bar]]:
        found = Counter(case.verdict for case in self.cases)
        cases = [
            Bar(verdict or "No report", verdict or "muted", found[verdict], found[verdict] / max(found.total(), 1))
            for verdict in (*LOOKS, None)
            if verdict in VERDICTS or found[verdict]
        ]
        total = max(self._claims.total(), 1)
        claims = [Bar(verdict, verdict, self._claims[verdict], self._claims[verdict] / total) for verdict in VERDICTS]
        return {"Cases by verdict": cases, "Claims by verdict": claims}

    @property
    def breakdowns(self) -> dict[str, list[tuple[str, Counter[Verdict]]]]:
        """A claim counts once for each rule that decided it, and once for each source that it quotes."""
        groups = {"Claims by rule": self._rules, "Claims by source": self._sources}
        return {
            title: sorted(group.items(), key=lambda row: (-row[1].total(), row[0]))
            for title, group in groups.items()
            if group
        }

    @property
    def findings(self) -> list[tuple[str, str, int]]:
        return [(rule, action, count) for (rule, action), count in self._findings.most_common()]


def case_name(result: Report | FailedCase, position: int) -> str:
    return f"#{position}" if result.id is None else str(result.id)


def _source_name(source: str) -> str:
    # context:1 is a different text in every case.
    return "Contexts given with the case" if re.fullmatch(r"context:\d+", source) else source
