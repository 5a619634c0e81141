from judge import Problem

problem = Problem(
    program="power/brute.py",
    generator="power/gen.py",
)
