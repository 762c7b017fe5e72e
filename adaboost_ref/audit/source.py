"""A .py file or a notebook as one syntax tree, and the way back from a node to its line."""

import ast
import json
import re
import warnings
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

LARGEST_FILE = 50_000_000  # bytes; a notebook holds its pictures
LARGEST_CODE = 1_000_000  # characters
PYTHON_2 = r"(?m)(^|:)\s*(print|exec)\s+[^\s(=]|\bprint['\"]|^\s*except\s+[\w.]+\s*,\s*\w+\s*:"
COMMENTED_CALL = (
    r"(?im)^(?P<indent>[ \t]*)# *(?P<call>((?P<model>\w+)[\w, ]*= *)?"
    r"(\w+\.)*(?P<called>ada|\w*boost\w*)\(.*\))[ \t]*$"
)


class Place(NamedTuple):
    """A line of their code. In a notebook, `line` counts within `cell`; both start at 1."""

    file: str
    cell: int | None
    line: int
    text: str

    def __str__(self) -> str:
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{Path(self.file).name}{cell}, line {self.line}"


class Failure(NamedTuple):
    """Something that stopped their code, and where."""

    message: str
    place: Place | None = None


class Source:
    """The code of a file. A cell that Python cannot parse is left out, and kept in `failures`."""

    def __init__(self, path: Path, revives: bool = False) -> None:
        self.path = path
        self.tree = ast.Module([], [])
        self.failures: list[Failure] = []
        self._places: list[Place] = []
        cells = read_cells(path)
        if sum(len(code) for _, code in cells) > LARGEST_CODE:
            raise ValueError(f"{path} has over {LARGEST_CODE:,} characters of code: audit a part")
        whole = "\n".join(code for _, code in cells)
        live = [(cell, revived(code, whole) if revives else code) for cell, code in cells]
        self.is_revived = live != cells
        for cell, code in live:
            self._add(cell, code)

    def place(self, line: int) -> Place:
        """Where this line of the tree stands in the file."""
        return self._places[min(line, len(self._places)) - 1]

    def _add(self, cell: int | None, code: str) -> None:
        offset = len(self._places)
        for number, text in enumerate(code.split("\n"), 1):
            self._places.append(Place(str(self.path), cell, number, text.strip()[:200]))
        try:
            tree = parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            message = f"Python cannot read this: {getattr(error, 'msg', error)}."
            if re.search(PYTHON_2, code):
                message = (
                    "This is Python 2. Convert it to Python 3 (2to3 does that), then audit it."
                )
            line = getattr(error, "lineno", None) or 1
            self.failures.append(Failure(message, self.place(offset + line)))
        else:
            self.tree.body += ast.increment_lineno(tree, offset).body


def read_cells(path: Path) -> list[tuple[int | None, str]]:
    """A notebook's code cells with their numbers, or a file's text as a single cell."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: name the .py or .ipynb files in it")
    if path.suffix.lower() not in (".py", ".ipynb"):
        raise ValueError(f"{path} is not a .py or .ipynb file: for other languages use `verify`")
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{path} is over {LARGEST_FILE:,} bytes: clear its outputs or data")
    if path.suffix.lower() == ".py":
        try:
            return [(None, decode_source(path.read_bytes()))]
        except (SyntaxError, UnicodeError) as error:
            raise ValueError(f"Python cannot read {path} ({error}): save it as UTF-8") from None
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        codes = ((k, "".join(cell["source"])) for k, cell in cells if cell["cell_type"] == "code")
        return [(k, unindented(code)) for k, code in codes]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError(f"{path} is not a Jupyter notebook (format 4): save it again") from None


def unindented(cell: str) -> str:
    """IPython takes the first line's indent off every line that has it.

    >>> unindented("  a = 1\\n  b = 2\\nc = 3")
    'a = 1\\nb = 2\\nc = 3'
    """
    indent = re.match(r"\n*([ \t]+)[^#\s]", cell)
    return re.sub(f"(?m)^{indent[1]}", "", cell) if indent else cell


def revived(code: str, whole: str) -> str:
    """With the call that trains, if the author has left it in a comment and the whole has no other.

    >>> print(revived("# a = Boost(X)\\n# a.fit()\\n# plot(a)", "class Boost: pass"))
    a = Boost(X)
    a.fit()
    # plot(a)
    """
    for found in re.finditer(COMMENTED_CALL, code):
        if not re.search(rf"(?m)^(?![ \t]*(def|class) )[^#\n]*\b{found['called']}\(", whole):
            uses = rf"(?m)^([ \t]*)# *(?={found['model']}\.\w+\(.*\)[ \t]*$)"
            before, after = code[: found.start()], re.sub(uses, r"\1", code[found.end() :], count=1)
            with suppress(SyntaxError, ValueError):
                tree = parse(live := before + found["indent"] + found["call"] + after)
                if is_in_the_open(before.count("\n") + 1, tree):
                    return live
    return code


def is_in_the_open(line: int, tree: ast.Module) -> bool:
    """Is it in no loop, and no function but `main`? There it would be part of the training."""
    blocks = (n for n in ast.walk(tree) if isinstance(n, ast.For | ast.While | ast.FunctionDef))
    around = (block for block in blocks if block.lineno < line <= (block.end_lineno or 0))
    return all(getattr(block, "name", "") == "main" for block in around)


def parse(code: str) -> ast.Module:
    """Python as IPython would take it: magics and shell lines do nothing, and keep their lines.

    >>> ast.unparse(parse("%matplotlib inline\\n%time T = 5"))
    'pass\\nT = 5'
    """
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except SyntaxError:
            code = re.sub(r"(?m)^([ \t]*)%time[ \t]+(?=\S)", r"\1", code)
            magic = r"(?m)^([ \t]*)(%%?[a-z].*|![^=\n].*|pip install .*|[\w.]+\?\??)$"
            return ast.parse(re.sub(magic, r"\1pass", code))
