"""What the judge asks of one traced run, and what it hears back. Both travel as JSON."""

from dataclasses import dataclass, field

# Follows the program's own output, and comes before the report.
SEPARATOR = b"\n\0judge report\0"
# Where the run forks. Each branch follows one of these, and ends in its own report. The run's own is last.
BRANCH = b"\n\0judge branch\0"
SIDES = (-1, 1)

# A close choice, and one of its outcomes: an order of -1, 0 or 1, or the integer that a number rounds to.
Turn = tuple[int, int]


@dataclass(frozen=True)
class Request:
    main: str
    precision: str = "float64"
    ties: str = "either"
    equal_sums_tie: bool = False
    abs_tol: float = 0
    rel_tol: float = 0
    divides_like_numpy: bool = False  # a single number over 0 is infinite, and raises nothing
    whole: bool = False  # carry the bound of the whole computation
    side: int = 0  # print each number at the low end of its range, as it truly is, or at the high end
    turns: tuple[Turn, ...] = ()
    chance: float = 0  # of turning each other close choice
    seed: int = 0
    lean: int = 0  # make every close comparison true and round up, or with -1 the opposite
    most_drawn: int = 0  # later choices go the true way, so that a loop on a close test ends


@dataclass
class Report:
    refusal: str = ""  # why the program cannot be followed
    has_crashed: bool = False
    divided_by_zero: bool = False
    needs_whole: bool = False
    turns: list[Turn] = field(default_factory=list)  # that the run met, and that differ from the truth
    choice_place: str = ""  # of the first close choice
    ends: int = 0  # a hash of the printed ranges that hold more than one text; 0 if there is none
    spellings: dict[str, tuple[str, int]] = field(default_factory=dict)  # of printed texts, with their digits
    # Of printed texts, without their signs: the values that pass however they are written.
    spans: dict[str, tuple[float, float]] = field(default_factory=dict)
    has_free_spacing: bool = False
    advisory: str = ""
    lost: str = ""  # why the bounds say nothing from some line on, though no program crashes there
    grew_at: str = ""
    error_share: float = 0  # the largest radius of a printed number, over its size; infinite at a lost rank
    rules_out_minus_zero: bool = False  # unless its text shows one
    work: int = 0  # about the microseconds that it took, counted in operations
    seconds: float = 0  # from the program's first line to its last
