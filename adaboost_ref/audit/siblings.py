"""Where the modules of their own project may be, given that we do not start it as they do."""

import ast
import os
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from .data_files import files_under, parts_of, places_for
from .outline import flattened, names_in


def folders_for(name: str, level: int, file: Path, added: list[Path]) -> list[Path]:
    """Beside the file; where `sys.path` is made to lead; then anywhere in its project."""
    parents = list(file.parents)
    if level:
        return parents[level - 1 : level]
    is_installed = "." not in name and name.isidentifier() and is_importable(name)
    if is_installed:
        return [parents[0], *added]
    roots = [folder for folder in parents[:2] if is_project(folder)][:1]
    holders = (f.parent for root in roots for f in files_under(root) if f.name == f"{name}.py")
    return [parents[0], *added, *holders, *parents[1:4]]


@cache
def files_at(path: Path) -> list[Path]:
    """The module or the package that this path, with no suffix, may mean."""
    return [f.resolve() for f in (Path(f"{path}.py"), path / "__init__.py") if f.is_file()]


@cache
def is_project(folder: Path) -> bool:
    """Is it the root of one author's work, and not a folder of many authors'?"""
    return any(
        re.match(r"readme|\.git$|pyproject|setup\.py", f.name.lower()) for f in folder.glob("*")
    )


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
