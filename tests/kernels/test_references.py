"""A function in PyTorch or numpy, or a module, as the reference."""

import numpy as np
import pytest

import judge
from judge import kernels

torch = pytest.importorskip("torch")
functional = torch.nn.functional
pytestmark = pytest.mark.slow


def normal(*shape, dtype=torch.float32):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape))).to(dtype)


def failure(check, *arguments, **options):
    with pytest.raises(AssertionError) as caught:
        check(*arguments, **options)
    assert not isinstance(caught.value, judge.NoVerdict)
    return str(caught.value)


def swiglu(gate, up):
    return functional.silu(gate) * up


def with_gradient(function, slope):
    """A function of one tensor, whose gradient is written by hand."""

    class ByHand(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return function(x)

        @staticmethod
        def backward(context, cotangent):
            return cotangent * slope(*context.saved_tensors)

    return ByHand.apply


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_kernel_may_round_as_the_reference_does_or_hold_more_digits(dtype):
    operator = kernels.reference(swiglu, normal(4, 16, dtype=dtype), normal(4, 16, dtype=dtype) + 1)
    operator.check(swiglu, backward=True)
    operator.check(lambda gate, up: swiglu(gate.double(), up.double()).to(dtype), backward=True)
    assert "but must be" in failure(operator.check, lambda gate, up: functional.gelu(gate) * up)


def test_a_failure_names_the_line_at_which_a_mutant_explains_it():
    def normalised(x):
        energy = x.square().mean(-1, keepdim=True)
        return x / torch.sqrt(energy + 1e-3)

    message = failure(
        kernels.reference(normalised, normal(4, 16)).check, lambda x: x / (x.square().mean(-1, True) + 1e-3)
    )
    assert f"no sqrt (test_references.py, line {normalised.__code__.co_firstlineno + 2})" in message


def test_any_subgradient_passes_at_a_kink_but_no_other_slope():
    relu = kernels.reference(torch.relu, normal(4, 16))
    relu.check(with_gradient(torch.relu, lambda x: x >= 0), backward=True)
    steep = with_gradient(torch.relu, lambda x: (x > 0) + 2.0 * (x == 0))
    relu.check(steep)
    assert "grad " in failure(relu.check, steep, backward=True)


def test_a_smooth_function_has_no_kink_whatever_steps_pytorch_takes():
    operator = kernels.reference(functional.logsigmoid, normal(4, 16))
    operator.check(with_gradient(functional.logsigmoid, lambda x: torch.sigmoid(-x)), backward=True)
    flat = with_gradient(functional.logsigmoid, lambda x: torch.sigmoid(-x) * (x != 0))
    assert "grad " in failure(operator.check, flat, backward=True)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (lambda x: x * (x == x.abs().amax(-1, True)), lambda x: x * (x == x.amax(-1, True))),
        (lambda x: x.sum(-1, dtype=torch.int64), lambda x: x.sum(-1).long()),
    ],
)
def test_a_step_that_only_resembles_a_usual_one_keeps_its_own_meaning(right, wrong):
    operator = kernels.reference(right, 3 * normal(8, 6))
    operator.check(right, sizes="given")
    assert failure(operator.check, wrong, sizes="given")


def test_a_reference_whose_own_run_belies_its_steps_gives_no_verdict():
    def belied(x):
        doubled = x.exp()
        doubled.numpy()[:] *= 2  # out of sight
        return doubled

    with pytest.raises(judge.NoVerdict):
        kernels.reference(belied, normal(4, 6)).check(belied)


def test_new_arrays_in_numpy_keep_their_types():
    def marked(x):
        marks = np.zeros(shape=x.shape, dtype=bool)
        marks[:, 0] = True
        return np.where(~marks, np.array(x, copy=True), np.ones_like(x))

    kernels.reference(marked, normal(4, 6).numpy()).check(marked)


def test_a_modules_parameters_have_gradients_too():
    torch.manual_seed(0)
    module = torch.nn.Sequential(torch.nn.Conv1d(2, 3, 3), torch.nn.Tanh())
    operator, (weight, bias) = kernels.reference(module, normal(4, 2, 9)), module.parameters()
    operator.check(lambda x: functional.conv1d(x, weight, bias).tanh(), backward=True)
    without = failure(
        operator.check, lambda x: functional.conv1d(x, weight, bias.detach()).tanh(), backward=True
    )
    assert "grad 0.bias" in without


def test_results_may_be_nested_of_mixed_types_and_written_in_place():
    def step(x, total, share=1):
        total.add_(x * share)
        return {"best": x.argmax(-1), "parts": (x.sum(-1), x.bfloat16())}

    operator = kernels.reference(step, normal(4, 6), normal(4, 6) + 1)
    operator.check(step)
    assert "total afterwards" in failure(operator.check, lambda x, total: step(x, total, 0.99))


def test_a_kernel_for_one_shape_gets_only_that():
    def fixed(x):
        return x.reshape(4, 16).softmax(-1)

    operator = kernels.reference(lambda x: x.softmax(-1), normal(4, 16))
    operator.check(fixed, sizes="given")
    assert failure(operator.check, fixed)


def test_a_value_close_to_a_step_of_fp8_may_go_either_way():
    def quantised(x, scale=lambda x, peak: x / (peak / 448)):
        return (
            scale(x, x.abs().amax(-1, keepdim=True).clamp(min=1e-4)).clamp(-448, 448).to(torch.float8_e4m3fn)
        )

    operator = kernels.reference(quantised, normal(4, 32))
    operator.check(lambda x: quantised(x, lambda x, peak: x * (448 / peak)))
    assert failure(operator.check, lambda x: quantised(x, lambda x, peak: x * (440 / peak)))


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: functional.dropout(x, 0.5), "is random"),
        (lambda x: torch.linalg.eigvalsh(x), "is not covered"),
    ],
)
def test_what_is_not_covered_gets_one_line_with_its_place(function, words):
    with pytest.raises(judge.AuthorError, match=rf"test_references.py, line \d+: .*aten.*{words}"):
        kernels.reference(function, normal(4, 4))


def test_a_large_result_is_judged_by_assert_sound():
    gate, up = normal(256, 4096), normal(256, 4096) + 1
    operator, got = kernels.reference(swiglu, gate[:2], up[:2]), swiglu(gate, up)
    operator.assert_sound(got, gate, up)
    got[200, 7] *= 1.001
    assert "y[200, 7]" in failure(operator.assert_sound, got, gate, up)


def test_a_function_in_numpy_serves_too():
    operator = kernels.reference(lambda x: np.var(x, axis=-1), normal(4, 16).numpy())
    operator.check(lambda x: np.square(x - x.mean(-1, keepdims=True)).mean(-1))
    assert failure(operator.check, lambda x: np.square(x).mean(-1) - np.square(x.mean(-1)))


def test_a_compiled_kernel_is_compiled_for_every_shape():
    def backend(graph, examples):
        return lambda x: [graph(x)[0] * (1 if x.shape[-1] < 500 else 1.01)]

    kernel = torch.compile(lambda x: functional.silu(x), backend=backend, dynamic=False)
    assert "but must be" in failure(
        kernels.silu.check,
        kernel,
        dtype=torch.float32,
        sizes={"n": [*range(2, 14), 512], "rows": 2},
        exclude=["ranks", "strides"],
    )
