"""Writing a new problem's files: a small example to edit, or an author's own program."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from string import Template
from textwrap import indent

from judge.authoring.draft_bounds import cited
from judge.authoring.drafting import drafted_generator
from judge.comparison.compare import compare
from judge.comparison.tolerance import Tolerance
from judge.drawing.generator_source import generator_of
from judge.errors import AuthorError, UsageError
from judge.execution import load_languages, require_toolchain
from judge.execution.snapshot import read_sources
from judge.files import label, read_text, require_text
from judge.problems.dependencies import data_beside
from judge.problems.input_reader import read_case
from judge.problems.input_writer import write_case
from judge.problems.problem import Problem
from judge.problems.statement import Sample
from judge.problems.workspace import NAME, Workspace, ad_hoc_problem, is_example, precision_of, program_source
from judge.references.solving import solve
from judge.statements.limits import Sentence
from judge.statements.pasted import PastedStatement

_TEMPLATES = Path(__file__).with_name("templates")
_SHOWN = 600
_PLACES = {
    "reference.py.txt": "references/{}.py",
    "statement.md.txt": "references/{}.md",
    "generator.py.txt": "generators/{}.py",
    "accepted.py.txt": "solutions/{}/accepted/plain.py",
    "wrong.py.txt": "solutions/{}/wrong/integer_division.py",
}


Files = dict[str, bytes]  # by their places in the workspace


def files_from_templates(name: str) -> Files:
    return {
        place.format(name): Template(read_text(_TEMPLATES / each)).substitute(name=name).encode()
        for each, place in _PLACES.items()
    }


def files_for_program(
    workspace: Workspace,
    name: str,
    program: Path,
    generator: Path | None,
    samples: Sequence[Sample],
    statement: PastedStatement | None,
    tolerance: Tolerance,
) -> tuple[Files, str]:
    """The programs are copied with the files that they import, so that the workspace is whole.

    They are tried first. The text says why the reference is not traced, if it is not.
    """
    _check_free(workspace, name, [])
    languages, files, places = load_languages(workspace.root, workspace.python), Files(), []
    for path in filter(None, (program, generator)):
        read_text(path)
        require_toolchain(path, languages)
        sources = read_sources(path, languages, ())
        beside = os.path.dirname(next(iter(sources)))
        sources |= {os.path.join(beside, each): data for each, data in data_beside(path)}
        is_clash = any(files.get(f"references/{name}/{each}", data) != data for each, data in sources.items())
        folder = f"{name}/generator" if is_clash else name
        files |= {f"references/{folder}/{each}": data for each, data in sources.items()}
        places.append(f"{folder}/{next(iter(sources))}")
    options, sentences = {"abs_tol": tolerance.absolute, "rel_tol": tolerance.relative}, list[Sentence]()
    if statement:
        samples = [*(Sample(each.input, each.output) for each in statement.samples), *samples]
        if not tolerance:
            stated, sentences = statement.tolerance()
            options |= stated
    problem = ad_hoc_problem(workspace, program, generator, **options)
    untraced = _first_trial(problem, samples, statement)
    if samples and not generator:
        places.append(f"{name}/{'generator/' if f'references/{name}/gen.py' in files else ''}gen.py")
        texts = [write_case(problem, read_case(problem, each.input)) for each in samples]
        draft = drafted_generator(problem, texts, statement.bounds if statement else ())
        files[f"references/{places[1]}"] = draft.encode()
    python = workspace.python and languages["python"].python
    if python and Path(python).is_relative_to(workspace.root):
        python = str(Path(python).relative_to(workspace.root))
    source = program_source(*places, python=python, precision=precision_of(program), **options)
    source = source.replace("problem = ", "".join(map(cited, sentences)) + "problem = ", 1)
    text = statement.text if statement else f"# {name}\n\nThe answers are those of `{places[0]}`.\n"
    text += "".join(_sample_section(number, each) for number, each in enumerate(samples, 1))
    own = {f"references/{name}.py": source.encode(), f"references/{name}.md": text.encode()}
    return own | files, untraced


def _first_trial(problem: Problem, samples: Sequence[Sample], statement: PastedStatement | None) -> str:
    places = [f" ({statement.place(each.line)})" for each in statement.samples] if statement else []
    found, disagreements = [], []
    for number, sample in enumerate(samples, 1):
        place = places[number - 1] if number <= len(places) else ""
        try:
            found.append(expected := solve(problem, read_case(problem, sample.input)).expected())
        except AuthorError as error:
            raise AuthorError(f"{error}\nThat was on sample {number}{place}.") from None
        if wrong := compare(expected, sample.output or expected.answer).mismatch:
            shown = {
                "input": sample.input,
                "the sample has": sample.output or "",
                "the reference gives": expected.answer,
            }
            disagreements.append(f"the reference disagrees with sample {number}{place}, at {wrong.place}.")
            disagreements += [
                f"  {name}:\n{indent(text[:_SHOWN].rstrip(), '    ')}" for name, text in shown.items()
            ]
    if disagreements:
        advice = (
            "Nothing was written. Mend the reference, or if a published sample is wrong, mend or delete that."
        )
        raise AuthorError("\n".join([*disagreements, advice]))
    if problem.generator and not problem.has_draft:
        found.append(solve(problem, read_case(problem, generator_of(problem).plain([1])[0].text)).expected())
    return next(filter(None, [each.untraced for each in found]), "")


def sample_in(path: Path) -> Sample:
    """Its output is in the .ans or .out file beside it, if there is one."""
    outputs = (path.with_suffix(suffix) for suffix in (".ans", ".out"))
    output = next((each for each in outputs if each != path and each.is_file()), None)
    texts = []
    for file in filter(None, (path, output)):
        texts.append(text := read_text(file))
        require_text(file, text)
        if not text.strip() or "\n```" in f"\n{text}":
            raise UsageError(f"{label(file)} cannot be a sample: it is empty, or a line begins with ```")
    return Sample(texts[0], texts[1] if output else None)


def _sample_section(number: int, sample: Sample) -> str:
    blocks = (
        f"\n```{kind}\n{text.removesuffix(chr(10))}\n```\n" for kind, text in sample._asdict().items() if text
    )
    return f"\n## Sample {number}\n{''.join(blocks)}"


def scaffold(workspace: Workspace, name: str, files: Files) -> list[Path]:
    """Write all the files or none, and never over another."""
    paths = [workspace.root / place for place in files]
    _check_free(workspace, name, paths)
    with ExitStack() as undo:
        for path, data in zip(paths, files.values(), strict=True):
            try:
                _create(path, data, undo)
            except OSError as error:
                raise UsageError(f"cannot write {label(path)}: {error.strerror}") from None
        undo.pop_all()
    return paths


def _check_free(workspace: Workspace, name: str, files: list[Path]) -> None:
    if not NAME.fullmatch(name):
        raise UsageError(
            f"{name!r} cannot name a problem: use up to 64 letters, digits, - and _, "
            "and begin with a letter or a digit"
        )
    # Some file systems ignore case, and so does telling a solution's problem from its path.
    for taken in workspace.names():
        if taken.lower() == name.lower() and (taken in workspace.own_names() or not is_example(taken)):
            edit = ", or edit its files in references/" if taken in workspace.own_names() else ""
            raise UsageError(f"there is already a problem named {taken}. Choose another name{edit}.")
    # Another problem's leftover cases or solutions would become the new one's.
    for path in (*files, workspace.root / "solutions" / name, workspace.root / "cases" / name):
        if os.path.lexists(path):
            raise UsageError(f"{label(path)} already exists. Move it away, or choose another name.")


def _create(path: Path, data: bytes, undo: ExitStack) -> None:
    for folder in reversed(path.parents):
        if not os.path.lexists(folder):
            folder.mkdir()
            undo.callback(folder.rmdir)
    with path.open("xb") as file:
        undo.callback(path.unlink)
        file.write(data)
