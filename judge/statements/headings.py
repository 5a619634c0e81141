"""What a line of a statement announces, in English or Chinese."""

import re
import unicodedata
from typing import Literal, NamedTuple

Kind = Literal["input", "output", "samples", "columns", "other"]

_BUTTON = (
    r"copy(?: ?(?:code|input|output|to clipboard))?|copied!?|click to copy"
    r"|(?:点击|一键|已)?复制(?:代码|成功)?|複製"
    r"|自测|运行|下载|run|download|📋"
)
_DEBRIS = re.compile(rf"(?i)(?:[\s\[\]()【】*|]*(?:{_BUTTON}|plain ?text|text|plain))+[\s\[\]()【】*]*")
_WORDS = re.compile(
    rf"{_BUTTON}|testing|(?P<sample>(?:sample|example|test ?case|case|test)s?"
    r"|样例|樣例|示例|范例|範例|例子|举例|用例|例|测试)"
    r"|(?P<output>outputs?|stdout|输出|輸出|出力)|(?P<input>inputs?|stdin|输入|輸入|入力)"
    r"|(?P<number>\d+|[一二三四五六七八九十]|one|two|three|four)"
    r"|(?P<of>for|of|to|对应)|the|no|data|standard|expected|correct|custom|and"
    r"|数据|标准|期望|预期|第|组|个|的|与|和"
    r"|(?P<unknown>[^\W_])"
)
_NUMBERING = re.compile(r"^\W*(?:\d+(?:\.\d+)+\.?|(?:\d+|[一二三四五六七八九十]+)[.、)])\s*(?=\D)")
_OTHER = re.compile(
    r"\W*(?:(?:sample|example|output|样例|示例|输出|输入输出样例)s?\s*#?\d*\s*)?"
    r"(?:explanations?|notes?|hints?|tips?|remarks?|constraints?|limits?|scoring|subtasks?|source|author|tags?"
    r"|clarification|analysis|follow.up|submit|language"
    r"|comments?|(?:in|out)put (?:format|specification|description)"
    r"|(?:time|memory) limit|代码长度限制|时间限制|内存限制|解释|解析|说明|提示|备注|注意|注"
    r"|数据范围|数据规模|约束|限制|来源|标签|提交|评分|分析|解釋|說明"
    r"|输[入出](?:格式|描述|说明))"
    r"(?:(?:[\s/与及和]|for|of|sample|example|提示|约定|说明|条件)|\d)*(?:\W*$|\W*:|[】\]*]|[km]b$|ms$)"
)
_PROSE = re.compile(
    r"(?:[A-Za-z']{2,}\W+(?:\S+\s+){0,3}?){4}[A-Za-z]|[A-Za-z]{2,} [A-Za-z]{2,}.*[.!]$"
    r"|[一-鿿].*[,。;]|[一-鿿]{8}"
)


class Heading(NamedTuple):
    kind: Kind
    number: str = ""
    names_a_sample: bool = False
    rest: str = ""  # what follows its colon


def is_debris(text: str) -> bool:
    """A button's label, or the name of a block's language."""
    return bool(_DEBRIS.fullmatch(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip()


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(_folded(text)[:300]))


def heading_of(text: str) -> Heading | None:
    if re.match(r"[\s\d.+-]*$", text):
        return None
    title, *after = re.split("[:\uff1a]", text[:200], maxsplit=1)
    rest = re.sub(r"^[*_]{2}", "", text[len(title) + 1 :]).strip() if after else ""
    words: dict[str | None, list[str]] = {}
    for match in _WORDS.finditer(_NUMBERING.sub("", _folded(title))):
        words.setdefault(match.lastgroup, []).append(match[0])
    if "unknown" in words or not words.keys() & {"sample", "input", "output"}:
        is_other = _OTHER.match(_NUMBERING.sub("", _folded(text[:200]))) or re.match(
            r" {0,3}#{1,6} +\w\w", text
        )
        return Heading("other") if is_other else None
    number, rest = words.get("number", [""])[0], "" if is_debris(rest) else rest
    if "output" in words and "input" in words and "of" not in words:
        is_columns = len(words.get("sample", ())) != 1 and re.search(r"(?i)(input|输入|\d)\s+\w", title)
        return Heading("columns" if is_columns else "samples" if "sample" in words else "other")
    if "output" in words or "input" in words:
        return Heading("output" if "output" in words else "input", number, "sample" in words, rest)
    # An answer's own lines often begin with "Case 1:".
    is_data = after and re.match("(?i)case|test", text) and (rest or text.lower().startswith("case"))
    return None if is_data else Heading("samples", number)
