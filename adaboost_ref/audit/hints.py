"""What their code gives away, without being run, about the data that it was written for."""

import ast
import re
from collections import Counter
from functools import cache
from itertools import pairwise

from .outline import (
    LOGARITHMS,
    Function,
    Loop,
    Outline,
    called_name,
    has,
    is_one,
    last_name,
    names_in,
)
from .roles import PREDICTS
from .source import Failure
from .watching import ANY_LENGTH

MANY_ROWS, MOST_ROWS, MOST_COLUMNS = 201, 2000, 2000
TEXTBOOK_ROWS = 10  # code that fixes the number of rows mostly has the textbook's ten
NO_LABEL = r"^\s*$|__|ada|boost|forest|tree|^dt$|bag|train|test|predict|entropy|gini|unknown"
OPPOSITES = {"yes": "no", "no": "yes", "Yes": "No", "No": "Yes"}
SIZED = "range|arange|zeros|ones|full|empty|repeat|reshape"
PREPARING = r"(?i)(transform|scale|standardi[sz]e|normali[sz]e)\w*\(x|\bx\w*(\[(:, )?1:]|\.std\()"


def whole_numbers(outline: Outline) -> list[int]:
    """Those written in the code, any of which may be the number of rows that it counts on."""
    values = (node.value for node in outline.nodes if isinstance(node, ast.Constant))
    return sorted({int(v) for v in values if isinstance(v, int | float) and 8 <= v < 1e7})


@cache
def written_row_counts(outline: Outline) -> frozenset[tuple[int, int, object]]:
    """The line, column and value of each N that is a size, where the first weights are 1 / N."""
    sizes, divisors = set[ast.expr](), set[ast.expr]()
    for node in outline.nodes:
        match node:
            case ast.BinOp(ast.List(), ast.Mult(), count):
                sizes.add(count)
            case ast.Call(called, values) if re.fullmatch(SIZED, last_name(called)):
                sizes |= {part for value in values for part in getattr(value, "elts", [value])}
            case ast.Assign() | ast.Expr() if fills_a_vector(node):
                parts = (part for part in ast.walk(node) if isinstance(part, ast.BinOp))
                ones = (p for p in parts if is_one(p.left) or called_name(p.left) == "ones")
                divisors |= {part.right for part in ones if isinstance(part.op, ast.Div)}
    written = [n for n in (*sizes, *divisors) if isinstance(n, ast.Constant)]
    counts = {n.value for n in written if n in sizes} & {n.value for n in written if n in divisors}
    counts -= {*range(TEXTBOOK_ROWS + 1)}
    return frozenset((n.lineno, n.col_offset, n.value) for n in written if n.value in counts)


def fills_a_vector(statement: ast.stmt) -> bool:
    """With a size of its own, not one that it takes from the data."""
    names = names_in(statement)
    fills = has(statement, ast.List | ast.ListComp) or names & {"ones", "full", "fill", "repeat"}
    return bool(fills) and not names & {"len", "shape", "exp", *LOGARITHMS}


def row_counts(outline: Outline, failure: Failure | None) -> list[int]:
    """The numbers of rows that it may count on, and then many more than we gave."""
    return [size for size in (*sizes(outline, failure), MANY_ROWS) if size in ANY_LENGTH]


def widths(outline: Outline, failure: Failure | None) -> list[int]:
    """The numbers of features that it may count on. Its highest index may be the label's."""
    indexes = (node.slice for node in outline.nodes if isinstance(node, ast.Subscript))
    values = {getattr(part, "value", None) for index in indexes for part in ast.walk(index)}
    lasts = sorted((v for v in values if type(v) is int and v > 2), reverse=True)[:2]
    return [size for size in (*sizes(outline, failure), *lasts) if size <= MOST_COLUMNS]


