"""PyTorch's own OpInfo samples, as references and as kernels.

    python benchmarks/opinfo.py [--samples N] [--compile] [NAME...]

For each operation, in float32 and bfloat16, forward and backward, eager PyTorch must pass. In float32, a
result that is 2% off must fail. It needs expecttest, as PyTorch's testing package does.
"""

import argparse
import warnings
from collections import Counter, defaultdict
from itertools import islice

import torch
from torch.testing._internal.common_methods_invocations import op_db

from judge import AuthorError, UsageError
from judge.kernels.calls import Examples
from judge.kernels.narrowing import Policy
from judge.kernels.references import recorded, storage_of
from judge.kernels.signature import Extent
from judge.kernels.trials import judged
from judge.numerics.precisions import FLOAT32

MOST_CELLS = 20_000


def outcome(function, sample, backward, compiled=False):
    examples = Examples(function, [sample.input, *sample.args], sample.kwargs)
    formula = recorded(function, examples, backward=backward)
    extent, storage = Extent(formula.signature, formula.given), storage_of(formula)
    policy = Policy(storage, FLOAT32, tuple(formula.result_types(storage)))
    kernel = torch.compile(function) if compiled else function
    results = formula.flat_results(kernel, formula.arguments(formula.given))
    trial = judged(formula, extent, formula.in_order(results), policy)
    if trial.failure:
        return "fails"
    if trial.verdict.trusts_own_run:
        return "is outside its range"
    if trial.verdict.is_blunt:
        return "no verdict"
    last = formula.results[-1]
    if storage is FLOAT32 and results[last].is_floating_point() and trial.verdict.sharp[last]:
        results[last] = results[last].detach() * 1.02
        is_finite = results[last].isfinite().all()
        if is_finite and not judged(formula, extent, formula.in_order(results), policy).failure:
            return "passes 2% off"
    return "passes"


def outcomes(info, options):
    for dtype in (torch.float32, torch.bfloat16):
        if dtype not in info.supported_dtypes("cpu"):
            continue
        torch.manual_seed(0)
        samples = [each for each in islice(info.sample_inputs("cpu", dtype), 60) if is_usable(each)]
        for sample in samples[:: max(len(samples) // options.samples, 1)][: options.samples]:
            for backward in (False, True)[: 1 + (dtype in info.supported_backward_dtypes("cpu"))]:
                try:
                    yield outcome(info.op, sample, backward, options.compile), dtype, backward
                except AuthorError as error:
                    yield "is not covered", str(error).partition(": ")[2][:90], backward
                except UsageError:  # it has no tensor, or no gradient
                    continue
                except Exception as error:
                    yield "breaks the judge", repr(error)[:200], backward


def is_usable(sample):
    given = [each for each in (sample.input, *sample.args) if isinstance(each, torch.Tensor)]
    return all(0 < each.numel() < MOST_CELLS and each.layout == torch.strided for each in given)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--samples", type=int, default=6)
    parser.add_argument(
        "--compile", action="store_true", help="judge torch.compile in place of eager PyTorch"
    )
    options, counts, operations = parser.parse_args(), Counter(), Counter()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    for info in (
        each for each in op_db if each.name in options.names or not (options.names or "empty" in each.name)
    ):
        found = defaultdict(list)
        for kind, *detail in outcomes(info, options):
            found[kind].append(tuple(detail))
        counts.update({kind: len(each) for kind, each in found.items()})
        refused = found.get("is not covered", [])
        is_forward = any(not backward for _, backward in refused)
        if found:
            operations[
                "not covered"
                if len(found) == 1 and refused
                else "in part"
                if is_forward
                else "forward only"
                if refused
                else "covered"
            ] += 1
        for kind in found.keys() - {"passes"}:
            print(
                f"{info.name} {info.variant_test_name}: {kind} {len(found[kind])}: {found[kind][0]}",
                flush=True,
            )
    print(f"operations: {dict(operations)}\nsamples: {dict(counts)}")
    return bool(counts["fails"] or counts["breaks the judge"] or counts["passes 2% off"])


if __name__ == "__main__":
    raise SystemExit(main())
