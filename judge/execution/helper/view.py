"""Turn the paths that a program may use into rules about real, existing paths."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wire import View

DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")


def rules_of(view: View) -> dict[str, str]:
    """Map each path at which access changes to "readable", "writable" or "hidden", parents first."""
    wanted = {}
    for access in ("readable", "writable", "hidden"):
        for path in view[access]:
            if os.path.exists(path):
                wanted[os.path.realpath(path)] = access
    rules: dict[str, str] = {}
    for path in sorted(wanted):
        if wanted[path] != access_to(path, rules):
            rules[path] = wanted[path]
    return rules


def access_to(path: str, rules: dict[str, str]) -> str:
    while path not in rules and path != "/":
        path = os.path.dirname(path)
    return rules.get(path, "hidden")


def links_on_the_way(path: str) -> dict[str, str]:
    """Return the symbolic links, with their targets, that are followed to reach an existing path."""
    links = {}
    reached = "/"
    for part in path.split("/"):
        step = os.path.normpath(os.path.join(reached, part))
        if os.path.islink(step):
            links[step] = os.readlink(step)
            links.update(links_on_the_way(os.path.join(reached, links[step])))
            step = os.path.realpath(step)
        reached = step
    return links
