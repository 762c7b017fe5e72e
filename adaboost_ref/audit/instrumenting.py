"""Rewrite a copy of their syntax tree so that it tells the watch what it computes.

`w = w * f(x)` becomes `w = w * __see__[0](f(x)); __see__[1](w)`. 0 and 1 number the sites.
"""

import ast
import copy
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from .adapting import call
from .outline import (
    Function,
    Loop,
    called_name,
    has,
    is_complement,
    is_logarithm,
    is_one,
    names_in,
)
from .source import Place, Source

Kind: TypeAlias = Literal["store", "step", "logarithm", "operand"]
SUMS = {"sum", "fsum", "dot", "mean", "average", "matmul", "inner", "einsum", "multiply"}
FITS = r"\.(fit|train)\("
DRAWS = r"\b(choices?|(re|random_)?sample|rand(om|int|range)?|integers|uniform|multinomial)\("
TAKE_ONE_NUMBER = {"float", "int", "math.log", "math.exp", "math.sqrt"}


class Site(NamedTuple):
    """A spot in their code that yields a value."""

    place: Place
    function: str
    kind: Kind  # an operand is a variable under a logarithm, or taken from 1
    name: str  # the variable or expression, as written
    computes: bool  # does its statement do arithmetic, or only pass a value on?
    accumulates: bool
    votes: bool  # does its statement do arithmetic that could be a vote?
    fits: bool  # does it train a learner?
    draws: bool  # does it draw at random?
    match: bool | None  # its value where two things are equal, if it is `a == b` or `a != b`


class Instrumenter(ast.NodeTransformer):
    """Adds the calls, and lists their sites."""

    def __init__(self, source: Source, sites: list[Site], loop: Loop | None) -> None:
        self.source, self.sites = source, sites
        self.loop_line = loop and loop.node.lineno
        self.owner_line = loop and loop.owner and loop.owner.lineno
        self.take_one_number = takers_of_one_number(source.tree)
        self.draws = draws_at_random(source.tree)
        self.function = ""
        self.statement: ast.stmt = ast.Pass()
        self.in_formula = False

    def rewrite(self, statement: ast.stmt) -> ast.Module:
        module = self.visit(ast.Module([statement], []))
        return ast.fix_missing_locations(module)  # type: ignore[no-any-return]

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr):
            return self.expression(node)
        outer = self.function, self.statement
        if isinstance(node, ast.FunctionDef):
            self.function = node.name
        if isinstance(node, ast.stmt):
            self.statement = node if hasattr(node, "body") else copy.deepcopy(node)
        rewritten = super().visit(node)
        self.function, self.statement = outer
        return rewritten

    def expression(self, node: ast.expr) -> ast.expr:
        kind, name, outer = self.kind_of(node), ast.unparse(node), self.in_formula
        if is_logarithm(node) or is_complement(node):
            self.in_formula = True
        if isinstance(node, ast.Call):
            self.arguments(node)
        elif kind != "operand":
            self.generic_visit(node)
        if (
            self.draws
            and isinstance(node, ast.Compare)
            and isinstance(node.ops[0], ast.NotEq | ast.Eq)
        ):
            node.left, node.comparators[0] = map(self.compared, (node.left, node.comparators[0]))
        self.in_formula = outer
        return self.seen(node, kind, name) if kind else node

    def compared(self, node: ast.expr) -> ast.expr:
        """Where rows are drawn, it matters whose labels `y` or `sample[j, -1]` holds."""
        is_cell = isinstance(node, ast.Subscript | ast.Name) and not has(node, ast.Call)
        return self.seen(node, "step", ast.unparse(node)) if is_cell else node

    def kind_of(self, node: ast.expr) -> Kind | None:
        if isinstance(node, ast.BinOp | ast.Call) and any(map(is_logarithm, ast.walk(node))):
            return "logarithm"
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            return "operand" if self.in_formula and isinstance(node.ctx, ast.Load) else None
        return "step" if isinstance(node, ast.Call | ast.Compare | ast.IfExp) else None

    def arguments(self, node: ast.Call) -> None:
        called = ast.unparse(node.func)
        if isinstance(node.func, ast.Attribute):
            node.func.value = self.visit(node.func.value)
        node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        if node.args and not isinstance(node.args[0], ast.Starred):
            if called.endswith(".append"):
                node.args[0] = self.seen(node.args[0], "store", called.removesuffix(".append"))
            elif called.endswith(".flatten") and is_one(node.args[0]):  # NumPy's old way to say F
                node.args[0] = ast.Constant("F")
            elif called in self.take_one_number:
                node.args[0] = call("__single__", node.args[0])

    def seen(self, node: ast.expr, kind: Kind, name: str) -> ast.expr:
        statement = self.statement
        simple = not hasattr(statement, "body")
        line = statement.lineno if simple else node.lineno
        accumulates = isinstance(statement, ast.AugAssign)
        whole = statement if simple else node
        computes = accumulates or has(whole, ast.BinOp) or bool(names_in(whole) & SUMS)
        counts = accumulates and isinstance(getattr(statement, "value", None), ast.Constant)
        votes = computes and not counts and not is_allocation(whole)
        place, name = self.source.place(line), re.sub(r"__row_count__\((.*?)\)", r"\1", name)
        fits, draws = (bool(re.search(pattern, name)) for pattern in (FITS, DRAWS))
        traits = computes, accumulates, votes, fits, draws, value_of_a_match(node)
        self.sites.append(Site(place, self.function, kind, name, *traits))
        number = ast.Constant(len(self.sites) - 1)
        eye = ast.Subscript(ast.Name("__see__", ast.Load()), number, ast.Load())
        return ast.copy_location(ast.Call(eye, [node], []), node)

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        reads = [read for target in targets for read in readable(target)]
        node.value = self.visit(node.value)
        if isinstance(targets[0], ast.Subscript) and not has(targets[0].value, ast.Call):
            node.value = call("__single__", node.value, copy.deepcopy(targets[0].value))
        watched = [ast.Expr(self.seen(read, "store", ast.unparse(read))) for read in reads]
        return [node, *(ast.copy_location(statement, node) for statement in watched)]

    visit_AugAssign = visit_AnnAssign = visit_Assign

    def visit_Return(self, node: ast.Return) -> ast.Return:
        if node.value:
            node.value = self.seen(self.visit(node.value), "step", f"{self.function}(…)")
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.stmt:
        self.generic_visit(node)
        if node.lineno != self.loop_line:
            return node
        enough = ast.If(call("__begin_pass__", call("__locals__")), [ast.Break()], [])
        node.body = [enough, *node.body, ast.Expr(call("__end_pass__"))]
        return ast.copy_location(ast.Try([node], [], [], [ast.Expr(call("__leave__"))]), node)

    visit_While = visit_For

    def visit_FunctionDef(self, node: Function) -> Function:
        self.generic_visit(node)
        if node.lineno == self.owner_line:
            node.decorator_list.append(ast.Name("__trainer__", ast.Load()))
        if node.lineno == self.loop_line:  # each call is a round
            enough = ast.If(call("__begin_pass__", call("__locals__")), [ast.Return()], [])
            node.body = [enough, ast.Try(node.body, [], [], [ast.Expr(call("__end_call__"))])]
        return node


