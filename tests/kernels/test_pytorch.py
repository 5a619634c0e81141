"""PyTorch's own operators pass a default check in every type."""

import re
import runpy
from pathlib import Path

import pytest

from judge import UsageError, kernels
from kernels.plain import failure

pytestmark = pytest.mark.slow

torch = pytest.importorskip("torch")

ROOT = Path(__file__).parents[2]
DEVICES = runpy.run_path(str(ROOT / "benchmarks" / "kernel_devices.py"))
PYTORCH, COMPOSED = DEVICES["PYTORCH"], DEVICES["COMPOSED"]
SMALL = {"rows": 3, "n": 8}


@pytest.mark.parametrize("dtype", [torch.float64, torch.float32, torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("name", PYTORCH | COMPOSED)
def test_its_own_operators_pass(name, dtype):
    getattr(kernels, name).check((PYTORCH | COMPOSED)[name], dtype=dtype)


@pytest.mark.parametrize("name", PYTORCH)
def test_a_result_that_is_a_thousandth_too_large_fails(name):
    check = getattr(kernels, name).check
    assert "ulps too" in failure(check, lambda *a: PYTORCH[name](*a) * 1.001, dtype=torch.float32)


def test_tensors_are_batched_and_strided_on_request():
    def kernel(a, b):
        assert (a.shape, a.dtype, a.is_contiguous()) == ((2, 3, 5), torch.bfloat16, False)
        return a @ b

    sizes = {"m": 3, "k": 5, "n": 4}
    kernels.matmul.check(kernel, dtype=torch.bfloat16, device="cpu", batch=[2], strided=True, sizes=sizes)


def test_your_own_tensors_may_carry_gradients():
    x = torch.linspace(-3, 3, 24).reshape(4, 6).bfloat16().requires_grad_().T
    kernels.softmax.assert_sound(x.softmax(-1), x)
    assert failure(kernels.softmax.assert_sound, x.softmax(0), x)


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        (lambda x: x.float().softmax(-1), "has the type float32, not bfloat16"),
        (lambda x: x.float().softmax(-1).numpy(), "not a PyTorch tensor"),
        (lambda x: x.to("meta"), "on meta, not on cpu"),
        (lambda x: x.copy_(x.softmax(-1)), "It changed its argument x."),
        (torch.empty_like, "but must be"),
    ],
)
def test_a_result_of_the_wrong_kind_fails(kernel, words):
    assert words in failure(kernels.softmax.check, kernel, dtype=torch.bfloat16, sizes=SMALL)


def test_an_unknown_device_is_explained():
    with pytest.raises(UsageError, match="cannot use the device 'abacus'"):
        kernels.softmax.check(torch.clone, dtype=torch.float32, device="abacus")


def test_the_manuals_examples_do_as_it_says():
    manual, scope = (ROOT / "docs" / "kernels.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"(?s)```python\n(.*?)```", manual):
        exec(example, scope)
    assert f"```text\n{failure(scope['test_rmsnorm'])}\n```" in manual
