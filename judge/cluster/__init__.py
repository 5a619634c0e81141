"""Grading on a Dask cluster. No other part imports Dask, and this one only when it is used."""

from collections.abc import Sequence
from importlib.util import find_spec

from judge.errors import UsageError
from judge.grading.engine import Listener
from judge.grading.options import Options
from judge.grading.solution_run import Submission


def grade_on_cluster(
    address: str, submissions: Sequence[Submission], options: Options, listener: Listener
) -> None:
    """As `grade`, but the listener hears of a solution's cases only when all of them are done."""
    if find_spec("distributed") is None:
        raise UsageError(
            '--scheduler needs Dask. Install the extra `cluster`: run pip install ".[cluster]" in a clone '
            'of the judge, or pip install "dask[distributed]".'
        )
    from judge.cluster.client import dispatch

    dispatch(address, submissions, options, listener)
