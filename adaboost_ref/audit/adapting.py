"""Change a copy of their syntax tree so that it can run here: briefly, unattended, on other data.

None of these changes touches the arithmetic of a round, except to set the learning rate and the
number of rows.
"""

import ast
import re
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from .outline import Loop, has, last_name, names_in
from .rates import key_of, scales
from .roles import data_role, fetches_data, is_rate

DRAWING = r"plot|^_*draw|visuali[sz]|^to_excel$"
READS = (
    r"open|read_(csv|table|excel|json|pickle|fwf)|loadtxt|genfromtxt|load|loadmat|loadarff"
    r"|load_svmlight_file|imread|listdir|ZipFile"
)
WRITES = r"savetxt|savez?|to_csv"
ABSTRACT_TYPES = ("floating", "number")  # which NumPy 1 took for float64
PATHS = ("file", "fname", "filepath_or_buffer", "io")
EPOCHS = r"(n|num|max|no_of|training)?_?(epochs?|iter(s|ations?)?|steps)"
MOST_EPOCHS = 50  # of a weak learner that is itself trained by iteration


class Changes(NamedTuple):
    """What is to be changed, around which loop."""

    loop: Loop | None = None
    settings: Mapping[str, float] = {}  # numbers of ours, by the name that they go under
    rates: Mapping[str, float] = {}  # likewise, but put in where they are used
    their_call: bool = False  # so the settings must beat its arguments, and its data is kept
    may_pin: bool = False  # may a call put our data into the training's own variables?
    row_counts: Container[object] = ()  # by line, column and value: to be replaced by ours


