"""manifest.json: where each stored case came from, and its checksums. docs/cases.md has the format."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from judge.errors import JudgeFault, UsageError
from judge.files import label, read_text

FORMAT = 1
FILE_NAME = "manifest.json"


@dataclass(frozen=True)
class Entry:
    name: str
    family: str
    seed: int | None  # None for a case that a user added
    index: int  # its place among its family's inputs, from 0
    input: str  # checksums of the text, so a checkout that rewrites line ends changes none
    answer: str
    reference: str  # of the reference that gave the answer
    advisory: dict[str, str]  # the reason, for each precision at which it is advisory
    generator: str = ""  # its version; the first release recorded none
    # The number of excused cells and the reason, for each precision at which there are some.
    excused: dict[str, Any] = field(default_factory=dict)
    guess: str = ""  # if a draft of a generator made it, the checksum of that draft without its mark


@dataclass
class Manifest:
    families: dict[str, str] = field(default_factory=dict)  # what each provokes
    cases: list[Entry] = field(default_factory=list)

    def to_json(self) -> str:
        """The commonest version stands once, so that a new one alone changes a single line."""
        versions = Counter(entry.generator for entry in self.cases)
        usual = max(versions, key=versions.__getitem__, default="")
        entries = [asdict(entry) for entry in self.cases]
        for entry in entries:
            if entry["generator"] == usual:
                del entry["generator"]
            for optional in ("excused", "guess"):
                if not entry[optional]:
                    del entry[optional]
        cases = ",\n".join(f"    {json.dumps(entry)}" for entry in entries)
        families = json.dumps(self.families, indent=2, sort_keys=True).replace("\n", "\n  ")
        return (
            f'{{\n  "format": {FORMAT},\n  "generator": {json.dumps(usual)},\n'
            f'  "families": {families},\n  "cases": [\n{cases}\n  ]\n}}\n'
        )


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / FILE_NAME
    if not path.is_file():
        return None
    try:
        return parse_manifest(read_text(path))
    except (ValueError, UsageError) as error:
        raise JudgeFault(f"{label(path)} is damaged: {error}. Restore it from version control.") from None


def parse_manifest(text: str) -> Manifest:
    """Raise ValueError for anything but a whole manifest."""
    try:
        plain = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(plain, dict) or type(plain.get("format")) is not int:
        raise ValueError("it has no format version")
    if plain["format"] != FORMAT:
        raise ValueError(f"it has format {plain['format']}, and this judge reads {FORMAT}; a newer one may")
    if not _is_texts(plain.get("families")) or not isinstance(plain.get("cases"), list):
        raise ValueError("it needs families and cases")
    cases = [
        _entry(each, number, plain.get("generator", "")) for number, each in enumerate(plain["cases"], 1)
    ]
    if len({entry.name for entry in cases}) < len(cases):
        raise ValueError("two cases have one name")
    return Manifest(plain["families"], cases)


def _is_texts(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())


def _entry(plain: Any, number: int, generator: Any) -> Entry:
    try:
        plain = {"generator": generator, "excused": {}, "guess": ""} | plain
        entry = Entry(**{name: plain[name] for name in Entry.__dataclass_fields__})
    except (KeyError, TypeError):
        raise ValueError(f"case {number} lacks a field") from None
    texts = (
        entry.name,
        entry.family,
        entry.input,
        entry.answer,
        entry.reference,
        entry.generator,
        entry.guess,
    )
    if not (
        all(isinstance(each, str) and each.isprintable() for each in texts)
        and isinstance(entry.seed, int | None)
        and isinstance(entry.index, int)
        and 0 <= entry.index < 10**6
        and _is_texts(entry.advisory)
        and isinstance(entry.excused, dict)
        and all(
            isinstance(each, list) and [*map(type, each)] == [int, str] for each in entry.excused.values()
        )
        and 0 < len(entry.name) < 200
        and "/" not in entry.name
    ):
        raise ValueError(f"case {number} has a field of the wrong kind")
    return entry
