"""What the judge asks of one traced run, and what it hears back. Both travel as JSON."""

from dataclasses import dataclass, field

# Follows the program's own output, and comes before the report.
SEPARATOR = b"\n\0judge report\0"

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
    whole: bool = False  # carry the bound of the whole computation
    side: int = 0  # print each number at the low end of its range, as it truly is, or at the high end
    turns: tuple[Turn, ...] = ()
    chance: float = 0  # of turning each other close choice
    seed: int = 0


@dataclass
class Report:
    refusal: str = ""  # why the program cannot be followed
    needs_whole: bool = False
    turns: list[Turn] = field(default_factory=list)  # that the run met, and that differ from the truth
    choice_place: str = ""  # of the first close choice
    ends: int = 0  # a hash of the printed ranges that hold more than one text; 0 if there is none
    spellings: dict[str, tuple[str, int]] = field(default_factory=dict)  # of printed texts, with their digits
    has_free_spacing: bool = False
    advisory: str = ""
    grew_at: str = ""
    undecided: bool = False  # a true value took too long, so a float stands in for it
    rules_out_minus_zero: bool = False  # unless its text shows one
    work: int = 0  # about the microseconds that it took, counted in operations
    seconds: float = 0  # from the program's first line to its last
