# The whole public API. `__init__.py` reads this list, and docs/api.md describes it.
from judge import kernels as kernels, linalg as linalg
from judge.api import answer as answer, compare as compare, grade as grade, inputs as inputs, load as load
from judge.drawing.family import family as family
from judge.comparison.compare import Comparison as Comparison, Mismatch as Mismatch
from judge.errors import AuthorError as AuthorError, InputError as InputError, UsageError as UsageError
from judge.errors import JudgeError as JudgeError, JudgeFault as JudgeFault, NoVerdict as NoVerdict
from judge.grading.results import CaseResult as CaseResult, SolutionResult as SolutionResult
from judge.grading.results import Diagnosis as Diagnosis, Failure as Failure
from judge.numerics.functions import *
from judge.numerics.precisions import Precision as Precision
from judge.problems.fields import Fixed as Fixed, Float as Float, Int as Int, Real as Real, Word as Word
from judge.problems.formats import Json as Json, Line as Line, Literal as Literal, Text as Text
from judge.problems.formats import Parser as Parser
from judge.problems.problem import Mistake as Mistake, Problem as Problem
from judge.version import __version__ as __version__
