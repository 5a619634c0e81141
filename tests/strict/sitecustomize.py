"""Python loads this at its start, in each process that the tests begin."""

import warnings

for category in (DeprecationWarning, PendingDeprecationWarning, FutureWarning):
    warnings.filterwarnings("error", category=category, module=r"judge\b|_judge_workspace_|__main__")