def sizes(outline: Outline, failure: Failure | None) -> list[int]:
    """An index or a shape that ours did not suit; then the commonest in a `range` or a divisor."""
    said = failure.message if failure else ""
    wanted = re.findall(r"(?:index |\()(\d+)(?: is out|,)", said)
    parts: list[ast.expr] = []
    for node in ast.walk(outline.tree):
        match node:
            case ast.Call(ast.Name("range"), values) | ast.Tuple(values):
                parts += values
            case ast.BinOp(ast.Constant(1), ast.Div(), divisor):
                parts.append(divisor)
    numbers = Counter(part.value for part in parts if isinstance(part, ast.Constant))
    written = [size for size, _ in numbers.most_common() if type(size) is int and size >= 3]
    missed = [int(size) + more for size in wanted for more in range(1 + ("is out" in said))]
    return [size for size in (*missed, *written[:3]) if 3 <= size <= MOST_ROWS]


def names_missed(failure: Failure | None) -> list[str]:
    """The columns or keys that it asked for in vain."""
    said = failure.message if failure else ""
    missed = re.search(r"(?:KeyError: |no attribute |ValueError: (?='))(.*)", said)
    return re.findall(r"'([^']+)'", missed[1]) if missed else []


def prepares_rows(outline: Outline, loop: Loop) -> bool:
    """Does the training scale its rows, or drop their first column, while no `predict` does?"""
    functions = (node for node in outline.nodes if isinstance(node, Function))
    predictors = [function for function in functions if re.search(PREDICTS, function.name.lower())]
    trains, *others = (
        re.search(PREPARING, ast.unparse(f)) for f in (loop.owner or loop.node, *predictors)
    )
    return bool(trains) and not any(others)


@cache
def label_pairs(outline: Outline) -> list[tuple[str, str]]:
    """Texts that may be its labels: those that it maps to numbers, or most often tests for."""
    mapped, replaced, tested = [], [], Counter[str]()
    for node in outline.nodes:
        match node:
            case ast.Dict([ast.Constant(str(one)), ast.Constant(str(other))], values):
                mapped += [(one, other)] * all(ast.unparse(v) in ("0", "1", "-1") for v in values)
            case ast.IfExp(_, ast.Constant(str(one)), ast.Constant(str(other))):
                mapped.insert(0, (other, one))
            case ast.Call(ast.Attribute(attr="replace"), [ast.Constant(str(word)), number]):
                replaced += [word] * (ast.unparse(number) in ("0", "1", "-1"))
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant(str(word))]):
                tested[word] += not re.search(NO_LABEL, word.lower())
    mapped += list(pairwise(replaced))[:1]
    words = [word for word, _ in (+tested).most_common(4)]
    alone = [(OPPOSITES.get(word, "other"), word) for word in words[:2]]
    return list(dict.fromkeys([*mapped[-2:], *list(pairwise(words))[::2], *alone]))


@cache
def scores_drawn_rows(outline: Outline, loop: Loop) -> bool:
    """Does the loop predict for rows that it has drawn at random, or compare with their labels?"""
    drawn: set[str] = set()
    for node in outline.reached(loop.node):
        if isinstance(node, ast.Assign) and is_drawn(node.value, drawn):
            drawn |= names_in(node.targets[0]) - {"self"}
    calls = (node for node in outline.reached(loop.node) if isinstance(node, ast.Call))
    used = [row for call in calls if re.search(PREDICTS, last_name(call.func)) for row in call.args]
    for node in ast.walk(loop.node):
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                used += [] if isinstance(right, ast.Constant) else [left, right]
    return any(is_drawn(value, drawn) for value in used)


def is_drawn(value: ast.expr, drawn: set[str]) -> bool:
    """Is it a draw, one of the variables that hold one, or a part or a selection made by one?"""
    match value:
        case ast.Call(called):
            is_method = isinstance(called, ast.Attribute) and is_drawn(called.value, drawn)
            return is_method or bool(re.search("(?i)sample$|choice|bootstrap", last_name(called)))
        case ast.Subscript(whole, part):
            return is_drawn(whole, drawn) or bool(drawn & names_in(part))
        case ast.Attribute(whole, name):
            return name in drawn or is_drawn(whole, drawn)
    return last_name(value) in drawn
