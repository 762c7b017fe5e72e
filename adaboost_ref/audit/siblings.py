"""Where the modules of their own project may be, given that we do not start it as they do."""

import ast
import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from .data_files import parts_of, places_for
from .outline import flattened, names_in


def folders_for(name: str, level: int, file: Path, added: list[Path]) -> list[Path]:
    """Beside the file; then where `sys.path` is made to lead; then from the root of a project."""
    parents = list(file.parents)
    if level:
        return parents[level - 1 : level]
    is_installed = "." not in name and name.isidentifier() and is_importable(name)
    return [parents[0], *added, *([] if is_installed else parents[1:4])]


@cache
def is_importable(name: str) -> bool:
    try:
        return find_spec(name) is not None
    except ValueError:  # loaded, but from no file
        return True


def added_to_path(tree: ast.Module, file: Path) -> Iterator[Path]:
    """The folders that lines such as `sys.path.append("../trees")` may mean."""
    statements = [s for s in flattened(tree.body) if isinstance(s, ast.Expr | ast.Assign)]
    adding = [s for s in statements if {"sys", "path"} <= names_in(s)]
    used = set().union(*map(names_in, adding)) - {"os", "sys", "path"}
    adding += [s for s in statements if isinstance(s, ast.Assign) and used & names_in(s.targets[0])]
    for node in (node for statement in adding for node in ast.walk(statement)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from filter(os.path.isdir, places_for(parts_of(node.value), file.parent))
