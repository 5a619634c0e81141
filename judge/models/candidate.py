"""Runs one kernel file at the model file's full size, and prints a sample of each result.

This file is copied into the sandbox, where it has only PyTorch. The examiner makes its inputs with it too.
"""

from __future__ import annotations

import base64
import importlib.util
import json
import os
import random
import sys
import traceback
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import torch

_MODEL_SEED, _INPUT_SEED = 42, 0
_FINGERPRINT_CELLS = 64


def load(path: str, name: str) -> ModuleType:
    sys.path.insert(0, str(Path(path).parent))
    spec = importlib.util.spec_from_file_location(name, path, loader=SourceFileLoader(name, path))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def seed_all(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)


def load_model_file(path: str) -> ModuleType:
    seed_all(_MODEL_SEED)
    return load(path, "judge_model")


def built(model_class: Any, file: ModuleType) -> Any:
    seed_all(_MODEL_SEED)
    arguments = file.get_init_inputs() if hasattr(file, "get_init_inputs") else ()
    seed_all(_MODEL_SEED)
    return model_class(*arguments)


def inputs_of(file: ModuleType) -> list[Any]:
    seed_all(_INPUT_SEED)
    # A file may hand out one tensor twice, or the same one at each call, and a kernel may write to it.
    inputs = list(file.get_inputs())
    for at, each in enumerate(inputs):
        if isinstance(each, torch.Tensor):
            inputs[at] = each.detach().clone()
    return inputs


def change(tensors: Sequence[torch.Tensor], case: dict[str, Any]) -> None:
    """In place, and cell by cell, so that a crop changes as the whole does."""
    for at in case["changed"]:
        tensors[at].detach().mul_(case["scale"]).add_(case["offset"])


def fingerprint(inputs: Sequence[Any]) -> str:
    """A few cells of each, to show that two processes have made the same inputs."""

    def cells(tensor: torch.Tensor) -> list[float]:
        step = max(tensor.numel() // _FINGERPRINT_CELLS, 1)
        return tensor.detach().reshape(-1)[::step].double().tolist()

    return repr([cells(each) for each in inputs if isinstance(each, torch.Tensor)])


def tensors_in(result: Any) -> list[Any]:
    if isinstance(result, dict):
        result = [result[key] for key in sorted(result, key=str)]
    if isinstance(result, (list, tuple)):
        return [tensor for each in result for tensor in tensors_in(each)]
    return [] if result is None else [result]


def selected(tensor: torch.Tensor, indices: dict[Any, Sequence[int]]) -> torch.Tensor:
    """`indices` are by axis. The axis that shrinks most goes first, which keeps the copies small."""
    for axis in sorted(indices, key=lambda each: len(indices[each]) / tensor.shape[int(each)]):
        tensor = tensor.index_select(int(axis), torch.tensor(indices[axis], device=tensor.device))
    return tensor


def _reported(result: Any, wanted: dict[str, Any]) -> dict[str, Any]:
    # A subclass could put off its work until it is read.
    if type(result) not in (torch.Tensor, torch.nn.Parameter):
        return {"class": type(result).__name__}
    report: dict[str, Any] = {"shape": list(result.shape), "dtype": str(result.dtype)}
    if report["shape"] == wanted["shape"]:
        cells = selected(result.detach(), wanted["indices"]).cpu().reshape(-1).clone()
        report["bytes"] = base64.b64encode(cells.view(torch.uint8).numpy().tobytes()).decode()
    return report


def _run_case(model: Any, file: ModuleType, case: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    inputs = inputs_of(file)
    mark = fingerprint(inputs)
    change([each for each in inputs if isinstance(each, torch.Tensor)], case)
    inputs = [each.to(request["device"]) if isinstance(each, torch.Tensor) else each for each in inputs]
    with torch.no_grad():
        results = tensors_in(model(*inputs))
    if request["device"] == "cuda":
        torch.cuda.synchronize()
    reports = [_reported(*pair) for pair in zip(results, request["results"])]  # noqa: B905
    return {"inputs": mark, "count": len(results), "results": reports}


def main() -> None:
    request, folder = json.load(sys.stdin), Path(__file__).parent
    # What the kernel or its compiler prints must not mix with the replies.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def reply(message: dict[str, Any]) -> None:
        print(json.dumps(message), file=replies, flush=True)

    reply({"has_device": request["device"] == "cpu" or torch.cuda.is_available()})
    file = load_model_file(str(folder / os.environ["JUDGE_MODEL"]))
    kernel = load(path := str(folder / os.environ["JUDGE_KERNEL"]), "judge_kernel")
    if not hasattr(kernel, request["class"]):
        sys.exit(f"{Path(path).name} defines no {request['class']}")
    reply({"is_built": True})
    model = built(getattr(kernel, request["class"]), file).to(request["device"])
    for case in request["cases"]:
        reply(_run_case(model, file, case, request))


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if each.filename.startswith(f"{Path(__file__).parent}/kernel/")]
        sys.exit("".join([*traceback.format_list(own), *traceback.format_exception_only(type(error), error)]))
