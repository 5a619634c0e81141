"""Holds the model on the user's interpreter, plans the cases, and judges what each candidate reports.

It answers each line of JSON on stdin with one on stdout. It never runs a candidate's code.
"""

import base64
import json
import os
import sys
from collections.abc import Iterator
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import torch

from judge.errors import AuthorError, JudgeError, UsageError
from judge.files import label
from judge.kernels import failure_text
from judge.kernels.calls import Examples
from judge.kernels.causes import cause_of
from judge.kernels.example_inputs import has_structure
from judge.kernels.narrowing import Policy
from judge.kernels.recorded import Recorded, values_of
from judge.kernels.references import recorded, storage_of
from judge.kernels.signature import Extent
from judge.kernels.trials import judged
from judge.models import candidate
from judge.models.sampling import WANTED_CELLS, Tensors, sample_of
from judge.numerics.precisions import FLOAT32, FLOAT64
from judge.problems.author_errors import blamed_on

# The ranges of a larger sample would take minutes, and gigabytes.
_MOST_CELLS = 1 << 23
_LOOKED_AT_CELLS = 1 << 20


class Variant(NamedTuple):
    name: str
    about: str
    scale: float = 1
    offset: float = 0


# Benchmarks draw values near 1, on which an unstable or a careless kernel does well.
_VARIANTS = (
    Variant("given", "What get_inputs() gives."),
    Variant("large", "The first real input times 1,024.", scale=1024),
    Variant("small", "The real inputs divided by 256.", scale=1 / 256),
    Variant("offset", "The first real input, moved 100 away from 0.", offset=100),
)


