"""What a Python file imports, read without running it."""

import ast
from collections.abc import Iterator


def imported_names(tree: ast.AST, package: str) -> Iterator[str]:
    """Every dotted name that may be a module: `from a import b` gives `a` and `a.b`. The file is in `package`."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package.rsplit(".", node.level - 1)[0] if node.level else None
            module = [part for part in (start, node.module) if part]
            yield ".".join(module)
            yield from (".".join([*module, alias.name]) for alias in node.names if alias.name != "*")
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            yield from imported_names(ast.Module(node.orelse, []), package)
        elif not isinstance(node, ast.expr):
            yield from imported_names(node, package)
