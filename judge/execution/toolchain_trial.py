"""Try a toolchain on a program that does nothing, so that its faults are never taken for a solution's."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from judge.cachedir import cache_directory, mark_used
from judge.errors import JudgeFault
from judge.execution.builder import BuildFailed, Recipe
from judge.execution.command import language_for
from judge.execution.languages import BUILT_IN, Language
from judge.execution.outcome import Limits
from judge.execution.probe import usable_kernel
from judge.execution.runner import Runner
from judge.execution.toolchains import broken_toolchain, tools_of
from judge.execution.ulimits import address_limit

_BUILD_LIMITS, _RUN_LIMITS = Limits(60, 2048), Limits(5)
# A runtime that cannot start its threads may sleep for ever. The wall limit is three times this.
_SQUEEZED_LIMITS = Limits(3, 2048)


def require_toolchain(
    source: Path, languages: Mapping[str, Language], command: str | None = None, *, confine: bool = True
) -> None:
    """Raises MissingToolchain, or JudgeFault if it is there but cannot work under these conditions."""
    require_language(language_for(source, languages, command), confine=confine)


def require_language(language: Language, *, confine: bool) -> None:
    tools = tools_of(language)
    # The user's own commands may need more than a bare program, and the judge's own Python is known to work.
    is_standard = any((language.build, language.run) == (each.build, each.run) for each in BUILT_IN)
    if not is_standard or not language.trial or ("{python}" in tools and not language.python):
        return
    conditions = (_recipe(language, confine).fingerprint, address_limit(), confine and usable_kernel())
    note = cache_directory() / f"works-{sha256(ascii(conditions).encode()).hexdigest()[:16]}"
    if note.exists():
        mark_used(note)
        return
    if (fault := _fault(language, confine)) is None:
        with suppress(OSError):
            note.touch()
        return
    name = " or ".join(dict.fromkeys(tool.path for tool in tools.values()))
    if confine and not address_limit() and _fault(language, confine=False) is None:
        raise JudgeFault(
            f"{name} does not work in the sandbox. Add the files that it lacks to `readable` of "
            f"[languages.{language.name}] in judge.toml, or use --no-sandbox.\n{fault.strip()[:400]}"
        )
    raise broken_toolchain(name, fault, language.install)


def _recipe(language: Language, confine: bool) -> Recipe:
    name = f"trial{language.suffixes[0]}"
    return Recipe(
        Path(f"a trial of {language.name}"), {name: language.trial.encode()}, language, confine=confine
    )


def _fault(language: Language, confine: bool) -> str | None:
    squeezed = address_limit() and _SQUEEZED_LIMITS
    try:
        program = _recipe(language, confine).build(afresh=True, limits=squeezed or _BUILD_LIMITS)
    except BuildFailed as failure:
        return failure.message
    with Runner(confine=confine, cold=True) as runner:
        outcome = runner.run(program, b"", _RUN_LIMITS)
    if outcome.status == "OK":
        return None
    return (outcome.stderr or outcome.stdout.decode(errors="replace")).strip() or outcome.detail
