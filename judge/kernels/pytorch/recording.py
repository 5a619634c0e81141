"""The formula of a PyTorch function or module, with its gradients if they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from judge.errors import UsageError
from judge.kernels.calls import Examples
from judge.kernels.libraries import real_type_of
from judge.kernels.narrowing import before_storing
from judge.kernels.pytorch.kinks import in_backward
from judge.kernels.pytorch.shadow import Shadow
from judge.kernels.recorded import Recorded
from judge.kernels.signature import Block, Extent, Values, as_index
from judge.numerics.array import Array
from judge.problems.author_errors import first_line
from judge.problems.trace import Named


class TorchRecorded(Recorded):
    def __init__(self, function: Callable[..., Any], examples: Examples, *, backward: bool = False) -> None:
        self.backward = backward
        self._parameters = _parameters_of(function)
        self._constants = _without_gradients(function, examples) if backward else []
        super().__init__(function, examples)
        if backward and not any(name.startswith("grad ") for name in self.results):
            raise UsageError("backward=True needs a result that depends on a real argument or parameter")

    def arguments(self, values: Values) -> list[Any]:
        examples = self.examples.arrays.items()
        return [
            torch.from_numpy(np.array(values[name], order="C")).to(each.dtype).to(each.device)
            for name, each in examples
        ]

    def _run(self, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        with _buffers_kept(function), torch.set_grad_enabled(self.backward):
            return self.examples.call(function, arguments)

    def flat_results(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
    ) -> dict[str, Any]:
        __tracebackhide__ = True
        if not self.backward:
            return super().flat_results(function, arguments)
        named = zip(self.given, arguments, strict=True)
        sources = {
            name: each.requires_grad_()
            for name, each in named
            if each.is_floating_point() and name not in self._constants
        }
        # A leaf cannot be written.
        passed = [
            each.clone() if name in self.written else each
            for name, each in zip(self.given, arguments, strict=True)
        ]
        own = _parameters_of(function)
        if own.keys() >= self._parameters.keys():
            sources |= {name: own[name] for name in self._parameters}
        elif own:  # under other names, so their order must tell
            sources |= zip(self._parameters, own.values(), strict=False)
        else:  # a function that uses the reference's own
            sources |= self._parameters
        # A module's buffers may go into its gradients, so they are put back only after those.
        with _buffers_kept(function), torch.enable_grad():
            results = self._named(self.examples.call(function, passed), passed)
            outputs = [
                (at, each)
                for at, each in enumerate(results.values())
                if getattr(each, "requires_grad", False)
            ]
            cotangents = [_cotangent(at, each) for at, each in outputs]
            with in_backward():
                gradients = (
                    torch.autograd.grad(
                        [each for _, each in outputs], list(sources.values()), cotangents, allow_unused=True
                    )
                    if outputs
                    else [None] * len(sources)
                )
        for (name, source), gradient in zip(sources.items(), gradients, strict=True):
            if gradient is not None or f"grad {name}" in self.results:
                results[f"grad {name}"] = torch.zeros_like(source) if gradient is None else gradient
        return results

    def _shadowed(self, inputs: Named, extent: Extent, block: Block) -> Named:
        parts = {
            each.name: extent.values[each.name][as_index(extent.part(each, block))]
            for each in self.signature.parameters
        }
        arguments, shadow = (
            self.arguments(parts),
            Shadow((str(self.path), first_line(getattr(self.function, "forward", self.function)) or 0)),
        )
        for tensor, cells in zip(arguments, inputs.values(), strict=True):
            if tensor.is_floating_point():
                shadow.write(tensor, cells)
        results = self.run_recorded(arguments, shadow)
        named = {}
        for name, tensor in results.items():
            node, held_as = shadow.read(tensor).node, real_type_of(tensor)
            named[name] = Array(before_storing(node, held_as) if held_as else node)
        return named

    def run_recorded(self, arguments: Sequence[Any], shadow: Shadow) -> dict[str, Any]:
        with _step_by_step(), shadow:
            return self.flat_results(self.function, arguments)


def _without_gradients(function: Callable[..., Any], examples: Examples) -> list[str]:
    """The arguments for which PyTorch has none, such as a norm's running statistics."""

    def has_gradient(wanted: str) -> bool:
        arguments = [
            each.detach().clone().requires_grad_(name == wanted).clone()
            for name, each in examples.arrays.items()
        ]
        try:
            with _buffers_kept(function), torch.enable_grad():
                examples.call(function, arguments)
        except RuntimeError:
            return False
        return True

    return [
        name for name, each in examples.arrays.items() if each.is_floating_point() and not has_gradient(name)
    ]


def _parameters_of(function: Any) -> dict[str, Any]:
    module = getattr(function, "_orig_mod", function)  # inside torch.compile
    named = module.named_parameters() if isinstance(module, torch.nn.Module) else ()
    return {name: each for name, each in named if each.requires_grad}


def _cotangent(number: int, result: torch.Tensor) -> torch.Tensor:
    """The same for the reference and the kernel, and a multiple of 1/16, which every type holds."""
    drawn = (
        np.rint(16 * np.random.default_rng([number, *result.shape]).standard_normal(tuple(result.shape))) / 16
    )
    return torch.tensor(np.where(drawn == 0, 1, drawn), dtype=result.dtype, device=result.device)


@contextmanager
def _buffers_kept(function: Any) -> Iterator[None]:
    """A module in training mode changes its running statistics, so it gets copies."""
    modules = list(function.modules()) if isinstance(function, torch.nn.Module) else []
    changing = [each for each in modules if each.training and "running_mean" in each._buffers]
    kept = [dict(each._buffers) for each in changing]
    for each in changing:
        each._buffers.update(
            {name: buffer.clone() for name, buffer in each._buffers.items() if buffer is not None}
        )
    try:
        yield
    finally:
        for each, buffers in zip(changing, kept, strict=True):
            each._buffers.update(buffers)


@contextmanager
def _step_by_step() -> Iterator[None]:
    """A fused back end is one operation, which would hide its steps."""
    before = torch.backends.mha.get_fastpath_enabled(), torch._C._get_cudnn_enabled()
    torch.backends.mha.set_fastpath_enabled(False)
    torch._C._set_cudnn_enabled(False)
    try:
        with sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        torch.backends.mha.set_fastpath_enabled(before[0])
        torch._C._set_cudnn_enabled(before[1])
