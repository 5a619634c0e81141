"""The blind round of PyTorch references, by three checks: python benchmarks/torch_round.py [NAME...]

The two tolerances compare results and gradients with the reference's own, on the example arguments.
"""

import runpy
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

import torch
from torch.utils._pytree import tree_leaves

import judge
from judge import kernels

TOLERANCES = {"assert_close": {}, "flat 1e-2": {"rtol": 1e-2, "atol": 1e-2}}


def with_gradients(function, examples):
    arguments = [each.detach().clone() if torch.is_tensor(each) else each for each in examples]
    sources = [
        each.requires_grad_() for each in arguments if torch.is_tensor(each) and each.is_floating_point()
    ]
    sources += function.parameters() if isinstance(function, torch.nn.Module) else ()
    results = tree_leaves(function(*arguments))
    outputs = [each for each in results if each.requires_grad]
    torch.manual_seed(1)
    cotangents = [torch.randn(each.shape).to(each.dtype) for each in outputs]
    return [*results, *torch.autograd.grad(outputs, sources, cotangents, materialize_grads=True)]


def compare(reference, examples, tolerance, kernel):
    torch.testing.assert_close(
        with_gradients(kernel, examples), with_gradients(reference, examples), **tolerance
    )


def check(reference, examples, kernel):
    kernels.reference(reference, *examples).check(kernel, backward=True)


def outcome(test, kernel):
    try:
        test(kernel)
    except (judge.NoVerdict, judge.JudgeError) as error:
        return "no verdict", str(error)
    except (AssertionError, RuntimeError) as error:
        return "fails", str(error)
    return "passes", ""


def main(*names):
    torch.set_num_threads(1)
    problems = runpy.run_path(str(Path(__file__).parent / "blind/torch/problems.py"))["PROBLEMS"]
    counts, slowest = Counter(), 0
    for name in names or problems:
        problem = problems[name]
        torch.manual_seed(0)
        given = problem["reference"], problem["examples"]()
        tests = {label: partial(compare, *given, each) for label, each in TOLERANCES.items()}
        tests["judge"] = partial(check, *given)
        for at, kernel in enumerate([problem["right"], *problem["wrong"]]):
            side = "wrong" if at else "right"
            for label, test in tests.items():
                start = time.perf_counter()
                found, message = outcome(test, kernel)
                slowest = max(slowest, time.perf_counter() - start)
                counts[label, side, found] += 1
                if label == "judge" and found != ("fails" if at else "passes"):
                    print(f"{name}, {side} {at or ''}: {found}. {message}", flush=True)
    for (label, side, found), count in sorted(counts.items()):
        print(f"{label}: {count} {side}, {found}")
    print(f"The slowest check, with its gradients, took {slowest:.1f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
