"""From the mutants that reproduce an output to the one thing that can be said of it."""

from collections.abc import Sequence

from judge.grading.results import Diagnosis
from judge.mutants.mutant import FIXES, LOGIC, Mutant

# A wrong last digit is what any small error gives, so it is a weak witness. One far off is this many.
FAR_OFF = 3
_ENOUGH_CASES = 3


def witnesses_needed(mutant: Mutant) -> int:
    return 1 if mutant.mistakes else 2 if mutant.id in LOGIC else FAR_OFF


def diagnoses_of(mutant: Mutant) -> list[Diagnosis]:
    place = f"{mutant.file}, line {mutant.line}"
    if mutant.mistakes:
        summary = f"The formula with this known mistake ({place}) fails in the same way."
        return [Diagnosis(each.id, summary, each.advice) for each in mutant.mistakes]
    summary = f"The reference fails in the same way with {mutant.description} ({place})."
    return [Diagnosis(mutant.id, summary, FIXES[mutant.id])]


def simplest(standing: Sequence[Mutant], failing_cases: int) -> list[Mutant]:
    """Those whose IDs must agree. A change of logic goes first, as it has no constant for chance to fit."""
    if logic := [each for each in standing if each.id in LOGIC]:
        # Changes that agree on several cases, or on one line, are one mistake in other words.
        is_one = failing_cases >= _ENOUGH_CASES or len({each.line for each in logic}) == 1
        return logic[:1] if is_one else logic
    # Snapping to 0 is dropping a small value.
    return [each for each in standing if each.id != "snapped-value"] or list(standing)
