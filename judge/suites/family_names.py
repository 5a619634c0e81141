"""The families whose names mean something to the judge."""

SAMPLE, RANDOM, ADDED = "sample", "random", "added"
KILLERS = "mutant-killers"
# A case whose name begins so is not put into the clean form.
SPELLED = "spelled"
