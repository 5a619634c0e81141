"""From kernel files and a model file to submissions."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.execution import load_languages
from judge.files import label, read_bytes
from judge.grading.options import Options
from judge.grading.results import Ungraded
from judge.grading.solution_files import find_solutions, runnable
from judge.grading.solution_run import Submission
from judge.text import plural

_DEFINITIONS = [
    re.compile(rb"\bdef get_init_inputs\("),
    re.compile(rb"\bdef get_inputs\("),
    re.compile(rb"\bclass Model\(.*Module"),
]


def is_model_file(path: Path | None) -> bool:
    """Two of its three parts are enough, so that the lack of one gets a message."""
    if path is None or path.suffix.lower() != ".py" or not path.is_file():
        return False
    text = read_bytes(path)
    return sum(bool(each.search(text)) for each in _DEFINITIONS) > 1 and not re.search(
        rb"stdin|\binput\(\)", text
    )


def kernel_submissions(
    workspace: Path, paths: Sequence[Path], options: Options, say: Callable[[str], None]
) -> tuple[list[Submission], list[Ungraded]]:
    from judge.models.grader import KernelFile, ModelGrader

    assert options.reference
    languages = load_languages(workspace, options.python)
    found = find_solutions(paths, languages, None)
    for path in list(found.programs):
        if path.suffix.lower() != ".py" or (path not in paths and path.samefile(options.reference)):
            found.programs.remove(path)
            found.ungraded.append(Ungraded(path, "it is no kernel file", is_error=path in paths))
    found = runnable(found, languages, options, local=True)
    if not found.programs:
        raise UsageError(
            "\n".join(f"{label(each.path)} cannot be graded: {each.reason}" for each in found.ungraded)
        )
    grader = ModelGrader(options.reference, languages, options)
    judged, cells = grader.cells("sample"), grader.cells("shape")
    part = (
        f"Each is judged on {judged:,} of its {cells:,} cells" if judged < cells else "Every cell is judged"
    )
    device = "GPU" if grader.plan["device"] == "cuda" else "CPU"
    say(f"{label(grader.path)}: {plural(len(grader.cases), 'case')} on the {device}. {part}.")
    return [KernelFile(path, grader, languages) for path in found.programs], found.ungraded
