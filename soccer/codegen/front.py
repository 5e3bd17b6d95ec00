"""From kernels' Python to the typed tree. As in numba, a function is typed for each set of its arguments' kinds, and a
variable takes the kind of its latest value, or the widest of several where paths meet."""

import ast
import builtins
import inspect
import itertools
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from soccer import jit
from soccer.codegen import tree
from soccer.codegen.tree import BOOL, INDEX, Function, Kind, Node, Number, TranslationError, apply, cast, constant

Kinds = dict[str, Any]  # of the variables at one point; None where paths disagree
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.USub: "neg"}
_SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>", ast.Invert: "not"}
_SIGNS |= {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_ARITIES: dict[Any, int] = {min: 2, max: 2, abs: 1, jit.sqrt: 1, math.sin: 1, math.cos: 1, math.atan2: 2}


class Translator:
    """`known` has values for fields, by record and name, and others for globals, by name. A branch that they rule out
    is not translated."""

    def __init__(self, known: Mapping[Any, float] | None = None) -> None:
        self.known, self._functions = known or {}, dict[object, Function]()

    def function(self, source: Callable[..., Any], *kinds: Kind) -> Function:
        """Without `kinds`, for its annotations, one lane wide."""
        kinds = kinds or tuple(tree.kind_of(hint) for name, hint in tree.hints(source).items() if name != "return")
        if (source, kinds) not in self._functions:
            self._functions[source, kinds] = _Body(self, source).function(kinds)
        return self._functions[source, kinds]


def _merged(paths: Sequence[Kinds]) -> Kinds:
    return {name: tree.joined(*(path[name] for path in paths if name in path)) for path in paths for name in path}


def _leaves(statements: Sequence[Node]) -> bool:
    return bool(statements) and statements[-1].op in ("return", "break", "continue")


def _clash(targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
    """Whether storing one value could change a later one."""

    def word(node: ast.AST) -> object:
        return getattr(node, "id", None) or getattr(node, "attr", type(node))

    return any(
        word(node) == word(target) or (isinstance(node, ast.Call) and not isinstance(target, ast.Name))
        for place, target in enumerate(targets)
        for node in ast.walk(ast.Tuple(list(values[place + 1 :])))
    )


class _Body:
    def __init__(self, translator: Translator, source: Callable[..., Any]) -> None:
        self._translator, self._source = translator, source
        self._kinds: Kinds = {}
        self._results: list[Any] = []
        self._loops: list[tuple[str, list[Kinds]]] = []  # each one's variable; the kinds at its head, then its exits

    def function(self, kinds: Sequence[Kind]) -> Function:
        code: Any = ast.parse(textwrap.dedent(inspect.getsource(self._source))).body[0]
        ast.increment_lineno(code, self._source.__code__.co_firstlineno - 1)
        given, comment = dict(zip((a.arg for a in code.args.args), kinds, strict=True)), ast.get_docstring(code)
        for _ in range(2):  # the first pass finds the widest of several returns
            self._kinds = dict(given)
            body = Node("block", None, tuple(self._block(code.body[bool(comment) :])))
            if sum(node.op == "return" for node in body.walk()) < 2:
                break
        parameters = [Node("variable", kind, (), name) for name, kind in given.items()]
        return Function(code.name.lstrip("_"), comment, parameters, self._results, body)

    def _block(self, statements: Sequence[ast.stmt]) -> list[Node]:
        found: list[Node] = []
        for node in statements:
            try:
                found += [] if _leaves(found) else self._statement(node)
            except TranslationError as error:
                if error.__cause__:  # it has its place already
                    raise
                raise TranslationError(f"{self._source.__code__.co_filename}:{node.lineno}: {error}") from error
        return found

    def _statement(self, node: ast.stmt) -> list[Node]:
        match node:
            case ast.Expr(ast.Call(function, arguments)) if self._locate(function) in (jit.put, jit.clear):
                keeping, values = self._kept(list(map(self._value, arguments)))
                return keeping + tree.put(*[constant(0), *values][-3:])
            case ast.Expr(ast.Call()):
                return [self._value(node.value)]
            case ast.Assign([ast.Tuple(targets)], value):
                return self._unpacking(targets, value)
            case ast.Assign(targets, value):
                values = [self._value(value)]
                keeping, values = self._kept(values) if targets[1:] and values[0].operands else ([], values)
                return keeping + [self._assignment(target, values[0]) for target in targets]
            case ast.AugAssign(target, op, value):
                return [self._assignment(target, self._value(ast.BinOp(target, op, value)))]
            case ast.Return(value):
                keeping, values = self._values(value) if value else ([], [])
                kinds = [value.kind for value in values]
                self._results = list(map(tree.joined, kinds, self._results or kinds))
                return [*keeping, Node("return", None, tuple(map(cast, values, self._results)))]
            case ast.If():
                return self._branches(node)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [_] | [_, _] as ends), body, []):
                return self._loop(name, [constant(0), *(cast(self._value(end), INDEX) for end in ends)][-2:], body)
            case ast.Break() | ast.Continue():
                return [*self._leaving(), Node(type(node).__name__.lower())]
        raise TranslationError(f"a kernel cannot have `{ast.unparse(node).splitlines()[0]}`")

    def _kept(self, values: Sequence[Node]) -> tuple[list[Node], list[Node]]:
        """Statements that work the values out, and the variables that then hold them."""
        kept = [Node("variable", value.kind, (), f"kept{place}") for place, value in enumerate(values)]
        return list(map(tree.assign, kept, values)), kept

    def _values(self, node: ast.expr) -> tuple[list[Node], list[Node]]:
        """The parts of a tuple or of a call's results, after any statement that they need."""
        if isinstance(node, ast.Tuple):
            return [], list(map(self._value, node.elts))
        if (value := self._value(node)).kind:
            return [], [value]
        parts = self._kept([Node("part", kind) for kind in value.detail.results])[1]
        return [Node("assign", None, (value, *parts))], parts

    def _unpacking(self, targets: Sequence[ast.expr], value: ast.expr) -> list[Node]:
        """As in Python, all values are worked out before any is stored."""
        keeping, values = self._values(value)
        if len(values) != len(targets):
            raise TranslationError(f"expected {len(targets)} values")
        if isinstance(value, ast.Tuple) and _clash(targets, value.elts):
            keeping, values = self._kept(values)
        stores = list(map(self._assignment, targets, values))
        if isinstance(value, ast.Call) and all(isinstance(target, ast.Name) for target in targets):
            return [Node("assign", None, (keeping[0].operands[0], *(store.operands[1] for store in stores)))]
        return keeping + stores

    def _assignment(self, target: ast.expr, value: Node) -> Node:
        if value.kind is None or any(getattr(target, "id", None) == name for name, _ in self._loops):
            raise TranslationError("a variable takes one value, and a loop's takes none")
        if isinstance(target, ast.Name):
            self._kinds[target.id] = value.kind
        return tree.assign(self._value(target), value)

    def _widening(self, kinds: Kinds, wanted: Kinds) -> list[Node]:
        moved = [name for name, kind in kinds.items() if wanted.get(name) not in (kind, None)]
        return [tree.assign(Node("variable", wanted[n], (), n), Node("variable", kinds[n], (), n)) for n in moved]

    def _branches(self, node: ast.If) -> list[Node]:
        test, before, paths = self._test(node.test), self._kinds, []
        if test.op == "constant":
            return self._block(node.body if test.detail[0] else node.orelse)
        for body in (node.body, node.orelse):
            self._kinds = dict(before)
            paths.append((block := self._block(body), {} if _leaves(block) else self._kinds))
        self._kinds = _merged([kinds for _, kinds in paths])
        blocks = (Node("block", None, (*block, *self._widening(kinds, self._kinds))) for block, kinds in paths)
        return [Node("if", None, (test, *blocks))]

    def _leaving(self) -> list[Node]:
        self._loops[-1][1].append(dict(self._kinds))
        return self._widening(self._kinds, _merged([self._loops[-1][1][0], self._kinds]))

    def _loop(self, name: str, ends: Sequence[Node], statements: Sequence[ast.stmt]) -> list[Node]:
        """The body is typed again until the kinds at its head have settled."""
        if all(end.op == "constant" for end in ends) and ends[0].detail[0] >= ends[1].detail[0]:
            return []
        before, head, wanted = self._kinds | {name: INDEX}, None, self._kinds | {name: INDEX}
        while head != wanted:
            head, self._kinds = wanted, dict(wanted)
            self._loops.append((name, [head]))
            body = Node("block", None, (*self._block(statements), *self._leaving()))
            wanted = _merged(self._loops.pop()[1])
        self._kinds = {other: kind for other, kind in wanted.items() if other != name}
        return [*self._widening(before, wanted), Node("for", None, (Node("variable", INDEX, (), name), *ends, body))]

    def _test(self, node: ast.expr) -> Node:
        """One truth for all lanes."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                test = self._test(operand)
                return constant(not test.detail[0]) if test.op == "constant" else apply("not", test)
            case ast.BoolOp(op, parts):
                tests, decisive = list(map(self._test, parts)), isinstance(op, ast.Or)
                if any(test.op == "constant" and test.detail[0] == decisive for test in tests):
                    return constant(decisive)
                first, *rest = [test for test in tests if test.op != "constant"] or tests[:1]
                return Node("or" if decisive else "and", BOOL, (first, *rest)) if rest else first
        if (value := self._value(node)).kind and value.kind.by_lane:
            raise TranslationError(f"`{ast.unparse(node)}` differs by lane; use `where` or `some`")
        return cast(value, BOOL)

    def _value(self, node: ast.expr) -> Node:
        found = self._locate(node)
        return found if isinstance(found, Node) else constant(found, getattr(node, "id", getattr(node, "attr", "")))

    def _locate(self, node: ast.expr) -> Any:
        """A `Node`, or the Python object that a constant or a global stands for."""
        known, scope = self._translator.known, self._source.__globals__
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self._source.__code__.co_varnames:
                if self._kinds.get(name) is None:
                    raise TranslationError(f"'{name}' has no value of one type here")
                return Node("variable", self._kinds[name], (), name)
            case ast.Name(name):
                return known.get(name, scope.get(name, getattr(builtins, name, None)))
            case ast.Attribute(value, name):
                if not isinstance(owner := self._locate(value), Node):
                    return getattr(owner, name, None)
                found, key = tree.field(owner, name), (owner.kind.hint, name)
                return constant(known[key]) if key in known else found
            case ast.Subscript(value, index):
                return self._item(self._locate(value), self._value(index))
            case ast.Call(function, arguments, []):
                return self._call(self._locate(function), arguments)
            case ast.IfExp(test, yes, no):
                if (truth := self._test(test)).op == "constant":
                    return self._value(yes if truth.detail[0] else no)
                return tree.where(truth, self._value(yes), self._value(no))
            case ast.UnaryOp(ast.Not()):
                return self._test(node)
            case ast.BoolOp(_, parts) if all(self._value(part).kind == BOOL for part in parts):
                return self._test(node)
            case ast.Compare(first, [_, _, *_] as ops, rest):
                pairs = zip(itertools.pairwise([first, *rest]), ops, strict=True)
                return self._test(ast.BoolOp(ast.And(), [ast.Compare(a, [op], [b]) for (a, b), op in pairs]))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _SIGNS:
                return apply(_SIGNS[type(op)], self._value(left), self._value(right))
            case ast.UnaryOp(op, operand) if type(op) in _SIGNS:
                return apply(_SIGNS[type(op)], self._value(operand))
        raise TranslationError(f"a kernel cannot have `{ast.unparse(node)}`")

    def _item(self, whole: Any, index: Node) -> Node:
        if type(whole) is tuple:
            found = constant(whole[-1])
            for place in reversed(range(len(whole) - 1)):
                found = tree.where(apply("==", index, constant(place)), constant(whole[place]), found)
            return found
        if isinstance(whole, Node) and whole.op == "call" and not whole.kind and index.op == "constant":
            return Node("part", whole.detail.results[index.detail[0]], (whole,), index.detail[0])
        return tree.item(whole if isinstance(whole, Node) else constant(whole), index)

    def _call(self, function: Any, arguments: Sequence[ast.expr]) -> Node:
        if function in (jit.record_at, jit.lanes_at):
            kind = tree.Pointer(self._locate(arguments[1]), function is jit.lanes_at)
            return Node("view", kind, (self._value(arguments[0]),))
        given = list(map(self._value, arguments))
        if _ARITIES.get(function) == len(given):
            return apply(function.__name__, *given)
        if function in (jit.whole, int):
            return cast(given[0], Number(tree.WHOLE, given[0].kind.by_lane))
        if function is jit.some:
            return Node("some", BOOL, tuple(given)) if given[0].kind.by_lane else cast(given[0], BOOL)
        if function is jit.where:
            return tree.where(*given)
        if not inspect.isfunction(function) or function is jit.lane_of or function.__code__.co_argcount != len(given):
            raise TranslationError(f"a kernel cannot call {getattr(function, '__name__', 'that')} with these arguments")
        typed = self._translator.function(function, *(value.kind for value in given))
        return Node("call", typed.results[0] if len(typed.results) == 1 else None, tuple(given), typed)
