"""The ways in which the judge can fail. A solution's failure is a verdict, never an error."""


class JudgeError(Exception):
    """Base of the errors below. The message is written for the user."""

    exit_status = 3


class UsageError(JudgeError):
    """A wrong call or bad input."""

    exit_status = 2


class InputError(UsageError):
    """An input that does not fit the problem's declaration."""


class AuthorError(UsageError):
    """A mistake in a reference or a generator."""


class NoVerdict(AssertionError):
    """Nothing was wrong with a kernel, but too little could be judged for a pass."""


class JudgeFault(JudgeError):
    """A fault of the judge, of its machine or of its stored data."""
