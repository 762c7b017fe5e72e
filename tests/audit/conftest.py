import pytest

from tests.audit.base import BASE


@pytest.fixture
def written(tmp_path):
    """Write BASE with each (old, new) replaced, and give its path."""

    def write(*edits, name="theirs.py", code=BASE):
        for old, new in edits:
            assert old in code
            code = code.replace(old, new)
        for package in ("numpy", "pandas"):
            if f"import {package}" in code:
                pytest.importorskip(package)
        (tmp_path / name).write_text(code)
        return tmp_path / name

    return write
