from judge import Parser, Problem


def layout(read):
    n, d, q = read.size("n", 1, 60), read.size("d", 1, 5), read.size("q", 1, 20)
    read.integer("depth", 0, 6)
    read.line_end()
    for row in range(n + q):
        for _ in range(d):
            read.real("x", -100, 100, decimals=3)
        if row < n:
            read.word("label", ["ant", "bee", "cat", "dog"])
        read.line_end()


problem = Problem(program="decision-tree/cart.py", input=Parser(layout), spellings=["negative-zero"])
