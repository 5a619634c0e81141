"""Running a generator many times in one confined process, with its draws recorded and some of them forced."""

from __future__ import annotations

import json
import os
import sys
import time
import traceback
from typing import Any

from judge.recording.python_draws import record_random
from judge.recording.recorder import Recorder
from judge.recording.session import Session
from judge.reruns import OutOfTime, Reruns

# Longer lists of draws are not sent back: they come from the seed again.
_MOST_SENT = 5000


def _place(error: BaseException) -> str:
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(Session.folder)
    ]
    return f"{os.path.basename(frames[-1].filename)}, line {frames[-1].lineno}" if frames else ""


def main(folder: str) -> None:
    """Each run gives a line of JSON, so that what came before a fatal one is not lost."""
    with open(sys.argv[1], encoding="utf-8") as file:
        request = json.load(file)
    Session.folder, reruns = folder, Reruns(folder, request["main"])
    with open(reruns.path, "rb") as source:
        code = compile(source.read(), reruns.path, "exec", dont_inherit=True)
    record_random()
    if request["uses_numpy"]:
        from judge.recording.numpy_draws import record_numpy

        record_numpy()
    with open(reruns.results, "w", encoding="utf-8") as results:
        for seed, forced, seconds in request["runs"]:
            Session.recorder, Session.is_inside, start = Recorder(forced), False, time.process_time()
            result: dict[str, Any] = {}
            try:
                result["text"] = reruns.output(code, "", seconds, str(seed))
                sites = Session.recorder.sites.items()
                result["sites"] = {name: site for name, site in sites if len(site.values) <= _MOST_SENT}
            except OutOfTime as error:
                result["stuck_at"] = _place(error)
            except BaseException:  # the judge runs a plain seed again by itself, for the message
                pass
            print(json.dumps(result | {"seconds": time.process_time() - start}), file=results, flush=True)
            if "stuck_at" in result:
                break
    os._exit(0)
