"""A bench that writes, builds and runs small programs, and the kernels to run them on."""

import os
import subprocess
import textwrap
import time
from pathlib import Path

import pytest

from judge.execution import Kernel, Limits, MissingToolchain, Runner, build, load_languages
from judge.execution.probe import usable_kernel

KERNELS = {
    "namespaces": Kernel(landlock_abi=0),
    "landlock": Kernel(namespaces=False),
    "landlock-1": Kernel(namespaces=False, landlock_abi=1),
    "portable": Kernel(linux=False),
}


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    def build(self, text, name="solution.py", **options):
        try:
            return build(self.write(name, text), languages=load_languages(self.folder), **options)
        except MissingToolchain as error:
            pytest.skip(str(error))

    def run(self, program, stdin="", limits=None, **options):
        with Runner(**options) as runner:
            built = self.build(program) if isinstance(program, str) else program
            return runner.run(built, os.fsencode(stdin), limits or Limits())

    def output(self, program, stdin="", **options):
        outcome = self.run(program, stdin, **options)
        assert outcome.status == "OK", outcome
        return outcome.stdout.decode().strip()

    def kernel(self, name):
        return kernel_named(name)

    def processes_with(self, marker):
        listing = subprocess.run(["ps", "axww", "-ocommand="], capture_output=True, check=True).stdout
        return [line for line in listing.splitlines() if marker.encode() in line]

    def eventually(self, condition):
        deadline = time.monotonic() + 20
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.02)
        return condition()


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def marker():
    """An argument for `sleep` that identifies the process, and ends it within a minute."""
    return f"50.{int.from_bytes(os.urandom(5)):013d}"


def kernel_named(name):
    usable = usable_kernel()
    if (name == "namespaces" and not usable.namespaces) or ("landlock" in name and not usable.landlock_abi):
        pytest.skip(f"this system has no {name}")
    if name != "portable" and not usable.seccomp:
        pytest.skip("this system has no seccomp")
    return KERNELS[name].limited_to(usable)


@pytest.fixture(params=["namespaces", "landlock", "portable"])
def kernel(request):
    """Each way of following a program's processes."""
    return kernel_named(request.param)


@pytest.fixture(params=["namespaces", "landlock", "landlock-1"])
def confining_kernel(request):
    return kernel_named(request.param)


@pytest.fixture
def needs_confinement():
    if not (usable_kernel().namespaces or usable_kernel().landlock_abi):
        pytest.skip("this system cannot confine files")
