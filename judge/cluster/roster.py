"""A cluster's workers, each checked before it is given work."""

import asyncio
import os
import pkgutil
import time
from collections.abc import Iterable
from typing import Any

from judge.cluster.parcels import pack
from judge.cluster.worker import Fitness, examine_worker, release
from judge.errors import JudgeFault, UsageError
from judge.execution import Language
from judge.reports.console import warn
from judge.version import VERSION
from judge.waits import waiting_for

# Long enough for workers that were started together with the run.
FIRST_WORKER_SECONDS = 5
# Long enough for a supervisor to restart the last worker.
NO_WORKER_SECONDS = 60
# Asked through the standard library, which works where the judge is absent or laid out otherwise.
_VERSION = "judge.version:VERSION"
_INSTALL = "Install the same judge, with its extra `cluster`, on every machine, and restart Dask there."


class Roster:
    def __init__(self, client: Any, address: str, languages: Iterable[Language], confine: bool) -> None:
        self._client, self._address = client, address
        needs = [(each, [path for path in each.readable if os.path.exists(path)]) for each in languages]
        self._needs = pack((needs, confine))
        self._said: set[str] = set()
        self._tools: set[tuple[str, str]] = set()
        self.threads: dict[str, int] = {}  # of each worker that is fit

    def tools_for(self, language: Language) -> list[str]:
        return sorted(identity for name, identity in self._tools if name == repr(language))

    async def open(self) -> None:
        try:
            version = await self._client.run_on_scheduler(pkgutil.resolve_name, _VERSION)
        except (ImportError, AttributeError) as error:
            version = error
        _require_version(f"the scheduler at {self._address}", version)
        if not await self._await_workers(FIRST_WORKER_SECONDS):
            raise UsageError(
                f"the cluster at {self._address} has no workers. "
                f"Start one with `dask worker {self._address}`."
            )

    async def follow(self) -> None:
        """Keep up with the workers that come and go. Ends only by an error."""
        while True:
            await asyncio.sleep(1)
            with waiting_for(f"a worker of the cluster at {self._address}", after_seconds=10):
                has_workers = await self._await_workers(NO_WORKER_SECONDS)
            if not has_workers:
                raise JudgeFault(
                    f"the cluster at {self._address} has had no workers for {NO_WORKER_SECONDS} s. "
                    "Start some, and go on with --resume."
                )

    async def _await_workers(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            present = await self._client.nthreads()
            fit = {
                *self.threads,
                *await self._examine([each for each in present if each not in self.threads]),
            }
            self.threads = {worker: threads for worker, threads in present.items() if worker in fit}
            if self.threads or time.monotonic() > deadline:
                return bool(self.threads)
            await asyncio.sleep(0.2)

    async def _examine(self, workers: list[str]) -> list[str]:
        """Return those that are fit. One that has just died is left out, and an unfit one is an error."""
        versions = await self._ask(workers, pkgutil.resolve_name, _VERSION)
        for worker, version in versions.items():
            _require_version(f"worker {worker}", version)
        answers = await self._ask(list(versions), examine_worker, self._needs)
        for worker, fitness in answers.items():
            if not isinstance(fitness, Fitness):
                raise UsageError(f"worker {worker} cannot run this judge: {fitness!r}. {_INSTALL}")
            _require_version(f"worker {worker}", fitness.release, release())
            if fitness.fault:
                raise UsageError(f"worker {worker}: {fitness.fault}")
            if fitness.gaps and fitness.gaps not in self._said:
                self._said.add(fitness.gaps)
                warn(f"Note: on worker {worker}, and any like it: {fitness.gaps}")
            self._tools.update(fitness.tools.items())
        return list(answers)

    async def _ask(self, workers: list[str], *call: object) -> dict[str, object]:
        answers = await self._client.run(*call, workers=workers, on_error="return") if workers else {}
        return {worker: answer for worker, answer in answers.items() if not isinstance(answer, OSError)}


def _require_version(who: str, theirs: object, ours: str = VERSION) -> None:
    if theirs != ours:
        has = f"judge {theirs}" if isinstance(theirs, str) else f"no judge ({theirs})"
        raise UsageError(f"{who} has {has}, and this is judge {ours}. {_INSTALL}")
