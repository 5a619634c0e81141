"""The features of the kernel that confinement is made of, and what is left open without them."""

import sys
from dataclasses import dataclass

NEWEST_KNOWN_LANDLOCK_ABI = 9
LANDLOCK_ABI_WITH_SIGNALS = 6


@dataclass(frozen=True)
class Kernel:
    """Give a runner a lesser one to get the behaviour of an older or another system."""

    linux: bool = sys.platform == "linux"
    namespaces: bool = True
    landlock_abi: int = NEWEST_KNOWN_LANDLOCK_ABI
    seccomp: bool = True

    def unconfined(self) -> "Kernel":
        return Kernel(self.linux, namespaces=False, landlock_abi=0, seccomp=False)

    def limited_to(self, other: "Kernel") -> "Kernel":
        if not (self.linux and other.linux):
            return Kernel(linux=False).unconfined()
        return Kernel(
            linux=True,
            namespaces=self.namespaces and other.namespaces,
            landlock_abi=min(self.landlock_abi, other.landlock_abi),
            seccomp=self.seccomp and other.seccomp,
        )

    def gaps(self) -> str | None:
        gaps = []
        if self.namespaces and not self.seccomp:
            gaps += ["use the kernel's keyring", "leave System V objects for their next case"]
        if not self.namespaces:
            if not self.landlock_abi:
                gaps.append("read and write your files (the answers too)")
            elif not self.seccomp:
                gaps.append("change the modes and times of your files")
            if not self.seccomp:
                gaps.append("reach the network")
            if self.landlock_abi < LANDLOCK_ABI_WITH_SIGNALS:
                gaps.append("signal your other processes")
            if self.landlock_abi:
                gaps.append("use the shared /dev/shm if they import multiprocessing")
        if not gaps:
            return None
        listed = f"{', '.join(gaps[:-1])} and {gaps[-1]}" if gaps[1:] else gaps[0]
        return f"On this system, solutions can {listed}."
