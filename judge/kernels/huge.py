"""A case of over 2^31 cells, where a 32-bit offset overflows. It is a small case, repeated."""

from judge.errors import UsageError
from judge.kernels.hard_inputs import HUGE, HardInputs, Recipe
from judge.kernels.signature import Extent
from judge.kernels.trials import Bench, Trial, judged

LEAST_CELLS = 1 << 31
# No power of two is a multiple of it, so an offset that wraps around lands on other values.
_PERIOD = 67


def huge_trial(bench: Bench, inputs: HardInputs) -> Trial:
    parameters = bench.formula.signature.parameters
    repeated = [each.name for each in parameters if each.is_batched or each.starred]
    if not repeated:
        raise UsageError(f"include=[{HUGE!r}] needs an operator with batch axes or a starred size")
    has_batch = any(each.is_batched for each in parameters) and not inputs.has_rows
    sizes = inputs.snapped([64] if has_batch else [_PERIOD, *[1024] * len(inputs.allowed)])
    values = inputs.draw(
        Recipe(sizes, dict.fromkeys(inputs.recipes[0].families, "normal"), (), (_PERIOD,) * has_batch), 0
    )
    extent, arguments = Extent(bench.formula.signature, values), bench.arguments(values)
    times = LEAST_CELLS // values[repeated[0]].size + 2
    arguments |= {name: bench.library.tiled(arguments[name], times) for name in repeated}
    try:
        returned = bench.call(arguments)
    except Exception as error:
        return Trial(extent, fault=f"It raised {type(error).__name__}: {error}", error=error)
    period, has_several = len(values[repeated[0]]), len(bench.formula.results) > 1
    for copy in (times - 1, times - 2, 0):
        rows = slice(copy * period, (copy + 1) * period)
        part = [each[rows] for each in returned] if has_several else returned[rows]
        if (trial := judged(bench.formula, extent, part, bench.policy, bench.library)).failure:
            break
    return trial