class Examiner:
    def __init__(self, path: str) -> None:
        self._path, self._device = path, "cuda" if torch.cuda.is_available() else "cpu"
        with blamed_on(path):
            self._file = candidate.load_model_file(path)
            for name in ("Model", "get_inputs"):
                if not hasattr(self._file, name):
                    raise AuthorError(f"a model file must define {name}")
            self._model = candidate.built(self._file.Model, self._file).cpu()
        self._formulas: dict[str, Recorded] = {}
        weights = {
            name: each.detach()
            for name, each in (*self._model.named_parameters(), *self._model.named_buffers())
        }
        # Small ones are not worth cropping.
        self._weights = {name: each for name, each in weights.items() if each.numel() > WANTED_CELLS // 8}
        sizes = {size for each in self._weights.values() for size in each.shape[:2]}
        self._weights |= {
            name: each for name, each in weights.items() if each.ndim == 1 and len(each) in sizes
        }

    def _run(self, tensors: Tensors) -> Tensors:
        count = len(tensors) - len(self._weights)
        inputs = list(tensors[:count])
        for at, each in self._others.items():
            inputs.insert(at, each)
        weights = dict(zip(self._weights, tensors[count:], strict=True))
        with blamed_on(self._path), torch.no_grad():
            results = candidate.tensors_in(torch.func.functional_call(self._model, weights, tuple(inputs)))
            if not results or not all(isinstance(each, torch.Tensor) for each in results):
                raise AuthorError("Model must return a tensor, or several")
        return results

    def plan(self) -> dict[str, Any]:
        with blamed_on(self._path):
            given = candidate.inputs_of(self._file)
        self._mark = candidate.fingerprint(given)
        self._others = {at: each for at, each in enumerate(given) if not isinstance(each, torch.Tensor)}
        inputs = [each.cpu() for each in given if isinstance(each, torch.Tensor)]
        self._sample = sample = sample_of(self._run, [*inputs, *self._weights.values()])
        if (cells := sample.cells()) > _MOST_CELLS:
            raise UsageError(
                f"no verdict: the results of {label(Path(self._path))} cannot be judged in parts of under "
                f"{cells:,} cells, and the limit is {_MOST_CELLS:,}. Give the file smaller sizes"
            )
        cropped = sample.cropped(sample.tensors)
        sample.tensors = []  # the full inputs are not needed again
        self._results = [self._outline(*each) for each in enumerate(self._sampled(cropped))]
        held = sum(each.nbytes for each in (*inputs, *self._model.state_dict().values()))
        return {
            "device": self._device,
            "cases": [each for each in _cases(inputs) if self._added(each, cropped)],
            "results": self._results,
            "inputs": ", ".join(f"{list(each.shape)} of {_type_name(each.dtype)}" for each in inputs),
            "bytes": held + sum(4 * prod(each["shape"]) for each in self._results),
        }

    def _sampled(self, cropped: Tensors) -> list[torch.Tensor]:
        return self._sample.results([each.clone() for each in cropped])

    def _outline(self, at: int, cropped: torch.Tensor) -> dict[str, Any]:
        cuts = {cut.result_axes[at]: cut for cut in self._sample.cuts}
        return {
            "shape": [
                cuts[axis].result_size if axis in cuts else size for axis, size in enumerate(cropped.shape)
            ],
            "indices": {axis: list(cut.result_indices) for axis, cut in cuts.items()},
            "sample": list(cropped.shape),
            "dtype": str(cropped.dtype),
        }

    def _added(self, case: dict[str, Any], given: Tensors) -> bool:
        """Changed inputs are legal if the model takes them, and its results are finite."""

        def sampled(*tensors: torch.Tensor) -> Any:
            results = self._sampled(tensors)
            return results if len(results) > 1 else results[0]

        candidate.change(cropped := [each.clone() for each in given], case)
        try:
            if case["changed"] and not all(each.float().isfinite().all() for each in self._sampled(cropped)):
                return False
        except AuthorError:
            return False
        self._formulas[case["name"]] = formula = recorded(sampled, Examples(sampled, cropped, {}))
        if not case["changed"]:  # what is not covered shows at once
            formula.trace(Extent(formula.signature, formula.given))
        return True

    def judge(self, name: str, report: dict[str, Any]) -> dict[str, Any]:
        if report["inputs"] != self._mark:
            return {"doubt": "get_inputs() gave other values in its process, under the same seed"}
        formula = self._formulas[name]
        if fault := self._misfit(formula, report):
            return {"wrong": fault}
        got = list(map(_decoded, report["results"], self._results))
        extent, policy = Extent(formula.signature, formula.given), self._policy(formula)
        trial = judged(formula, extent, got if len(got) > 1 else got[0], policy)
        if not trial.failure and trial.verdict.is_unlike_own_run and name == "given":
            return {"doubt": "the model's own run is far from what its steps should give"}
        if not trial.failure:
            return {"judged": min(map(trial.verdict.judged_share, formula.results))}
        cause = cause_of(formula, policy, [trial]) or ""
        result, cell = next(iter(trial.verdict.first.items()))
        indices = self._results[formula.results.index(result)]["indices"]
        place = tuple(indices[axis][at] if axis in indices else at for axis, at in enumerate(cell.place))
        wrong = trial.verdict.wrong[result]
        count = f"That is one of {wrong.sum():,} wrong cells among the {wrong.size:,} that were judged"
        return {
            "wrong": f"{failure_text.cell_text(result, cell._replace(place=place))} {count}",
            "cause": cause.partition(" If you mean that")[0],
        }

    def _misfit(self, formula: Recorded, report: dict[str, Any]) -> str | None:
        if report["count"] != len(self._results):
            return f"it returns {report['count']} tensors, and Model returns {len(self._results)}"
        for name, got, wanted in zip(formula.results, report["results"], self._results, strict=True):
            if "class" in got:
                return f"{name} is of class {got['class']}, not a plain tensor"
            if got["shape"] != wanted["shape"]:
                return f"{name} has the shape {tuple(got['shape'])}, not {tuple(wanted['shape'])}"
            if got["dtype"] != wanted["dtype"]:
                return f"{name} has the type {_type_name(got['dtype'])}, not {_type_name(wanted['dtype'])}"
        return None

    def _policy(self, formula: Recorded) -> Policy:
        storage = storage_of(formula)
        # On a GPU, PyTorch's own convolutions use TF32 by default.
        convolves = any(isinstance(each, torch.nn.modules.conv._ConvNd) for each in self._model.modules())
        allowed = frozenset(["tf32"] if convolves and self._device == "cuda" else [])
        accumulation = FLOAT64 if storage is FLOAT64 else FLOAT32
        return Policy(storage, accumulation, tuple(formula.result_types(storage)), allowed)


def _type_name(dtype: object) -> str:
    return str(dtype).removeprefix("torch.")


def _cases(inputs: Tensors) -> Iterator[dict[str, Any]]:
    yield _VARIANTS[0]._asdict() | {"changed": []}
    free = [at for at, each in enumerate(inputs) if _may_change(each)]
    for variant in _VARIANTS[1:] if free else ():
        sign = -1 if inputs[free[0]].max() <= 0 else 1
        changed = free if variant.scale < 1 else free[:1]
        yield variant._asdict() | {"offset": sign * variant.offset, "changed": changed}


def _may_change(tensor: torch.Tensor) -> bool:
    if not tensor.is_floating_point() or tensor.element_size() == 1 or tensor.numel() < 2:
        return False
    while tensor.numel() > _LOOKED_AT_CELLS:
        side = max(int(_LOOKED_AT_CELLS**0.5) // 2, 1)
        is_square = tensor.ndim == 2 and tensor.shape[0] == tensor.shape[1]
        axis = next(at for at, size in enumerate(tensor.shape) if size > 2)
        tensor = (
            tensor[:side, :side] if is_square else tensor.narrow(axis, 0, max(tensor.shape[axis] // 2, 2))
        )
    return not has_structure(values_of(tensor))


def _decoded(report: dict[str, Any], wanted: dict[str, Any]) -> torch.Tensor:
    cells = torch.frombuffer(bytearray(base64.b64decode(report["bytes"])), dtype=torch.uint8)
    return cells.view(getattr(torch, _type_name(wanted["dtype"]))).reshape(wanted["sample"])


def main(path: str) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the model file may print
    try:
        examiner = Examiner(path)
        print(json.dumps(examiner.plan()), file=replies, flush=True)
        for line in sys.stdin:
            try:
                reply = examiner.judge(*json.loads(line))
            except (KeyError, TypeError, ValueError, RuntimeError) as error:
                reply = {"doubt": f"its results could not be read: {error!r}"}
            print(json.dumps(reply), file=replies, flush=True)
    except JudgeError as error:
        print(json.dumps({"error": str(error)}), file=replies, flush=True)
