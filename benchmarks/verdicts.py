"""The claim: right solutions rejected and wrong ones accepted, by flat comparisons and by the judge."""

import argparse
import re
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from judge.authoring.suite_writer import write_suite
from judge.comparison.tolerance import Tolerance, compare_tokens
from judge.execution import MissingToolchain, Runner, build, load_languages
from judge.grading.grader import make_grader, output_of
from judge.grading.options import Options
from judge.problems.workspace import Workspace
from judge.suites.suite import load_suite

WORKSPACE = Workspace(Path(__file__).parent.parent)


def comparisons(problem, grader):
    shown = map(len, re.findall(r"\.(\d+)", grader.cases[0].answer))
    step = 10.0 ** -max([field.decimals for field in problem.printed] or shown)

    def flat(tolerance):
        def passes(ready, output):
            # Brackets and commas are no obstacle to the flat comparisons.
            answer, got = (
                " ".join(grader.expected(ready.stored).split(each)) for each in (ready.answer, output)
            )
            return compare_tokens(answer, got, tolerance).passed

        return passes

    return {
        "exact text": lambda ready, output: output.split() == ready.answer.split(),
        "absolute or relative 1e-6": flat(Tolerance(1e-6, 1e-6)),
        "1.1 in the last decimal, or relative 1e-12": flat(Tolerance(1.1 * step, 1e-12)),
        "judge": lambda ready, output: grader.compare(ready, output).passed,
    }


def wrong_verdicts(name, seed):
    """Grade a problem's solutions on its stored suite, or on a seed's. Advisory cases never count."""
    problem, counts = WORKSPACE.problem(name), Counter()
    with tempfile.TemporaryDirectory() as scratch, Runner() as runner:
        if seed is not None:
            write_suite(WORKSPACE, problem, Path(scratch, name), seed=seed, count=20)
        suite = load_suite(WORKSPACE, name, None if seed is None else Path(scratch))
        grader = make_grader(problem, suite, Options())
        random = [ready.advisory is not None for ready in grader.cases if ready.stored.family == "random"]
        counts.update(random=len(random), advisory=sum(random))
        ways = {
            way: test for way, test in comparisons(problem, grader).items() if seed is None or way == "judge"
        }
        for kind in ("accepted", "wrong"):
            # A JVM for each case would take most of the time, so fresh seeds get only the Python ones.
            for path in (p for p in WORKSPACE.solutions(name, kind) if seed is None or p.suffix == ".py"):
                try:
                    program = build(path, languages=load_languages(WORKSPACE.root))
                except MissingToolchain as error:
                    print(f"skipped {path.name}: {error}")
                    continue
                passing = ways_that_pass(runner, program, grader, ways)
                counts.update(
                    [kind, *((way, kind) for way in ways if (way in passing) != (kind == "accepted"))]
                )
                if ("judge" in passing) != (kind == "accepted"):
                    print(f"wrong verdict: {name}/{kind}/{path.name}, seed {seed}", flush=True)
    return counts, list(ways)


def ways_that_pass(runner, program, grader, ways):
    for ready in (each for each in grader.cases if not each.advisory):
        outcome = runner.run(program, ready.stdin, grader.limits)
        output = output_of(outcome)
        if outcome.status != "OK" or output != ready.answer:
            ways = {way: test for way, test in ways.items() if outcome.status == "OK" and test(ready, output)}
        if not ways:
            break
    return ways


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", default=WORKSPACE.names())
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    seeds, faults = range(options.first_seed, options.first_seed + options.seeds), 0
    print(
        "| problem | suite | comparison | right, but rejected | wrong, but accepted |\n|---|---|---|---|---|"
    )
    with ProcessPoolExecutor() as pool:
        work = {name: pool.map(partial(wrong_verdicts, name), [None, *seeds]) for name in options.problems}
        for name, results in work.items():
            (stored, ways), *others = results
            fresh = sum((counts for counts, _ in others), Counter())
            about = (
                f"{len(seeds)} fresh seeds; {fresh['advisory']} of {fresh['random']} random cases advisory"
            )
            for suite, counts, way in [*(("stored", stored, way) for way in ways), (about, fresh, "judge")]:
                cells = " | ".join(f"{counts[way, kind]} of {counts[kind]}" for kind in ("accepted", "wrong"))
                print(f"| {name} | {suite} | {way} | {cells} |", flush=True)
            faults += sum((stored + fresh)["judge", kind] for kind in ("accepted", "wrong"))
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