@cache
def takers_of_one_number(tree: ast.Module) -> set[str]:
    bare = any(isinstance(n, ast.ImportFrom) and n.module == "math" for n in ast.walk(tree))
    return TAKE_ONE_NUMBER | {"log", "exp", "sqrt"} if bare else TAKE_ONE_NUMBER


@cache
def draws_at_random(tree: ast.Module) -> bool:
    return any(re.search(DRAWS, f"{called_name(node)}(") for node in ast.walk(tree))


def value_of_a_match(node: ast.expr) -> bool | None:
    match node:
        case ast.Compare(_, [ast.Eq() | ast.NotEq() as test]):
            return isinstance(test, ast.Eq)
    return None


def is_allocation(node: ast.AST) -> bool:
    """Is it like `[0] * n`, or `len(rounds) - 1`?"""
    value = getattr(node, "value", node)
    return isinstance(value, ast.BinOp) and (
        isinstance(value.left, ast.List) or "len" in names_in(value.left)
    )


def readable(target: ast.expr) -> Iterator[ast.expr]:
    """Expressions that read back what was just assigned: `w[i]` and `w`, for `w[i] = ...`."""
    if isinstance(target, ast.Tuple | ast.List):
        for element in target.elts:
            yield from readable(element)
    elif not isinstance(target, ast.Starred):
        if not has(target, ast.Call):
            read = copy.deepcopy(target)
            read.ctx = ast.Load()  # type: ignore[attr-defined]
            yield read
        if isinstance(target, ast.Subscript) and not has(target.value, ast.Call):
            yield copy.deepcopy(target.value)
