"""Golden tests for numerical programs. `__init__.pyi` lists the whole public API: see docs/api.md."""

# Every pytest run imports this file on its way to the plug-in, so each name loads on first use.
_homes: dict[str, str] = {}


def __getattr__(name: str) -> object:
    from importlib import import_module

    from judge.imports import imports_in

    if not _homes:
        with open(f"{__file__}i", encoding="utf-8") as stub:
            listed = list(imports_in(stub.read()))
        names = (import_module(home).__all__ if each == "*" else [each] for home, each, _ in listed)
        _homes.update({each: at.module for at, group in zip(listed, names, strict=True) for each in group})
    if name == "__all__":
        return sorted(_homes)
    if name not in _homes:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    is_module = _homes[name] == __name__
    found = import_module(f"judge.{name}") if is_module else getattr(import_module(_homes[name]), name)
    return globals().setdefault(name, found)


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})
