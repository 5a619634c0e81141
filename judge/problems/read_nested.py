"""Parsing inputs that are JSON or Python literals. Numbers keep their text, and so their exact value."""

import ast
import json
from typing import Any

from judge.errors import InputError
from judge.numerics.decimals import Decimals
from judge.problems.case import Case, CellError, admit, shorten, size_of
from judge.problems.fields import InputField, Word, dimensions, names_in
from judge.problems.formats import Json, Nested
from judge.problems.problem import Problem
from judge.problems.tokens import look_alike, read_cells
from judge.text import plural

# Python's parser needs some 500 bytes of memory for each byte of a literal.
MAX_LITERAL_BYTES = 1 << 20
# And its JSON parser some 30.
MAX_JSON_BYTES = 16 << 20


def read_nested(problem: Problem, layout: Nested, text: str) -> Case:
    # Pasted text often has no-break spaces, which neither syntax allows.
    text = text.replace("\xa0", " ")
    try:
        documents = _json(text, layout.layout == "lines") if isinstance(layout, Json) else _literals(text)
    except (RecursionError, MemoryError):
        raise InputError("the lists are nested too deeply") from None
    values = _by_name(layout, documents)
    case: Case = {}
    for field in problem.fields:
        if field.name in values:
            admit(problem, field, _flatten(problem, field, values[field.name], case), case)
        else:
            admit(problem, field, Decimals([str(_implied(problem, field.name, values))], ()), case)
    return case


def _object(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if str(key) in found:
            raise InputError(f"the key {shorten(str(key))!r} is there twice")
        found[str(key)] = value
    return found


def _json(text: str, many: bool) -> list[Any]:
    if len(text) > MAX_JSON_BYTES:
        raise InputError(f"a JSON input is limited to {MAX_JSON_BYTES >> 20} MB")
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_object)
    try:
        if not many:
            return [decoder.decode(text)]
        documents, position = [], 0
        while rest := text[position:].lstrip():
            document, position = decoder.raw_decode(text, len(text) - len(rest))
            documents.append(document)
            if len(documents) > 1000:
                raise InputError("the input holds far more values than the problem has fields")
        return documents
    except json.JSONDecodeError as error:
        cause = look_alike(text[error.pos : error.pos + 1]) or error.msg
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON: {cause}") from None


def _literals(text: str) -> list[Any]:
    if len(text) > MAX_LITERAL_BYTES:
        raise InputError(f"a Python literal is limited to {MAX_LITERAL_BYTES >> 20} MB")
    lines = [line.strip().encode(errors="replace") for line in text.splitlines()]

    def convert(node: ast.AST) -> Any:
        match node:
            case ast.Expr():
                return convert(node.value)
            case ast.List() | ast.Tuple():
                return [convert(each) for each in node.elts]
            case ast.Dict() if None not in node.keys:
                return _object(
                    [(convert(k), convert(v)) for k, v in zip(node.keys, node.values, strict=True) if k]
                )
            case ast.Constant(value=str(word)):
                return word
        line, start, end = (getattr(node, name) for name in ("lineno", "col_offset", "end_col_offset"))
        return lines[line - 1][start:end].decode(errors="replace")

    try:
        return [convert(each) for each in ast.parse(b"\n".join(lines).decode()).body]
    except (SyntaxError, ValueError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise InputError(f"line {line}: not a Python literal: {cause}") from None


def _by_name(layout: Nested, documents: list[Any]) -> dict[str, Any]:
    names = [field.name for field in layout.written]
    whole = documents if layout.layout == "lines" or len(documents) != 1 else documents[0]
    if layout.layout != "object":
        if not isinstance(whole, list) or len(whole) != len(names):
            raise InputError(
                f"expected {plural(len(names), 'value')} ({', '.join(names)}), found {_describe(whole)}"
            )
        return dict(zip(names, whole, strict=True))
    if not isinstance(whole, dict):
        raise InputError(f"expected one object with the keys {', '.join(names)}, found {_describe(whole)}")
    for name in (*names, *whole):
        if name not in whole or name not in names:
            state = "is missing" if name in names else "is not one of the problem's"
            raise InputError(f"the key {shorten(name)!r} {state}: expected {', '.join(names)}")
    return whole


def _describe(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return "an object" if isinstance(value, dict) else repr(shorten(str(value)))


def _implied(problem: Problem, name: str, values: dict[str, Any]) -> int:
    for field in problem.fields:
        if name in dimensions(field.shape):
            value = values[field.name]
            for _ in range(dimensions(field.shape).index(name)):
                value = value[0] if isinstance(value, list) and value else value
            if not isinstance(value, list):
                raise InputError(f"{field.name}: expected a list of {name} values, found {_describe(value)}")
            return len(value)
    raise InputError(f"the implied size {name} is no axis of any field")


def _flatten(problem: Problem, field: InputField, value: Any, case: Case) -> Decimals:
    level: list[Any] = [value]
    shape: tuple[int, ...] = ()

    def refuse(index: int, wanted: str) -> InputError:
        return CellError(field.name, shape, index, f"expected {wanted}, found {_describe(level[index])}")

    for size in dimensions(field.shape):
        length = size_of(problem, size, case)
        for index, each in enumerate(level):
            if not isinstance(each, list) or len(each) != length:
                raise refuse(
                    index, f"a list of {length}" + "".join(f" ({name})" for name in names_in(size)[:1])
                )
        level, shape = [cell for each in level for cell in each], (*shape, length)
    for index, each in enumerate(level):
        if not isinstance(each, str) or " " in each:
            raise refuse(index, "a word" if isinstance(field, Word) else "a number")
    return read_cells(field, level, shape)
