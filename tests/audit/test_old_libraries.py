"""Calls that the libraries once took still work, and give what they gave then."""

import pytest

from adaboost_ref.audit import audit
from tests.audit.base import BASE

FRAME = "pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']})"
CLAIMS = {
    "numpy": "np.delete([np.ones(2), np.ones(3), np.ones(1)], 1)[1].tolist() == [1]",
    "numpy, ragged": "np.array([[1], [2, 3]]).shape == (2,)",
    "numpy, floating": "np.ones(1, int).astype(np.floating).dtype == 'float64'",
    "numpy, scalar": "np.asscalar(np.array([3])) == 3",
    "pandas, groups": f"len({FRAME}.groupby(['b'], axis=0)) == 2",
    "pandas": f"list({FRAME}.drop('a', 1)) == ['b']",
    "pandas, axis too": f"list({FRAME}.drop(columns='a', axis=1)) == ['b']",
    "pandas, numbers": "list(pd.to_numeric(pd.Series(['1', 'x']), errors='ignore')) == ['1', 'x']",
    "pandas, dummies": f"(pd.get_dummies({FRAME})['b_x'].to_numpy() - True).dtype == 'uint8'",
    "pandas, median": "pd.Series(['1', '2', '9']).median() == 2",
    "pandas, draws": f"len({FRAME}.sample(2, weights=[1, 9])) == 2",
    "scipy": "stats.mode([3, 3, 1])[0][0] == 3",
    "sklearn": "set(load_digits(2).target) == {0, 1}",
}
IMPORTS = {
    "numpy": "import numpy as np\n",
    "pandas": "import pandas as pd\n",
    "scipy": "from scipy import stats\n",
    "sklearn": "from sklearn.datasets import load_digits\n",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CLAIMS)
def test_an_old_call_does_not_stop_the_training(tmp_path, name):
    pytest.importorskip(package := name.partition(",")[0])
    path = tmp_path / "theirs.py"
    claim = f"    assert {CLAIMS[name]}\n    model = []"
    path.write_text(IMPORTS[package] + BASE.replace("    model = []", claim))
    assert audit(path).verdict in ("exact", "convention")


@pytest.mark.slow
def test_a_column_that_is_changed_in_place_changes_its_frame(written):
    relabel = """\
    table = pd.DataFrame({"y": [int(label > 0) for label in y]})
    table["y"].replace(0, -1, inplace=True)
    y, model = table["y"].tolist(), []"""
    path = written(("    model = []", relabel), code=IMPORTS["pandas"] + BASE)
    assert audit(path).verdict == "convention"
