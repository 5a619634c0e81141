"""A Markdown statement as LaTeX that pdflatex, lualatex and plasTeX all take, with no extra package."""

import re
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_SPECIALS = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # Braces keep these from becoming ligatures or optional arguments.
    "-": "{-}",
    "`": r"\textasciigrave{}",
    "[": "{[}",
    "]": "{]}",
    "–": "--",
    "—": "---",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
}
# In math mode, and in a code block.
_SYMBOLS = {
    "≤": (r"\le", "<="), "≥": (r"\ge", ">="), "≠": (r"\ne", "!="), "≈": (r"\approx", "~"),
    "±": (r"\pm", "+/-"), "×": (r"\times", "x"), "÷": (r"\div", "/"), "·": (r"\cdot", "*"),
    "−": ("-", "-"), "…": (r"\ldots", "..."), "→": (r"\to", "->"), "←": (r"\leftarrow", "<-"),
    "∞": (r"\infty", "inf"), "∈": (r"\in", "in"), "√": (r"\surd", "sqrt"), "∑": (r"\sum", "sum"),
    "∏": (r"\prod", "product"), "⊙": (r"\odot", "*"), "∘": (r"\circ", "o"), "°": (r"^\circ", " degrees"),
    "⌊": (r"\lfloor", "floor("), "⌋": (r"\rfloor", ")"), "⌈": (r"\lceil", "ceil("), "⌉": (r"\rceil", ")"),
    "‖": (r"\|", "||"), "′": ("'", "'"), "½": (r"\frac{1}{2}", "1/2"), "µ": (r"\mu", "mu"),
    "⋅": (r"\cdot", "*"),
}  # fmt: skip
_PLAIN_PUNCTUATION = str.maketrans("–—“”‘’\xa0", "--\"\"'' ")
_WRAPPERS = {
    "em": r"\emph{%s}",
    "strong": r"\textbf{%s}",
    "paragraph": "%s\n\n",
    "blockquote": "\\begin{quote}\n%s\\end{quote}\n\n",
    "bullet_list": "\\begin{itemize}\n%s\\end{itemize}\n\n",
    "ordered_list": "\\begin{enumerate}\n%s\\end{enumerate}\n\n",
    "list_item": "\\item %s",
    "thead": "%s\\hline\n",
}
_FIXED = {"softbreak": "\n", "hardbreak": "\\newline\n", "hr": "\\medskip\n\n"}


def _symbol(char: str) -> tuple[str, str] | None:
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(char, "")):
        name = greek[2].lower().replace("lamda", "lambda")
        if greek[1] == "SMALL" and "α" <= char <= "ω" and name != "omicron":
            return f"\\{name}", name
        if char in "ΓΔΘΛΞΠΣΥΦΨΩ":
            return f"\\{name.title()}", name.title()
    plain = unicodedata.normalize("NFKC", char).replace("−", "-")
    script = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(char).partition(" ")[0])
    if script and plain.isascii():
        return f"{{}}{script}{{{plain}}}", script + plain
    return _SYMBOLS.get(char)


class Converter:
    def __init__(self) -> None:
        self.unprintable: dict[str, None] = {}  # characters that were written as their code points

    def statement(self, markdown: str, title: str) -> str:
        """The title and the samples are left out of the body: the tools print both themselves."""
        tree = SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown))
        blocks = tree.children[1:] if tree.children and tree.children[0].type == "heading" else tree.children
        kept: list[SyntaxTreeNode] = []
        for node in reversed(blocks):
            is_sample = node.type == "fence" and node.info.strip() in ("input", "output")
            is_empty = node.type == "heading" and (not kept or "h1" <= kept[-1].tag <= node.tag <= "h6")
            if not is_sample and not is_empty:
                kept.append(node)
        body = "".join(map(self._convert, reversed(kept)))
        return f"\\problemname{{{self._text(title)}}}\n\n{body}".rstrip() + "\n"

    def _convert(self, node: SyntaxTreeNode) -> str:
        if node.type == "text":
            return self._text(node.content)
        if node.type == "code_inline":
            return f"\\texttt{{{self._text(node.content)}}}"
        if node.type in ("fence", "code_block"):
            return f"\\begin{{verbatim}}\n{self._verbatim(node.content)}\n\\end{{verbatim}}\n\n"
        parts = [self._convert(child) for child in node.children]
        inner = "".join(parts)
        if node.type == "heading":
            return f"\\{'section' if node.tag <= 'h2' else 'subsection'}*{{{inner}}}\n\n"
        if node.type == "link":
            address = self._text(str(node.attrs["href"]))
            return inner if inner == address else f"{inner} (\\texttt{{{address}}})"
        if node.type == "tr":
            return "{}" + " & ".join(parts) + " \\\\\n"
        if node.type == "table":
            columns = "l" * len(node.children[0].children[0].children)
            return f"\\begin{{tabular}}{{{columns}}}\n{inner}\\end{{tabular}}\n\n"
        return _FIXED.get(node.type) or _WRAPPERS.get(node.type, "%s") % inner

    def _text(self, text: str) -> str:
        def spell(char: str) -> str:
            symbol = _symbol(char)
            return _SPECIALS.get(char) or (f"\\({symbol[0]}\\)" if symbol else self._printable(char))

        spelled = "".join(map(spell, unicodedata.normalize("NFC", text).replace("\xa0", " ")))
        return re.sub(r"(?<!\{-\})\{-\}(?!\{-\})", "-", spelled)

    def _verbatim(self, text: str) -> str:
        plain = text.rstrip("\n").expandtabs(4).translate(_PLAIN_PUNCTUATION)
        spelled = "".join(symbol[1] if (symbol := _symbol(char)) else self._printable(char) for char in plain)
        return spelled.replace("\\end{verbatim}", "\\end {verbatim}")

    def _printable(self, char: str) -> str:
        if " " <= char <= "~" or char == "\n" or "À" <= char <= "ÿ":
            return char
        if char == "\t":
            return " "
        self.unprintable[char] = None
        return f"(U+{ord(char):04X})"
