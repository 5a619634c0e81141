"""How many of each operator's mutants the hard inputs expose: python benchmarks/kernel_mutants.py [NAME...]

A mutant counts if an input of either of two seeds exposes it in bfloat16.
"""

import sys

import numpy as np

from judge import AuthorError, kernels
from judge.kernels.causes import early_stores, mutants_of
from judge.kernels.hard_inputs import HardInputs
from judge.kernels.narrowing import Policy, narrowed
from judge.kernels.signature import Extent
from judge.kernels.verdict import verdict_on
from judge.numerics.passes import simulate
from judge.numerics.precisions import BFLOAT16, FLOAT32

SEEDS = 2


def results(formula, named, policy, mutant):
    """Of a kernel that has this mistake, and computes in float64."""
    graphs = list(narrowed(formula.roots(named, mutant), policy))
    is_cast = mutant is not None and mutant.flaw.id == "narrow-intermediate"
    return [policy.result.store(each) for each in simulate(graphs[-1 if is_cast else 0])]


def exposed(name):
    """The mutants that any seed exposes, that the default one does, and that its normal inputs do."""
    operator, policy = getattr(kernels, name), Policy(BFLOAT16, FLOAT32, BFLOAT16)
    formula, by_any, by_default, by_normal = operator._formula, set(), set(), set()
    for seed in range(SEEDS):
        inputs = HardInputs(formula.signature, BFLOAT16, operator._sizes, {}, (), seed)
        for number, plan in enumerate(inputs.plans):
            extent = Extent(formula.signature, inputs.draw(number))
            is_normal = not seed and set(plan.families.values()) == {"normal"}
            named = formula.trace(extent, tuple(map(range, extent.independent)))
            right, found = results(formula, named, policy, None), by_normal if is_normal else by_any
            mutants = mutants_of(formula, named) + early_stores(formula, named)
            for mutant in (each for each in mutants if each not in found):
                try:
                    got = results(formula, named, policy, mutant)
                except AuthorError:  # the change does not fit these shapes
                    continue
                is_changed = not all(map(np.array_equal, got, right))
                if is_changed and verdict_on(formula, extent, got, policy).wrong:
                    found.add(mutant)
            by_any |= by_normal
        by_default = by_default or set(by_any)
    missed = [each.key if isinstance(each.key, str) else each.flaw.id for each in by_any - by_default]
    counts = f"{len(by_any)} mutants, {len(by_default)} by default, {len(by_normal)} by normal inputs"
    return "\n  missed: ".join([f"{name}: {counts}", *sorted(missed)])


if __name__ == "__main__":
    np.seterr(all="ignore")
    ready = [name for name, each in vars(kernels).items() if isinstance(each, kernels.Operator)]
    for name in sys.argv[1:] or ready:
        print(exposed(name), flush=True)
