"""What their code gives away, without being run, about the data that it was written for."""

import ast
import re
from collections import Counter
from itertools import pairwise

from .outline import Function, Loop, Outline, last_name, names_in
from .roles import PREDICTS

PREPARING = r"(?i)(transform|scale|standardi[sz]e|normali[sz]e)\w*\(x|\bx\w*(\[(:, )?1:]|\.std\()"


def whole_numbers(outline: Outline) -> list[int]:
    """Those written in the code, any of which may be the number of rows that it counts on."""
    values = (node.value for node in outline.nodes if isinstance(node, ast.Constant))
    return sorted({int(v) for v in values if isinstance(v, int | float) and 8 <= v < 1e7})


def sizes(outline: Outline) -> list[int]:
    """The numbers in a `range`, a shape or a divisor, the commonest first."""
    parts: list[ast.expr] = []
    for node in ast.walk(outline.tree):
        match node:
            case ast.Call(ast.Name("range"), values) | ast.Tuple(values):
                parts += values
            case ast.BinOp(ast.Constant(1), ast.Div(), divisor):
                parts.append(divisor)
    numbers = Counter(part.value for part in parts if isinstance(part, ast.Constant))
    return [size for size, _ in numbers.most_common() if type(size) is int and size >= 3]


def prepares_rows(outline: Outline, loop: Loop) -> bool:
    """Does the training scale its rows, or drop their first column, while no `predict` does?"""
    functions = (node for node in outline.nodes if isinstance(node, Function))
    predictors = [function for function in functions if re.search(PREDICTS, function.name.lower())]
    trains, *others = (
        re.search(PREPARING, ast.unparse(f)) for f in (loop.owner or loop.node, *predictors)
    )
    return bool(trains) and not any(others)


def label_words(outline: Outline) -> list[tuple[str, str]]:
    """The two texts that its code most often compares something with, such as "yes" and "no"."""
    tests = (node for node in outline.nodes if isinstance(node, ast.Compare))
    values = Counter(getattr(test.comparators[0], "value", None) for test in tests)
    words = [word for word, _ in values.most_common() if isinstance(word, str)]
    return list(pairwise(word for word in words[:4] if word.isalpha()))[::2]


def asks_drawn_rows(outline: Outline, loop: Loop) -> bool:
    """Does the loop have its learner predict for rows that it has drawn at random?"""
    drawn: set[str] = set()
    for node in outline.reached(loop.node):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.Subscript):
            source = node.value.func if isinstance(node.value, ast.Call) else node.value.slice
            if drawn & names_in(source) or re.search("sample$|choice|bootstrap", last_name(source)):
                drawn |= names_in(node.targets[0]) - {"self"}
    calls = (node for node in outline.reached(loop.node) if isinstance(node, ast.Call))
    asked = (call.args for call in calls if re.search(PREDICTS, last_name(call.func)))
    return any(last_name(argument) in drawn for arguments in asked for argument in arguments)
