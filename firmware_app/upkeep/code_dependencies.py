"""The code that a function can run, so that set-up rebuilds a product only when that changes."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

_EVERYTHING = "*"
_NAMED_FUNCTION = re.compile(r"([\w.]+):(\w+)")  # as for `pkgutil.resolve_name`
# These say where a product goes and how a failure reads, and nothing of what is in it.
_NO_BEARING = ("settings.paths", "settings.files", "messages.errors")

Name = tuple[str, str]  # a module, and something at its top level


class Code:
    """A package's source, followed from definition to definition without importing any."""

    def __init__(self, package: Path) -> None:
        self._package = package
        self._modules: dict[str, _Module | None] = {}

    def reached_from(self, function: str) -> list[str]:
        """Each definition's source, without its comments and layout."""
        module_name, _, name = function.partition(":")
        waiting: list[Name] = [(module_name, name)]
        seen: set[Name] = set()
        sources: set[str] = set()
        while waiting:
            module_name, name = wanted = waiting.pop()
            if wanted in seen or not (module := self._module(module_name)):
                continue
            seen.add(wanted)
            waiting.append((f"{module_name}.{name}", _EVERYTHING))  # it may be a module
            waiting += module.imported_as(name)
            for statement in module.defining(name):
                sources.add(f"{module_name}: {ast.unparse(statement)}")
                waiting += module.used_by(statement)
        return sorted(sources)

    def _module(self, name: str) -> "_Module | None":
        if name not in self._modules:
            top, _, rest = name.partition(".")
            stem = self._package.joinpath(*rest.split("."))
            file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
            ours = top == self._package.name and rest not in _NO_BEARING and file.exists()
            self._modules[name] = _Module(name, file) if ours else None
        return self._modules[name]


class _Module:
    def __init__(self, name: str, file: Path) -> None:
        self._name = name
        self._statements = _WithoutDocstrings().visit(ast.parse(file.read_bytes())).body

    def imported_as(self, name: str) -> list[Name]:
        return [origin for alias, origin in self._imports if name in (alias, _EVERYTHING)]

    def defining(self, name: str) -> Iterator[ast.stmt]:
        """A statement that defines nothing is run for its effect, so it bears on every name."""
        for statement in self._statements:
            if isinstance(statement, ast.ImportFrom | ast.Import):
                continue
            defined = _defined_by(statement)
            if name == _EVERYTHING or name in defined or not defined:
                yield statement

    def used_by(self, statement: ast.stmt) -> Iterator[Name]:
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                yield self._name, node.id
            elif isinstance(node, ast.Constant) and (
                named := _NAMED_FUNCTION.fullmatch(str(node.value))
            ):
                yield f"{self._name.rpartition('.')[0]}.{named[1]}", named[2]

    @cached_property
    def _imports(self) -> list[tuple[str, Name]]:
        """Those inside functions too."""
        return [
            (alias.asname or alias.name, (node.module, alias.name))
            for statement in self._statements
            for node in ast.walk(statement)
            if isinstance(node, ast.ImportFrom) and node.module
            for alias in node.names
        ]


def _defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    return {node.id for node in names if is_assignment and isinstance(node.ctx, ast.Store)}


class _WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node
