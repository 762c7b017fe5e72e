"""What the code shows without being run: which loops might boost, and which names they use."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import UnionType
from typing import NamedTuple, TypeAlias

Function: TypeAlias = ast.FunctionDef
Definition: TypeAlias = ast.FunctionDef | ast.ClassDef
MOST_HOPS = 4
LOGARITHMS = {"log", "log2", "log10", "log1p", "ln", "arctanh", "atanh", "logit"}


class Loop(NamedTuple):
    """A loop that might boost, and the definitions around it, outermost first.

    A function that does one round counts as a loop too, whose passes are its calls.
    """

    node: ast.For | ast.While | Function
    within: tuple[Definition, ...]

    @property
    def lines(self) -> range:
        return range(self.node.lineno, (self.node.end_lineno or 0) + 1)

    @property
    def owner(self) -> Function | None:
        """The innermost function that holds it."""
        return next((d for d in reversed(self.within) if isinstance(d, Function)), None)

    @property
    def starts(self) -> set[str]:
        """The names that its count starts from, or that it counts with."""
        match self.node:
            case ast.For(_, ast.Call(_, [start, _, *_])):
                return names_in(start)
        counts = (node.target for node in ast.walk(self.node) if isinstance(node, ast.AugAssign))
        return set(map(last_name, counts))

    @property
    def is_given_its_error(self) -> bool:
        """Does it take the odds of a variable that it never sets, as a loop over the rows may?"""
        if isinstance(self.node, Function):
            return False
        parts = [p for odds in filter(is_odds, ast.walk(self.node)) for p in ast.walk(odds)]
        calls = set(map(called_name, ast.walk(self.node))) - {"", "range", "len", "exp"}
        indirect = ast.Call | ast.Attribute | ast.Subscript if calls else ast.Call
        are_plain = not any(isinstance(part, indirect) for part in parts)
        changed = changed_by(self.node)
        return bool(parts) and are_plain and not changed & set(map(last_name, parts))

    @property
    def bounds(self) -> set[str]:
        """The names that decide how long it runs, in its header or before a `break`."""
        node = self.node
        if isinstance(node, Function):
            return set()
        if isinstance(node, ast.For):
            return names_in(node.iter)
        exits = [s.test for s in node.body if isinstance(s, ast.If) and has(s, ast.Break)]
        return set().union(*map(names_in, [node.test, *exits]))


class Outline:
    """The definitions of a file (the first tree) and of its sibling modules, by name."""

    def __init__(self, trees: list[ast.Module]) -> None:
        self.tree, self.trees = trees[0], trees
        self._definitions: dict[str, list[ast.AST]] = {}
        self.nodes = [node for tree in trees for node in ast.walk(tree)]
        for node in self.nodes:
            if isinstance(node, Function):
                self._definitions.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.ClassDef):
                makers = [s for s in node.body if getattr(s, "name", "") == "__init__"]
                self._definitions.setdefault(node.name, []).extend(makers)
        for node in self.nodes:
            if isinstance(node, ast.alias) and node.asname and node.name in self._definitions:
                self._definitions.setdefault(node.asname, self._definitions[node.name])
        top = [s for s in flattened(self.tree.body) if isinstance(s, Definition)]
        last = {s.name: s for s in top}
        # A later definition replaces an earlier one, unless it is a class that extends it.
        self.top = [s for s in top if last[s.name] is s or s.name in bases_of(last[s.name])]
        self._closures: dict[object, list[ast.AST]] = {}
        self._boosts: dict[ast.AST, bool] = {}
        self._replaced = set(top) - set(self.top)

    def reached(self, node: ast.AST) -> list[ast.AST]:
        """The nodes in this one, and in every function that it might call."""
        return self._closure(node, called_name)

    def mentioned(self, node: ast.AST) -> list[ast.AST]:
        """The same, with every function that it so much as names, and so might pass on."""
        return self._closure(node, last_name)

    def _closure(self, node: ast.AST, name_in: Callable[[ast.AST], str]) -> list[ast.AST]:
        if (node, name_in) not in self._closures:
            nodes = self._closures[node, name_in] = list(ast.walk(node))
            names = set()
            for found in nodes:  # grows as it goes
                if (name := name_in(found)) not in names:
                    names.add(name)
                    for definition in self._definitions.get(name, []):
                        nodes += ast.walk(definition)
        return self._closures[node, name_in]

    def loops(self) -> list[Loop]:
        """The loops that take a logarithm, an exponential or odds, the likeliest first."""
        ranked = []
        for loop in self._loops_in(self.tree, ()):
            nodes = self.reached(loop.node)
            called = set(map(called_name, nodes))
            votes = bool(called & LOGARITHMS) or any(map(is_odds, nodes))
            updates = "exp" in called or any(isinstance(node, ast.Pow) for node in nodes)
            owner = " ".join(definition.name.lower() for definition in loop.within)
            relative = any(word in owner for word in ("regress", "gradient", "real", "gentle"))
            boosts, is_step = self.boosts(loop), isinstance(loop.node, Function)
            if (boosts and updates) if is_step else (votes or "exp" in called):
                kind = (
                    not boosts,
                    loop.is_given_its_error,
                    is_step,
                    not votes,
                    relative,
                    not called & LOGARITHMS,
                )
                signs = (
                    "exp" not in called,
                    not updates,
                    self.hops(loop),
                    "boost" not in owner,
                    not owner,
                )
                ranked.append(((*kind, *signs), loop))
        loops = [loop for _, loop in sorted(ranked, key=lambda pair: pair[0])]
        repeated = set().union(
            *(self.reached(loop.node) for loop in loops if not isinstance(loop.node, Function))
        )
        return [
            loop
            for loop in loops
            if not isinstance(loop.node, Function)
            or not any(map(is_odds, repeated.intersection(self.reached(loop.node))))
        ]

    def encloses(self, outer: Loop, inner: Loop) -> bool:
        """Two loops of one `fit` stand side by side, though each calls some learner's `fit`."""
        if outer.owner is inner.owner:
            return inner.node in ast.walk(outer.node)
        return inner.node in self.reached(outer.node)

    def hops(self, loop: Loop) -> int:
        """How many calls deep its odds lie. A learner's `fit` may seem to lead back to it."""
        nodes = list(ast.walk(loop.node))
        for hops in range(MOST_HOPS):
            if any(map(is_odds, nodes)):
                return hops
            called = set(map(called_name, nodes))
            found = (d for name in called for d in self._definitions.get(name, []))
            nodes = [node for definition in found for node in ast.walk(definition)]
        return MOST_HOPS

    def boosts(self, loop: Loop) -> bool:
        """Does it take odds, or a logarithm and an exponential? An entropy does neither."""
        if loop.node not in self._boosts:
            nodes = self.reached(loop.node)
            both = "exp" in map(last_name, nodes) and any(map(is_logarithm, nodes))
            self._boosts[loop.node] = both or any(map(is_odds, nodes))
        return self._boosts[loop.node]

    def alphas(self) -> list[ast.expr]:
        """The logarithms of odds in the file, wherever they stand."""
        calls = (node for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        return [call for call in calls if is_log_odds(call)]

    def _loops_in(self, node: ast.AST, within: tuple[Definition, ...]) -> Iterator[Loop]:
        for child in ast.iter_child_nodes(node):
            if child not in self._replaced:
                inside = (*within, child) if isinstance(child, Definition) else within
                yield from self._loops_in(child, inside)
                if isinstance(child, ast.For | ast.While):
                    yield Loop(child, within)
                elif isinstance(child, Function):
                    yield Loop(child, inside)


@cache
def outline_of(*trees: ast.Module) -> Outline:
    return Outline(list(trees))


def flattened(body: list[ast.stmt], around: ast.AST | None = None) -> Iterator[ast.stmt]:
    """The statements, with those under `if __name__`, `try` or a bare `with` brought up among them.

    So are the statements of any block that holds the node `around`.
    """
    for statement in body:
        guard = isinstance(statement, ast.If) and "__name__" in names_in(statement.test)
        encloses = statement is not around and any(node is around for node in ast.walk(statement))
        opened = [item for item in getattr(statement, "items", ()) if item.optional_vars]
        if guard or encloses or (isinstance(statement, ast.Try | ast.With) and not opened):
            for item in opened:
                yield ast.copy_location(
                    ast.Assign([item.optional_vars], item.context_expr), statement
                )
            inner = [s for s in ast.iter_child_nodes(statement) if isinstance(s, ast.stmt)]
            yield from flattened(inner, around)
        else:
            yield statement


def last_name(node: ast.AST) -> str:
    """`log` for `np.log`, and "" for what has no name."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def called_name(node: ast.AST) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def names_in(node: ast.AST) -> set[str]:
    """Every variable and attribute that is mentioned."""
    return set(map(last_name, ast.walk(node))) - {""}


def bases_of(node: ast.AST) -> set[str]:
    return set(map(last_name, getattr(node, "bases", [])))


def has(node: ast.AST, kind: type[ast.AST] | UnionType) -> bool:
    return any(isinstance(found, kind) for found in ast.walk(node))


def changed_by(statement: ast.AST) -> set[str]:
    """The variables that a statement assigns, assigns into, or calls a method of."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if isinstance(node.value.func, ast.Attribute):
                names.add(root_name(node.value.func))
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(root_name(node))
    parts = [node.target for node in ast.walk(statement) if isinstance(node, ast.comprehension)]
    return names.difference(*map(names_in, parts), [""])


def root_name(node: ast.AST) -> str:
    """`model` for `model.alphas[t]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return last_name(node)


def is_logarithm(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in LOGARITHMS


def is_complement(node: ast.AST) -> bool:
    """Is it `1 - something`?"""
    return is_operation(node, ast.Sub) and is_one(getattr(node, "left", None))


def is_odds(node: ast.AST) -> bool:
    """Is it a quotient with `1 - e` above or below, or the odds of `e` in some other form?"""
    match node:
        case ast.BinOp(e, ast.Div(), ast.BinOp(_, ast.Sub(), again)) | ast.BinOp(
            ast.BinOp(_, ast.Sub(), e), ast.Div(), again
        ) if (
            re.search("^e$|err|eps", key := last_name(e).lower())
            and key == last_name(again).lower()
        ):
            return True
        case ast.BinOp(ast.BinOp(one, ast.Div()), ast.Sub(), other):
            return is_one(one) and is_one(other)
        case ast.BinOp(left, ast.Sub(), right) if is_logarithm(left) and is_logarithm(right):
            return any(map(is_complement, ast.walk(node)))
    return is_operation(node, ast.Div) and any(map(is_complement, ast.walk(node)))


def is_log_odds(node: ast.AST) -> bool:
    return is_logarithm(node) and any(map(is_odds, ast.walk(node)))


def is_operation(node: ast.AST, kind: type[ast.operator]) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, kind)


def is_one(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and node.value == 1


def adds_class_term(node: ast.AST) -> bool:
    """Is it like `+ log(9)`, with SAMME's K − 1 worked out by hand?"""
    match node:
        case ast.BinOp(left, ast.Add(), ast.Call(_, [ast.Constant(int() | float())]) as term):
            return is_logarithm(term) and any(map(is_logarithm, ast.walk(left)))
    return False


def class_counts(nodes: Iterable[ast.AST]) -> set[str]:
    """The names in K, wherever SAMME's K − 1 stands under a logarithm."""
    return {
        name
        for call in filter(is_logarithm, nodes)
        for node in ast.walk(call)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and is_one(node.right)
        if not has(node.left, ast.Div)
        for name in names_in(node.left) or {ast.unparse(node.left)}
    }
