"""The time to start one case, under each way of confining it, warm and cold."""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from judge.execution import Kernel, Limits, Runner, build, load_languages

BUBBLEWRAP = (
    "--unshare-all --ro-bind /usr /usr --symlink usr/lib /lib --symlink usr/lib64 /lib64"
    " --proc /proc --dev /dev --tmpfs /tmp"
)
RUNNERS = {
    "namespaces": {},
    "Landlock": {"kernel": Kernel(namespaces=False)},
    "--no-sandbox": {"confine": False},
    "portable": {"kernel": Kernel(linux=False)},
}


def report(name, action, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    print(f"{name:40} {statistics.median(times) * 1000:7.1f} ms")


def spawn(*argv):
    assert os.waitpid(os.posix_spawn(argv[0], argv, {}), 0)[1] == 0


def measure(name, program, repeats, **options):
    def first_case():
        with Runner(**options) as fresh:
            assert fresh.run(program, b"", Limits()).status == "OK"

    report(f"{name}, first case", first_case, 5)
    with Runner(**options) as runner:
        report(f"{name}, later cases", lambda: runner.run(program, b"", Limits()), repeats)


def main(folder):
    (folder / "empty.c").write_text("int main(void) { return 0; }")
    (folder / "small.py").write_text("import numpy\nprint(numpy.ones(9).sum())")
    empty, small = (
        build(folder / name, languages=load_languages(folder)) for name in ("empty.c", "small.py")
    )
    binary = empty.argv[0]
    report("C, bare spawn", lambda: spawn(binary), 300)
    if bwrap := shutil.which("bwrap"):
        report(
            "C, bubblewrap", lambda: spawn(bwrap, *BUBBLEWRAP.split(), "--ro-bind", binary, "/a", "/a"), 100
        )
    for name, options in RUNNERS.items():
        measure(f"C, {name}", empty, 30 if name == "portable" else 300, **options)
    measure("numpy, warm", small, 100)
    measure("numpy, cold", small, 11, cold=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
