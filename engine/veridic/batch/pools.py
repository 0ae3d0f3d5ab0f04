"""Where the cases are checked: in this process, in local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Protocol

from veridic.batch.job import Job, Outcome, work
from veridic.cases import Case
from veridic.errors import InputError, VeridicError

# A case that takes long holds back the output, and these keep the other workers busy meanwhile.
_CASES_AHEAD_PER_WORKER = 8
_TRIES = 3
_DEADLY = Outcome(error="Each worker that took this case died. It may need more memory than there is.")

Awaited = Callable[[], Outcome]


class Pool(Protocol):
    ahead: int  # how many cases to hand out before waiting for the first

    def submit(self, case: Case) -> Awaited: ...

    def close(self) -> None: ...


class ThisProcess:
    ahead = 1

    def __init__(self, job: Job) -> None:
        self._job = job

    def submit(self, case: Case) -> Awaited:
        return lambda: work(self._job, case)

    def close(self) -> None:
        pass


class LocalProcesses:
    def __init__(self, job: Job, workers: int, threads: int) -> None:
        self._job, self._workers, self._threads = job, workers, threads
        self.ahead = workers * _CASES_AHEAD_PER_WORKER
        # Workers live only while this end is open, so that none outlasts a batch that was killed.
        self._lifeline, self._alive = multiprocessing.Pipe(duplex=False)
        self._executor = self._start()

    def submit(self, case: Case) -> Awaited:
        future = self._send(case)

        def outcome() -> Outcome:
            # One death fails every case that is out, so only a case that keeps failing is to blame.
            for attempt in range(_TRIES):
                try:
                    return (self._send(case) if attempt else future).result()
                except BrokenProcessPool:
                    continue
            return _DEADLY

        return outcome

    def close(self) -> None:
        self._alive.close()
        self._executor.shutdown(cancel_futures=True)
        self._lifeline.close()

    def _send(self, case: Case) -> Future[Outcome]:
        try:
            return self._executor.submit(work, self._job, case)
        except BrokenProcessPool:
            self._executor.shutdown()
            self._executor = self._start()
            return self._executor.submit(work, self._job, case)

    def _start(self) -> ProcessPoolExecutor:
        # A forked copy would inherit the runtimes' locks without their threads.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._workers, context, _become_worker, (self._threads, self._lifeline.poll))


def _become_worker(threads: int, wait_for_parent: Callable[[None], object]) -> None:
    os.environ["VERIDIC_THREADS"] = str(threads)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        try:
            wait_for_parent(None)
        finally:
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


class DaskCluster:
    def __init__(self, job: Job, address: str, say: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError("--scheduler needs Dask. Install Veridic with its `dask` extra.") from error
        self._job, self._address = job, address
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}. Check its address.") from error
        if not self._client.nthreads():
            say(f"Waiting for a worker to join {address}")
            self._client.wait_for_workers(1)
        self.ahead = max(2, len(self._client.nthreads())) * _CASES_AHEAD_PER_WORKER

    def submit(self, case: Case) -> Awaited:
        from distributed import KilledWorker

        try:
            # The scheduler gives a dead worker's cases to the others.
            future = self._client.submit(work, self._job, case, pure=False)
        except Exception as error:
            raise self._lost(error) from error

        def outcome() -> Outcome:
            try:
                result: Outcome = future.result()
            except KilledWorker:
                return _DEADLY
            except VeridicError:
                raise
            except Exception as error:
                raise self._lost(error) from error
            return result

        return outcome

    def close(self) -> None:
        # Closing after a lost connection makes Dask log a traceback, on top of our own error.
        logger = logging.getLogger("distributed.client")
        was_disabled, logger.disabled = logger.disabled, True
        try:
            self._client.close()
        finally:
            logger.disabled = was_disabled

    def _lost(self, error: Exception) -> InputError:
        return InputError(
            f"The cluster at {self._address} could not go on ({type(error).__name__}: {error}). "
            "Check that it is running and has Veridic installed, then run the batch again to resume."
        )
