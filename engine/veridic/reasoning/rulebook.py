"""The core pack and the user's packs, checked and ready to run."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike

from msgspec.structs import replace

from veridic.errors import RuleError
from veridic.facts.values import Quantity
from veridic.reasoning import limits
from veridic.reasoning.datalog.demand import DemandMatcher
from veridic.reasoning.datalog.fixpoint import Stratum, run
from veridic.reasoning.datalog.matching import Matcher
from veridic.reasoning.datalog.plan import plan_rule
from veridic.reasoning.datalog.store import Store
from veridic.reasoning.derivation import Action, Derivation
from veridic.reasoning.language import files
from veridic.reasoning.language.checks import check_program
from veridic.reasoning.language.program import assemble
from veridic.reasoning.observation import Scene
from veridic.reasoning.problems import BrokenRules, Problem, Problems, suggestion
from veridic.reasoning.reading.scenes import Seen, SeenInAnswer, SeenInClaim
from veridic.reasoning.reading.vocabulary import Vocabulary
from veridic.reasoning.schedule import make_schedule
from veridic.reasoning.snapshot import RuleSnapshot
from veridic.reasoning.standing import standing_relations

__all__ = ["Action", "BrokenRules", "Derivation", "Problem", "RuleBook"]

Thresholds = Mapping[str, str | float]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large table makes millions of objects and no garbage. Searching them takes a third of the load."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
            gc.collect(1)  # or else the first claim would pay for it


class RuleBook:
    """It never changes once loaded, so threads may share it.

    Every way of loading runs the whole check, and raises BrokenRules, whose `problems` lists each mistake.
    """

    @_collector_paused()
    def __init__(
        self,
        pack_files: Sequence[files.PackFile],
        thresholds: Thresholds | None = None,
        as_of: str | None = None,
        *,
        need_as_of: bool = True,
    ) -> None:
        given = {name: str(value) for name, value in (thresholds or {}).items()}
        problems = Problems()
        self.program = program = assemble(pack_files, given, as_of, problems)
        self.plans = [plan_rule(rule) for rule in program.rules]
        check_program(program, self.plans, problems, need_as_of)
        self.schedule = make_schedule(program, self.plans, problems)
        problems.raise_errors()

        self.rules = tuple(plan.rule for plan in self.plans)
        self.warnings = problems.in_order()
        self.snapshot = RuleSnapshot(files.for_the_record(program.files), given, as_of, tuple(program.overrides))
        self._ranks = {rule.id: rank for rank, rule in enumerate(self.rules)}
        self._standing, self.fired_at_load = standing_relations(program, self.plans, self.schedule)
        self.vocabulary = Vocabulary(program)

    @classmethod
    def load(
        cls,
        paths: Iterable[str | PathLike[str]] = (),
        *,
        thresholds: Thresholds | None = None,
        as_of: str | None = None,
        need_as_of: bool = True,
    ) -> "RuleBook":
        """The core pack, plus files, folders and shipped packs by name."""
        paths = [paths] if isinstance(paths, str | PathLike) else paths
        return cls([*files.core_files(), *files.disk_files(paths)], thresholds, as_of, need_as_of=need_as_of)

    @classmethod
    def from_texts(
        cls, texts: Mapping[str, str], *, thresholds: Thresholds | None = None, as_of: str | None = None
    ) -> "RuleBook":
        """The core pack, plus packs by name and text. These can read no file."""
        return cls([*files.core_files(), *files.pasted_files(texts)], thresholds, as_of)

    @classmethod
    def from_snapshot(cls, snapshot: RuleSnapshot, *, partial: bool = False) -> "RuleBook":
        """The rules that a report records, with the core pack as it was then.

        `partial` leaves out the tables that were too large to record. Such a book must judge nothing.
        """
        book = cls(files.recorded_files(snapshot, partial), snapshot.thresholds, snapshot.as_of)
        book.snapshot = snapshot
        return book

    @property
    def synonyms(self) -> dict[str, str]:
        """Canonical names, by their synonyms in lower case."""
        return self.program.terms.synonyms

    def canonical(self, text: str) -> str:
        """The text with each synonym replaced by its canonical name."""
        return self.program.terms.canonical(text)

    def threshold(self, name: str) -> float:
        value = self.program.thresholds.get(name)
        if not isinstance(value, Quantity) or value.low is None:
            fix = suggestion(name, self.program.thresholds, "thresholds")
            raise RuleError(f"The rules give no number for the threshold {name!r}. {fix}")
        return float(value.low)

    def derive(self, scene: Scene) -> Derivation:
        seen = SeenInClaim(self.program.builtins, self.vocabulary, scene)
        return Derivation(self._run(self.schedule.claim, seen), self._ranks, seen.claim)

    def derive_answer(self, text: str, scenes: Sequence[Scene]) -> list[Action]:
        """What the rules on the whole answer do. `scenes` are all its claims, checked or not."""
        found: dict[tuple[str, str, str], Action] = {}
        for scene, derivation in self.answer_derivations(text, scenes):
            for action in derivation.actions:
                found.setdefault((action.action, action.rule, action.because), replace(action, scene=scene))
        return sorted(found.values(), key=lambda action: self._ranks[action.rule])

    def answer_derivations(self, text: str, scenes: Sequence[Scene]) -> list[tuple[int | None, Derivation]]:
        """One for the answer alone and, if any rule reads a claim as well, one for each scene."""
        answer = SeenInAnswer(self.program.builtins, self.vocabulary, text, scenes)
        runs: list[tuple[int | None, Matcher]] = [(None, self._run(self.schedule.answer, answer))]
        for index, scene in enumerate(scenes if self.schedule.claim_in_answer else ()):
            seen = SeenInClaim(self.program.builtins, self.vocabulary, scene, answer)
            runs.append((index, self._run(self.schedule.claim_in_answer, seen)))
        return [(index, Derivation(matcher, self._ranks)) for index, matcher in runs]

    def _run(self, strata: Iterable[Stratum], seen: Seen) -> Matcher:
        matcher = DemandMatcher(Store(self._standing, seen.relation), limits.CLAIM_STEPS, self.schedule.on_demand)
        run(strata, matcher)
        return matcher
