"""Kernels as syntax trees that stand alone: all that they call, one lane wide, and with no branch that an arena
never takes. So the simulator and both exports have one source."""

import ast
import inspect
import math
import types
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from soccer.jit import put, some, sqrt, where, whole

COPY = "_copy"  # copies a record that has only numbers in it; each language supplies it


@dataclass
class Function:
    tree: ast.FunctionDef
    hints: dict[str, Any]  # by parameter, and "return"


@dataclass
class Kernels:
    """Functions and constants have a leading underscore. A function comes after those that it calls."""

    known: Mapping[str, object]  # the values of fields that decide branches
    functions: dict[str, Function] = field(default_factory=dict)
    constants: dict[str, Any] = field(default_factory=dict)
    _names: dict[object, str] = field(default_factory=dict)

    @property
    def fields(self) -> set[str]:
        """The names of those in use, in whichever record."""
        nodes = (node for function in self.functions.values() for node in ast.walk(function.tree))
        return {node.attr for node in nodes if isinstance(node, ast.Attribute)}

    def add(self, function: Callable[..., Any]) -> str:
        """Returns its name here."""
        if function not in self._names:
            name = self._named(function, function.__name__)
            tree = ast.parse(inspect.getsource(function)).body[0]
            assert isinstance(tree, ast.FunctionDef)
            tree.name, tree.decorator_list, tree.returns = name, [], None
            for parameter in tree.args.args:
                parameter.annotation = None
            tree = _Resolver(self, function).visit(Folder(self.known).visit(tree))
            tree.body = tree.body or [ast.Return()]  # all of it may be for another arena
            self.functions[name] = Function(ast.fix_missing_locations(tree), function.__annotations__)
        return self._names[function]

    def constant(self, name: str, value: object) -> str:
        name = self._named((name.lstrip("_"), value), name)
        self.constants[name] = value
        return name

    def _named(self, key: object, name: str) -> str:
        name = "_" + name.lstrip("_")
        while key not in self._names and name in self._names.values():
            name += "2"
        return self._names.setdefault(key, name)


class Folder(ast.NodeTransformer):
    def __init__(self, known: Mapping[str, object]) -> None:
        self._known = known

    def _settled(self, test: ast.expr) -> bool | ast.expr:
        """The truth of a test, or what is left of it."""
        match test:
            case ast.Attribute(attr=name) if name in self._known:
                return bool(self._known[name])
            case ast.UnaryOp(op=ast.Not()) if isinstance(inner := self._settled(test.operand), bool):
                return not inner
            case ast.BoolOp(op=ast.And()):
                parts = list(map(self._settled, test.values))
                left = [part for part in parts if not isinstance(part, bool)]
                if False in parts or not left:
                    return False not in parts
                return ast.BoolOp(test.op, left) if len(left) > 1 else left[0]
        return test

    def visit_For(self, node: ast.For) -> Iterable[ast.stmt]:
        match node.iter:
            case ast.Call(args=[end]) if self._settled(end) is False:
                return []
        self.generic_visit(node)
        return [node]

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return (node.body if test else node.orelse) if isinstance(test := self._settled(node.test), bool) else node

    def visit_If(self, node: ast.If) -> Iterable[ast.stmt]:
        self.generic_visit(node)
        if isinstance(test := self._settled(node.test), bool):
            return node.body if test else node.orelse
        node.test = test
        return [node]


class _Resolver(ast.NodeTransformer):
    def __init__(self, kernels: Kernels, function: Callable[..., Any]) -> None:
        self._kernels, self._locals, self._globals = kernels, function.__code__.co_varnames, function.__globals__

    def _value(self, node: ast.expr) -> object:
        """Of a global, or of something in a module; otherwise None."""
        if isinstance(node, ast.Name) and node.id not in self._locals:
            return self._globals.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(module := self._value(node.value), types.ModuleType):
            return getattr(module, node.attr)
        return None

    def _resolved(self, node: ast.Name | ast.Attribute) -> ast.AST:
        value = self._value(node)
        value = math.sqrt if value is sqrt else value
        if value is None:
            return self.generic_visit(node)
        if isinstance(value, types.FunctionType):
            return ast.Name(self._kernels.add(value), ast.Load())
        if isinstance(value, types.BuiltinFunctionType):
            return ast.Attribute(ast.Name("math", ast.Load()), value.__name__, ast.Load())
        return ast.Name(
            self._kernels.constant(node.id if isinstance(node, ast.Name) else node.attr.upper(), value), ast.Load()
        )

    visit_Name = visit_Attribute = _resolved

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """With one lane, a mask is a plain truth."""
        function = self._value(node.func)
        if function not in (where, some, whole, put):
            return self.generic_visit(node)
        given = list(map(self.visit, node.args))
        if function in (whole, put):
            return ast.Call(ast.Name("int" if function is whole else COPY, ast.Load()), given, [])
        return ast.IfExp(*given) if function is where else given[0]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return ast.UnaryOp(ast.Not() if isinstance(node.op, ast.Invert) else node.op, self.visit(node.operand))
