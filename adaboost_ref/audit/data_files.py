"""The author's own data files: find them, and hand their code short copies in a scratch folder."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp
from typing import Any

from ..child import OUTPUT
from .roles import words_of
from .words import Word

USUAL_LINES, FEW_LINES = 150, 40  # of each data file; the few are for slow code
MOST_ENTRIES = 5000  # looked through, under their folder
TEXT = {"", ".csv", ".tsv", ".txt", ".dat", ".data", ".arff", ".train", ".test"}
VAGUE = r".{,3}$|file|path|name|data|self|args|argv"  # words in the name of a variable
ARCHIVE = ".npz"
HEADING = rb"[@%#]"


@dataclass
class DataFiles:
    """Stands between one run and its files. A text of over `most_lines` is thinned to that."""

    folder: Path
    most_lines: int
    offset: int = 0  # another offset keeps other lines
    invent: Callable[[Path, str, int], None] | None = None  # writes one, by its name and offset
    missing: list[str] = field(default_factory=list)  # the names of such files
    typed: Sequence[str] = ()  # the words that we gave it on its command line
    is_our_choice: bool = False  # did we tell it which of several files to read?
    used: dict[Path, int] = field(default_factory=dict)  # their files, and how many lines each has

    @cached_property
    def scratch(self) -> Path:
        return Path(mkdtemp())

    def here(self, path: Any, reads: bool, called: str) -> Any:
        """Where their code may read or write what it knows under this path, and so calls."""
        if reads and (isinstance(path, Word) or PureWindowsPath(str(path)).name in self.typed):
            self.is_our_choice = len(training_files(self.folder)) > 1
        if isinstance(path, Word):
            typed = data_file(self.folder) if path.isdigit() else str(path)
            path = file_called(called, self.folder) or typed if reads else "output"
        if not isinstance(path, str | Path) or Path(path).is_relative_to(self.scratch):
            return path
        found = self.scratch / re.sub(r"[/\\:]", "_", str(path))[-200:]
        theirs = find(self.folder, path) if reads and not found.exists() else None
        if theirs and theirs.is_file() and theirs.suffix.lower() in TEXT:
            with theirs.open("rb") as text:
                lines = text.readlines(OUTPUT // 2)
            self.used[theirs] = len(lines)
            found.write_bytes(b"".join(self.thinned(lines)))
        elif theirs:
            self.used[theirs], found = 0, theirs
        elif reads and not found.exists() and Path(path).suffix.lower() in {*TEXT, ARCHIVE}:
            self.missing.append(name := parts_of(path)[-1])
            if self.invent:
                self.invent(found, Path(name).stem, self.offset)
        return found if isinstance(path, Path) else str(found)

    def thinned(self, lines: list[bytes]) -> list[bytes]:
        """The headings, and lines from all over, since many files are sorted by class."""
        count = len(lines)
        if count <= self.most_lines + 1:
            return lines
        kept = {
            (k * count // self.most_lines + self.offset) % count for k in range(self.most_lines)
        }
        return [v for k, v in enumerate(lines) if k in kept or not k or re.match(HEADING, v)]

    def fewer(self, tables: tuple[Any, ...]) -> tuple[Any, ...]:
        """For slow code, a part of the arrays that it is about to train on."""
        lengths = {len(table) if hasattr(table, "ndim") and table.ndim else 0 for table in tables}
        if self.most_lines > FEW_LINES or len(lengths) > 1 or min(lengths) <= 2 * USUAL_LINES:
            return tables
        part = slice(self.offset, None, min(lengths) // FEW_LINES)
        return tuple(
            table.iloc[part].reset_index(drop=True) if hasattr(table, "iloc") else table[part]
            for table in tables
        )


def find(folder: Path, path: str | Path) -> Path | None:
    """The longest end of the path, from this folder or one just above; else the name, below it."""
    if os.path.exists(found := folder / os.path.expanduser(path)):
        return found
    parts = parts_of(path)
    for found in places_for(parts, folder):
        if os.path.exists(found):  # False for a bad name
            return found
    named = (file for file in files_under(folder) if parts and alike(file.name, parts[-1]))
    found_by_name = next(named, None)
    if not found_by_name and parts and "test" in parts[-1].lower():  # we need only the training
        return next(iter(training_files(folder)), None)
    return found_by_name


def data_file(folder: Path) -> str:
    return next((file.name for file in training_files(folder)), "data.csv")


def file_called(variable: str, folder: Path) -> str | None:
    """For `features_file`, the first file with "feature" in its name."""
    stems = [word.rstrip("s") for word in words_of(variable) if not re.match(VAGUE, word)]
    names = (file.name for file in training_files(folder))
    return next((name for name in names if any(stem in name.lower() for stem in stems)), None)


def alike(one: str, other: str) -> bool:
    """But for letter case, spaces and punctuation, which uploading a file often changes."""
    return re.sub(r"[\W_]", "", one.lower()) == re.sub(r"[\W_]", "", other.lower())


def parts_of(path: str | Path) -> list[str]:
    """Split at either slash, since the author may have used either system."""
    return [part for part in PureWindowsPath(path).parts if part.strip("/\\")]


def places_for(parts: list[str], folder: Path) -> Iterator[Path]:
    """Each end of the path, the longest first, from this folder and the two above it."""
    for start in range(len(parts)):
        for base in (folder, *folder.parents[:2]):
            yield base.joinpath(*parts[start:])


@cache
def files_under(folder: Path) -> list[Path]:
    return sorted(islice(folder.rglob("*"), MOST_ENTRIES))


def training_files(folder: Path) -> list[Path]:
    """The files that might hold their training data, the likeliest first."""
    tables = [
        file
        for file in files_under(folder)
        if file.suffix.lower() in TEXT and file.is_file()
        if file.suffix or re.search("train|data", file.name.lower())
        if not re.search("readme|requirements|licen[sc]e", file.name.lower())
    ]
    return sorted(
        tables, key=lambda f: (f.stem != "train", "train" not in f.name.lower(), len(f.parts))
    )
