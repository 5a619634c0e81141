"""How many of each operator's mutants the hard inputs expose: python benchmarks/kernel_mutants.py [NAME...]

A mutant counts if any input of four seeds exposes it. The others change no result by enough to matter.
"""

import multiprocessing
import sys
from collections import Counter

import numpy as np

from judge import AuthorError, kernels
from judge.kernels.causes import early_stores, mutants_of
from judge.kernels.hard_inputs import HardInputs
from judge.kernels.narrowing import Policy, narrowed
from judge.kernels.signature import Extent
from judge.kernels.verdict import verdict_on
from judge.numerics.passes import simulate
from judge.numerics.precisions import BFLOAT16, FLOAT16, FLOAT32

SEEDS = 4


def results(formula, named, policy, mutant):
    """Of a kernel that has this mistake, and computes in float64."""
    graphs = list(narrowed(formula.roots(named, mutant), policy))
    is_cast = mutant is not None and mutant.flaws[0].id == "narrow-intermediate"
    return [policy.result.store(each) for each in simulate(graphs[-1 if is_cast else 0])]


def exposed(job):
    """The mutants that any seed exposes, that the default one does, and that its normal inputs do."""
    name, storage = job
    operator, policy = getattr(kernels, name), Policy(storage, FLOAT32, storage)
    formula, by_any, by_default, by_normal = operator._formula, set(), set(), set()
    for seed in range(SEEDS):
        inputs = HardInputs(formula.signature, storage, operator._sizes, {}, (), seed)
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
    missed = [each.key if isinstance(each.key, str) else each.flaws[0].id for each in by_any - by_default]
    return Counter(mutants=len(by_any), hard=len(by_default), normal=len(by_normal)), sorted(missed)


def main(names):
    jobs, total = [(name, storage) for name in names for storage in (FLOAT32, FLOAT16, BFLOAT16)], Counter()
    with multiprocessing.Pool() as pool:
        for (name, storage), (counts, missed) in zip(jobs, pool.imap(exposed, jobs), strict=True):
            print(name, storage.name, dict(counts), *missed, sep=", ", flush=True)
            total += counts
    print(dict(total))


if __name__ == "__main__":
    np.seterr(all="ignore")
    ready = [name for name, each in vars(kernels).items() if isinstance(each, kernels.Operator)]
    main(sys.argv[1:] or ready)
