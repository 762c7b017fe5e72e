"""What the author would have typed: on the command line, or when their program asks."""

import ast
import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from .confining import refuse_input
from .data_files import data_file, file_called
from .outline import Loop, Outline, has, last_name, names_in
from .roles import role_of
from .samples import ROUNDS
from .settings import words_for
from .source import Source
from .words import Word

MOST_ANSWERS = 30
FEW_WORDS = 4
ADDERS = {"add_argument", "add_option"}  # argparse's and optparse's


@cache
def leading_words(outline: Outline, loop: Loop) -> set[str]:
    """The texts that the code tests for, and that name the boosting or else open a branch to it."""
    tests = (node for node in outline.nodes if isinstance(node, ast.Compare))
    named = {word for test in tests for word in words_in(test) if not is_beside_the_point(word)}
    if any(re.search("(?i)ada|boost", word) for word in named):
        return named
    return named | words_before("body", outline, loop) - words_before("orelse", outline, loop)


def words_before(branch: str, outline: Outline, loop: Loop) -> set[str]:
    """The texts in each `if ... == "text"` whose "body" or "orelse" may lead to the loop."""
    tests = (node for node in outline.nodes if isinstance(node, ast.If) and has(node.test, ast.Eq))
    return {
        word
        for node in tests
        for word in words_in(node.test)
        if any(loop.node in outline.mentioned(statement) for statement in getattr(node, branch))
    }


def words_in(node: ast.AST) -> set[str]:
    values = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return {value for value in values if isinstance(value, str)}


def command_line(source: Source, outline: Outline, loop: Loop) -> list[str]:
    """A word for each `sys.argv[k]`, going by what it is compared with or assigned to."""
    words: dict[int, list[str]] = {}
    folder = source.path.parent
    for node in ast.walk(source.tree):
        for k in positions_in(node):
            choices = words.setdefault(k, [])
            match node:
                case ast.Compare(_, _, [ast.Constant(str(word))]):
                    choices.append(word)
                case ast.Call(ast.Name("int" | "float")):
                    choices.append(str(ROUNDS))
                case ast.Assign([target]):
                    name, is_number = last_name(target), bool(names_in(node) & {"int", "float"})
                    compared = list(map(ast.literal_eval, words_for(name, outline)))
                    choices += compared or [answer(name, folder, is_number)]
    data = data_file(folder)
    last = max([*words, words_unpacked(source.tree)])
    if not last and "argv" in names_in(source.tree) and not names_in(source.tree) & ADDERS:
        last = FEW_WORDS  # it takes them whole
    leading = leading_words(outline, loop)
    astray = words_before("orelse", outline, loop) - leading
    offered = ([w for w in words.get(k, ()) if w not in astray] for k in range(1, last + 1))
    best = (min(choices, key=is_beside_the_point, default=data) for choices in offered)
    found: list[str] = [Word(word).choosing(leading) for word in best]
    return found or list(required_arguments([source.tree, *outline.trees], folder))


def words_unpacked(tree: ast.Module) -> int:
    """The position of the last word in an `a, b = sys.argv[1:]`, or else 0."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple(names) | ast.List(names)], v) if "argv" in names_in(v):
                skipped = re.search(r"\[(\d):", ast.unparse(v))
                return len(names) - 1 + (int(skipped[1]) if skipped else 0)
    return 0


def required_arguments(trees: Iterable[ast.Module], folder: Path) -> Iterator[str]:
    """A word for each argument that is needed or names a file, after its flag if it has one."""
    parsing = next((tree for tree in trees if names_in(tree) & ADDERS), ast.Module([], []))
    calls = (node for node in ast.walk(parsing) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if last_name(call.func) in ADDERS and call.args:
            name, given = (
                str(getattr(call.args[-1], "value", "")),
                {k.arg: k.value for k in call.keywords},
            )
            is_flag = name.startswith("-")
            is_input = role_of(name) == "file" and not given.keys() & {"default", "action"}
            if getattr(
                given.get("required"), "value", is_input or not (is_flag or "nargs" in given)
            ):
                choices = [
                    str(getattr(c, "value", "")) for c in getattr(given.get("choices"), "elts", ())
                ]
                word = answer(name, folder, bool(names_in(call) & {"int", "float"}))
                yield from [*[name] * is_flag, min(choices, key=is_beside_the_point, default=word)]


def positions_in(node: ast.AST) -> list[int]:
    parts = ast.walk(node) if isinstance(node, ast.Compare | ast.Assign | ast.Call) else ()
    indexes = (
        p.slice for p in parts if isinstance(p, ast.Subscript) and last_name(p.value) == "argv"
    )
    return [k.value for k in indexes if isinstance(k, ast.Constant) and isinstance(k.value, int)]


def is_beside_the_point(word: str) -> bool:
    return not re.search("ada|boost|train", word.lower())


def menus_in(outline: Outline) -> dict[int, list[str]]:
    """By the line of each `input`, the words that its answer is compared with."""
    menus = {}
    for node in outline.nodes:
        if isinstance(node, ast.Assign) and "input" in names_in(node):
            words = map(ast.literal_eval, words_for(last_name(node.targets[0]), outline))
            menus[node.lineno] = sorted(words, key=is_beside_the_point)
    return menus


def typist(menus: dict[int, list[str]], folder: Path, leading: set[str]) -> Callable[..., str]:
    """An `input` that tries a menu's choices in turn, and else gives a file's name or a number."""
    turns = Counter[int]()

    def reply(question: object = "") -> str:
        line = traceback.extract_stack(limit=2)[0].lineno or 0
        turns[line] += 1
        if turns.total() == MOST_ANSWERS:
            refuse_input()
        if menu := menus.get(line):
            return str(menu[(turns[line] - 1) % len(menu)])
        text = str(question).lower()
        return Word(answer(text, folder, not re.search("file|path", text))).choosing(leading)

    return reply


def answer(question: str, folder: Path, is_number: bool) -> str:
    role = role_of(question)
    if is_number or role in ("T", "depth"):
        return str(ROUNDS)
    if role == "output" or re.search("out|model|hyp", question.lower()):
        return "output"
    return file_called(question, folder) or data_file(folder)
