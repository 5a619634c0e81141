"""The client's side: one task for each solution, with a bounded number in flight.

A grader is the result of a task, not scattered data. So the scheduler keeps what it is made from, and can
make it again if every worker that held it dies. Workers fetch it from one another, once each, and Dask
drops it everywhere when the client goes, however it goes.
"""

import asyncio
import concurrent.futures
import logging
import uuid
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import packages_distributions
from typing import Any

from distributed import Client, KilledWorker

from judge.cluster.parcels import GraderParcel, Reply, Task, language_for, pack, pack_grader, unpack
from judge.cluster.roster import Roster
from judge.cluster.worker import grade_task, release
from judge.errors import JudgeError, JudgeFault, UsageError
from judge.files import checksum, label
from judge.grading.engine import Listener
from judge.grading.grader import Grader
from judge.grading.journal import Journal
from judge.grading.options import Options
from judge.grading.rerun_command import rerun_case
from judge.grading.results import SolutionResult
from judge.grading.solution_run import Submission

CONNECT_SECONDS = 5
# One runs while the next waits on the worker, so that no thread idles for a round trip.
TASKS_PER_THREAD = 2
_installed_here = cache(packages_distributions)
_ADDRESS_ADVICE = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
_TLS_ADVICE = "TLS needs DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY."


def dispatch(address: str, submissions: Sequence[Submission], options: Options, listener: Listener) -> None:
    # Dask would log tracebacks for what is reported here as an error, and warn of a large grader.
    logging.disable()
    with Journal() as journal, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"distributed\b|dask\b")
        asyncio.run(_Dispatcher(address, submissions, options, listener, journal).run())


class _Dispatcher:
    def __init__(
        self,
        address: str,
        submissions: Sequence[Submission],
        options: Options,
        listener: Listener,
        journal: Journal,
    ) -> None:
        self.address, self.submissions, self.options = address, submissions, options
        self.listener, self.journal = listener, journal
        self.name = uuid.uuid4().hex  # keeps two runs on one cluster apart
        self.graders: dict[Grader, Any] = {}
        self.load: Counter[str] = Counter()

    async def run(self) -> None:
        languages = {language_for(each, self.options.command) for each in self.submissions}
        self.client = await _connect(self.address)
        self.roster = Roster(self.client, self.address, languages, self.options.confine)
        try:
            await self.roster.open()
            await self._grade_all()
        except (OSError, concurrent.futures.CancelledError) as error:
            raise JudgeFault(
                f"lost the cluster at {self.address}: {error}. Go on with --resume once it is back."
            ) from None
        finally:
            # The scheduler then cancels all that only this client wanted.
            await self.client.close(timeout=CONNECT_SECONDS)

    async def _grade_all(self) -> None:
        running = {asyncio.create_task(self.roster.follow())}

        async def await_any() -> None:
            done, _ = await asyncio.wait(running, timeout=1, return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                running.remove(each)
                each.result()

        try:
            for index, submission in enumerate(self.submissions):
                await self._send_grader(submission.grader)
                while (worker := self._worker_with_room()) is None:
                    await await_any()
                self.load[worker] += 1
                running.add(asyncio.create_task(self._grade(index, submission, worker)))
            while len(running) > 1:
                await await_any()
        finally:
            for each in running:
                each.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    def _worker_with_room(self) -> str | None:
        """Left to itself, Dask would pile tasks on the worker that first held the grader."""
        threads = self.roster.threads
        worker = min(threads, key=lambda each: self.load[each] / threads[each], default=None)
        return worker if worker and self.load[worker] < TASKS_PER_THREAD * threads[worker] else None

    async def _send_grader(self, grader: Grader) -> None:
        if grader in self.graders:
            return
        for ready in grader.cases if grader.problem else ():
            grader.expected(ready.stored)
            await asyncio.sleep(0)  # lets Ctrl-C in
        key = f"judge-grader-{self.name}-{len(self.graders)}"
        self.graders[grader] = self.client.submit(GraderParcel, pack_grader(grader), key=key)

    async def _grade(self, index: int, submission: Submission, worker: str) -> None:
        options, grader = self.options, submission.grader
        files = submission.sources(grader.hidden)
        language = language_for(submission, options.command)
        recipe = (files, language, self.roster.tools_for(language), options.cold, options.confine)
        run = checksum(ascii(recipe), grader.checksum)[:32]
        kept = self.journal.recall(run) if options.resume else {}
        parcel = pack(Task(files, language, options, kept, release()))
        reply = await self._reply(self.graders[grader], parcel, index, worker)
        self.load[worker] -= 1
        for ready, case in reply.fresh.items():
            self.journal.keep(run, ready, case)
            self.listener.on_case(index, case)
        self.listener.on_result(index, _at_home(reply.result, submission, options))

    async def _reply(self, grader: object, parcel: bytes, index: int, worker: str) -> Reply:
        path = label(self.submissions[index].path)
        future = self.client.submit(
            grade_task,
            grader,
            parcel,
            key=f"judge-solution-{self.name}-{index}",
            workers=[worker],
            allow_other_workers=True,
        )
        try:
            reply: Reply | JudgeError = unpack(await future)
        except KilledWorker:
            raise JudgeFault(
                f"worker after worker died while grading {path}. See their logs, and go on with --resume."
            ) from None
        except concurrent.futures.CancelledError:
            raise
        except Exception as error:
            raise JudgeFault(f"a worker could not grade {path}: {error!r}. See its log.") from None
        finally:
            future.release()
        if isinstance(reply, JudgeError):
            raise reply
        if lacking := [name for name in reply.absent if name in _installed_here()]:
            raise UsageError(
                f"{path} imports {lacking[0]}, which is installed here but not on a worker. "
                "Install it on every worker, and go on with --resume."
            )
        return reply


async def _connect(address: str) -> Any:
    client: Any = None
    try:
        client = Client(  # type: ignore[no-untyped-call, unused-ignore]
            address, asynchronous=True, timeout=CONNECT_SECONDS, set_as_default=False
        )
        return await asyncio.wait_for(client, 2 * CONNECT_SECONDS)
    except Exception as error:
        if client is not None:
            await client.close()
        cause = str(error.__cause__ or error).rpartition(">: ")[2] or "no answer"
        advice = _TLS_ADVICE if address.startswith("tls:") else _ADDRESS_ADVICE
        raise UsageError(
            f"cannot reach a Dask scheduler at {address}: {cause.rstrip('.')}. {advice}"
        ) from None


def _at_home(result: SolutionResult, submission: Submission, options: Options) -> SolutionResult:
    """Put the client's paths in place of the worker's."""
    if failure := result.failure:
        command = rerun_case(submission.path, submission.grader, options, failure.result.name)
        result = replace(result, failure=replace(failure, reproduce=command))
    return replace(result, path=submission.path)