class Adapter(ast.NodeTransformer):
    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.function = ""
        self.is_scaling = False  # is the statement one that a learning rate may be part of?

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            self.is_scaling = bool(self.changes.rates) and scales(node)
        return super().visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        where = (getattr(node, part, None) for part in ("lineno", "col_offset", "value"))
        if tuple(where) not in self.changes.row_counts:
            return node
        return ast.copy_location(call("__row_count__", node), node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        node.left, node.right = map(self.at_our_rate, (node.left, node.right))
        return self.generic_visit(node)

    def at_our_rate(self, factor: ast.expr) -> ast.expr:
        if isinstance(factor, ast.UnaryOp):
            factor.operand = self.at_our_rate(factor.operand)
        name = key_of(factor)
        if name in self.changes.rates and (self.is_scaling or is_rate(name)):
            return ast.copy_location(ast.Constant(self.changes.rates[name]), factor)
        return factor

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self.function = self.function, node.name
        self.generic_visit(node)
        self.function, loop = outer, self.changes.loop
        holders = [holder.lineno for holder in loop.within] if loop else []
        sets_rounds = node.name == "__init__" or node.lineno in holders
        for name in (parameter.arg for parameter in node.args.args + node.args.kwonlyargs):
            if name in self.changes.settings:
                if self.changes.their_call and sets_rounds and not (loop and name in loop.starts):
                    self.set_first(node, name, "__overruled__", self.changes.settings[name])
            elif re.fullmatch(EPOCHS, name.lower()):
                self.set_first(node, name, "__capped__", MOST_EPOCHS)
        data = [a.arg for a in node.args.args if data_role(a.arg) in ("X", "y")]
        if self.changes.their_call and len(data) == 2 and node.name.strip("_") in ("fit", "train"):
            node.body[:0] = parsed("{0}, {1} = __fewer__({0}, {1})".format(*data), node)
        return node

    def set_first(self, node: ast.FunctionDef, name: str, rule: str, number: float) -> None:
        node.body[:0] = parsed(f"{name} = {rule}({name}, {number})", node)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return node
        loop, settings, _, their_call, *_ = self.changes
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        in_loop = loop and node.lineno in loop.lines
        if self.function and not in_loop and not their_call and fetches_data(node):
            node.value = our_data(target)
        fixed = getattr(node.value, "value", None)
        is_setting = type(fixed) in (int, float) and fixed not in (0, 1)  # 0 and 1 start counts
        is_setting |= bool(names_in(node.value) & {"input", "argv", "args"})
        if is_setting and last_name(target) in settings:
            node.value = ast.Constant(settings[last_name(target)])
        self.generic_visit(node)
        return written_through(node, target)

    visit_AnnAssign = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        node.value = self.at_our_rate(node.value)
        self.generic_visit(node)
        return written_through(node, node.target)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        plain = node.args and not isinstance(node.args[0], ast.Starred)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("open", "read_text"):
            mode = ast.unparse(node.args[0]) if plain else "'r'"
            if re.fullmatch("'[rwaxbt+]+'", mode):  # so it is a Path's method
                node.func.value = path_here(node.func.value, "r" in mode)
                return node
        name = last_name(node.func)
        if name == "astype" and plain and last_name(node.args[0]) in ABSTRACT_TYPES:
            node.args[0] = ast.Constant("float64")
        if re.fullmatch(f"{READS}|{WRITES}", name):
            modes = [*node.args[1:2], *(k.value for k in node.keywords if k.arg == "mode")]
            opens_anew = name == "open" and any(re.match("'[wax]", ast.unparse(m)) for m in modes)
            reads = not (opens_anew or re.fullmatch(WRITES, name))
            if plain:
                node.args[0] = path_here(node.args[0], reads)
            for keyword in (k for k in node.keywords if k.arg in PATHS):
                keyword.value = path_here(keyword.value, reads)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """`stats.mode(y)[0][0]` needs the array that SciPy gave before 1.11."""
        match node.value:
            case ast.Subscript(ast.Call() as inner) | ast.Attribute(ast.Call() as inner):
                if ast.unparse(inner.func).endswith("stats.mode") and not inner.keywords:
                    inner.keywords = [ast.keyword("keepdims", ast.Constant(True))]
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        called = last_name(node.value.func) if isinstance(node.value, ast.Call) else ""
        if re.search(DRAWING, called.lower()):
            return ast.copy_location(ast.Pass(), node)
        if called in ("replace", "fillna") and (assignment := without_inplace(node)):
            return self.visit(assignment)  # type: ignore[no-any-return]
        self.generic_visit(node)
        if called != "print":
            return node
        # NumPy 1 could format a 1×1 matrix as a number.
        ignore = ast.ExceptHandler(ast.Name("TypeError", ast.Load()), None, [ast.Pass()])
        return ast.copy_location(ast.Try([node], [ignore], [], []), node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        nothing = ast.arguments([], [], None, [], [], None, [])
        node.bases = [
            call("__base__", ast.Lambda(nothing, base)) if last_name(base) else base
            for base in node.bases
        ]
        return node


def path_here(path: ast.expr, reads: bool) -> ast.Call:
    return call("__path_here__", path, ast.Constant(reads), ast.Constant(last_name(path)))


def without_inplace(statement: ast.Expr) -> ast.stmt | None:
    """`df["y"].replace(0, -1, inplace=True)` changed a DataFrame until pandas 3."""
    match statement.value:
        case ast.Call(ast.Attribute(ast.Subscript() as column), _, keywords) as changing:
            others = [k for k in keywords if ast.unparse(k) != "inplace=True"]
            if others != keywords:
                changing.keywords = others
                return parsed(f"{ast.unparse(column)} = {ast.unparse(changing)}", statement)[0]
    return None


def written_through(statement: ast.stmt, target: ast.expr) -> ast.stmt:
    """`df["w"][i] = v` changed a DataFrame until pandas 3. Set a copy, and put that back."""
    column = getattr(target, "value", None) if isinstance(target, ast.Subscript) else None
    has_accessor = isinstance(column, ast.Attribute) and column.attr in ("loc", "iloc", "at", "iat")
    column = getattr(column, "value", None) if has_accessor else column
    if not isinstance(column, ast.Subscript) or has(column, ast.Call):
        return statement
    if not (has_accessor or isinstance(getattr(column.slice, "value", None), str)):
        return statement
    table, whole, text = ast.unparse(column.value), ast.unparse(column), ast.unparse(statement)
    on_copy = text.replace(whole, "_column", 1)
    code = f"if __is_frame__({table}): _column = {whole}.copy(); {on_copy}; {whole} = _column"
    return parsed(f"{code}\nelse: {text}", statement)[0]


def parsed(code: str, near: ast.stmt) -> list[ast.stmt]:
    """The statements of this code, all placed where another stands."""
    statements = ast.parse(code).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, near)
    return statements


def overruled(theirs: Any, ours: float) -> Any:
    """Our number of rounds for a count of theirs, but not for a list that they loop over.

    >>> overruled(50, 5), overruled([1], 5)
    (5, [1])
    """
    return ours if type(theirs) is int else theirs


def capped(theirs: Any, most: int) -> Any:
    return min(theirs, most) if type(theirs) is int else theirs


def our_data(target: ast.expr) -> ast.expr:
    """Our rows and labels, in the shape of the target of a split."""
    if isinstance(target, ast.Tuple | ast.List):
        return ast.Tuple([our_data(element) for element in target.elts], ast.Load())
    role = ast.Constant(data_role(last_name(target)))
    return ast.Subscript(ast.Name("__data__", ast.Load()), role, ast.Load())


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
