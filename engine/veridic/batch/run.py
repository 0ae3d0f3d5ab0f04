"""Runs a batch."""

import uuid
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path

import msgspec
from msgspec import Struct, field

from veridic.batch import lines
from veridic.batch.job import Job, Outcome, fingerprint
from veridic.batch.journal import Journal, Stream
from veridic.batch.logbook import Logbook
from veridic.batch.pools import Awaited, DaskCluster, LocalProcesses, Pool, ThisProcess
from veridic.cases import CaseLine, read_cases
from veridic.checker import Checker
from veridic.errors import InputError
from veridic.outputs import inputs_of, refuse_to_overwrite, same_file
from veridic.serial import to_json
from veridic.settings import Settings


class Tally(Struct):
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    reused: int = 0  # reports that an earlier run made


def run_batch(
    cases: str | Path,
    output: str | Path,
    settings: Settings | None = None,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    overwrite: bool = False,
    say: Callable[[str], None] = lambda message: None,
    advance: Callable[[], object] = lambda: None,
) -> Tally:
    """Writes one line to `output` for each case, in order. `say` gets notices, and `advance` a call for each line."""
    settings, path = settings or Settings(), Path(output)
    if scheduler and workers > 1:
        raise InputError("Give --workers or --scheduler, not both: a cluster has its own workers.")
    if settings.log and same_file(settings.log, cases):
        raise InputError(f"The log {settings.log} is also the input. Name another file.")
    is_stream = path == Path("-") or (path.exists() and not path.is_file())
    if not is_stream:
        refuse_to_overwrite(path, [cases, *inputs_of(settings)])
    # Whatever stops the whole batch should do so before the output is touched.
    reader = read_cases(cases)
    first = list(islice(reader, 1))
    # Only this process writes the log, since a worker's case may be done twice.
    checker = Checker(msgspec.structs.replace(settings.excluding(cases, path), log=None))
    job = Job(to_json(checker.settings), str(Path.cwd()), fingerprint(checker), uuid.uuid4().hex)

    with ExitStack() as stack:
        pool: Pool = ThisProcess(job)
        if scheduler:
            pool = DaskCluster(job, scheduler, say)
        elif workers > 1:
            pool = LocalProcesses(job, workers, threads=max(1, checker.store.threads // workers))
        stack.enter_context(closing(pool))
        journal = Stream(path, stack) if is_stream else Journal(path, stack, overwrite, say)
        return _Batch(job, pool, journal, Logbook(settings.log), say, advance).run(chain(first, reader))


class _Pending(Struct):
    mark: lines.Mark
    line: CaseLine
    outcome: Outcome | Awaited  # already known for a bad line, and for an earlier run's report


class _Batch(Struct):
    job: Job
    pool: Pool
    journal: Journal | Stream
    logbook: Logbook
    say: Callable[[str], None]
    advance: Callable[[], object]
    tally: Tally = field(default_factory=Tally)

    def run(self, cases: Iterable[CaseLine]) -> Tally:
        pending: deque[_Pending] = deque()
        for line in cases:
            mark = lines.mark_of(line, self.job.fingerprint)
            if text := self.journal.holds(mark, line):
                self._record(text, is_new=False)
                continue
            pending.append(_Pending(mark, line, self._start(mark, line)))
            if len(pending) >= self.pool.ahead:
                self._finish(pending.popleft())
        while pending:
            self._finish(pending.popleft())
        self.journal.finish()
        return self.tally

    def _start(self, mark: lines.Mark, line: CaseLine) -> Outcome | Awaited:
        if line.case is None:
            return Outcome(error=line.error)
        report = self.journal.earlier_report(mark)
        return Outcome(report) if report else self.pool.submit(line.case)

    def _finish(self, pending: _Pending) -> None:
        outcome = pending.outcome() if callable(pending.outcome) else pending.outcome
        text = lines.compose(pending.mark, pending.line, outcome)
        self.journal.write(text)
        self._record(text, is_new=callable(pending.outcome))

    def _record(self, text: bytes, is_new: bool) -> None:
        written = msgspec.json.decode(text, type=lines.Written)
        if written.verdict is None:
            self.tally.errors += 1
            self.say(f"Line {written.batch.line}: {written.error}")
        else:
            self.tally.verdicts[written.verdict] += 1
            self.tally.reused += not is_new
            (self.logbook.add if is_new else self.logbook.add_if_missing)(lines.report_in(text))
        self.advance()
