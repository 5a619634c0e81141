"""--help, with a command's options under headings."""

from typing import Any

from typer.core import TyperCommand

_GROUPS = {
    "What to grade against": "--problem --cases --case --reference --generator --from --sample",
    "How outputs are compared": "--precision --abs-tol --rel-tol --checker",
    "How solutions run": (
        "--time-limit --memory-limit --command --python --cold --no-sandbox --jobs --scheduler"
    ),
    "Reports": "--json --junit --html --save",
}
_REST = "Other options"
# So few are read at a glance.
_FEW = 7


class GroupedCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = [(each, record) for each in self.get_params(ctx) if (record := each.get_help_record(ctx))]
        is_few = len(records) <= _FEW
        sections: dict[str, list[Any]] = {name: [] for name in ("Arguments", "Options", *_GROUPS, _REST)}
        for parameter, record in records:
            named = (name for name, flags in _GROUPS.items() if set(parameter.opts) & set(flags.split()))
            is_argument = parameter.param_type_name == "argument"
            sections["Arguments" if is_argument else "Options" if is_few else next(named, _REST)].append(
                record
            )
        for name, rows in sections.items():
            if rows:
                with formatter.section(name):
                    formatter.write_dl(rows)
