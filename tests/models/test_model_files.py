"""judge run KERNEL.py --reference MODEL.py"""

import json

import pytest

pytest.importorskip("torch")
pytestmark = pytest.mark.slow

CLASS = """import time
import torch
from torch import nn
from torch.nn import functional as F

class {name}(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = {layer}

    def forward(self, x):
        return {result}
"""


def write(folder, layer, inputs, reference, **results):
    ending = f"def get_inputs():\n    return [{inputs}]\n\ndef get_init_inputs():\n    return []\n"
    (folder / "model.py").write_text(CLASS.format(name="Model", layer=layer, result=reference) + ending)
    (folder / "kernels").mkdir()
    for name, result in results.items():
        (folder / f"kernels/{name}.py").write_text(CLASS.format(name="ModelNew", layer=layer, result=result))


def verdicts(judge, folder, *flags):
    done = judge("run", "kernels", "--reference", "model.py", "--json", "out.json", *flags, status=None)
    solutions = json.loads((folder / "out.json").read_text())["solutions"]
    return {each["path"].removeprefix("kernels/")[:-3]: each["verdict"] for each in solutions}, done.stdout


def test_each_candidate_of_a_folder_gets_its_own_verdict(judge, tmp_path):
    (tmp_path / "secret").write_text("1")
    write(
        tmp_path, "nn.Linear(32, 16)", "torch.rand(8, 32)", "self.layer(x).softmax(1)",
        right="print('noise') or self.layer(x).log_softmax(1).exp()",
        unstable="(e := self.layer(x).exp()) / e.sum(1, keepdim=True)",
        other_type="self.layer(x).softmax(1).double()",
        broken="x[",
        crashes="x @ x",
        sleeps="time.sleep(40)",
        reads=f"self.layer(x).softmax(1) * float(open({str(tmp_path / 'secret')!r}).read())",
    )  # fmt: skip
    found, printed = verdicts(judge, tmp_path, "--time-limit", 4, "-j", 2)
    assert found == {
        "right": "AC", "unstable": "WA", "other_type": "WA", "broken": "CE", "crashes": "RE", "sleeps": "TLE",
        "reads": "RE",
    }  # fmt: skip
    assert "has the type float64, not float32" in printed


def test_a_large_convolution_is_judged_at_its_ends_and_a_place_is_that_of_the_full_result(judge, tmp_path):
    write(
        tmp_path, "nn.Conv2d(4, 4, 3, 2, 1)", "torch.rand(4, 4, 512, 515)", "self.layer(x)",
        right="self.layer(x.flip(0)).flip(0)", edge="F.pad(self.layer(x)[..., :-1], (0, 1))",
    )  # fmt: skip
    found, printed = verdicts(judge, tmp_path)
    assert found == {"right": "AC", "edge": "WA"}
    assert "y[0, 0, 0, 257] is 0," in printed
    assert "of its 1,056,768 cells" in printed


def test_no_kernel_fails_on_a_sample_that_the_model_itself_fails(judge, tmp_path):
    result = "x * (1 + (torch.arange(len(x)) > 20000))[:, None]"
    write(tmp_path, None, "torch.randn(30000, 64)", result, right=result)
    assert verdicts(judge, tmp_path)[0]["right"] in ("AC", "NV")


@pytest.mark.parametrize(
    ("inputs", "result", "words"),
    [
        ("torch.rand(4, 4)", "F.dropout(x)", "model.py, line 12: aten.bernoulli_ is random"),
        ("torch.rand(4, 4)", "x.nope", "model.py, line 12: AttributeError"),
        ("torch.rand(4096, 4096)", "x.mean()", "cannot be judged in parts"),
    ],
)
def test_a_model_that_cannot_be_judged_gives_no_pass(judge, tmp_path, inputs, result, words):
    write(tmp_path, None, inputs, result, same=result)
    assert words in judge("run", "kernels/same.py", "--reference", "model.py", status=2).stderr
