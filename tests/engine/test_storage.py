import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier

from arguendo.engine import storage
from arguendo.engine.compiled import Condition, Region
from arguendo.engine.ensemble import LEAF
from arguendo.engine.importers import compile_model
from arguendo.errors import InputError
from tests.engine.importers.support import DATA, GOOD, encoded, judge


@pytest.fixture(scope="module")
def compiled():
    forest = RandomForestClassifier(3, random_state=0)
    model = CalibratedClassifierCV(forest, method="isotonic", ensemble=False, cv=2)
    return compile_model(encoded(model).fit(DATA, GOOD), DATA, "good")


@pytest.fixture
def path(compiled, tmp_path):
    storage.save(compiled, tmp_path / "model.npz")
    return tmp_path / "model.npz"


def test_a_saved_model_comes_back_the_same(compiled, path):
    loaded = storage.load(path)
    assert (loaded.axes, loaded.regions, loaded.link) == (
        compiled.axes,
        compiled.regions,
        compiled.link,
    )
    assert loaded.fingerprint == compiled.fingerprint
    assert judge(loaded, DATA)[0] == judge(compiled, DATA)[0]


def test_the_fingerprint_follows_the_content(compiled):
    others = [replace(compiled, desired="bad"), replace(compiled, leaves=compiled.leaves[::-1])]
    assert len({each.fingerprint for each in [compiled, *others]}) == 3


def test_loading_imports_nothing_heavy(path):
    code = "import sys; from arguendo.engine import storage; storage.load(sys.argv[1]); "
    code += "sys.exit(bool({'pandas', 'scipy', 'sklearn'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_a_missing_cut_short_or_altered_file_is_refused(path):
    whole = path.read_bytes()
    middle = len(whole) // 2
    for content in (b"", whole[:middle], whole[:middle] + b"\xff" * 400 + whole[middle + 400 :]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged"):
            storage.load(path)
    with pytest.raises(InputError, match="There is no file"):
        storage.load(path.with_name("other.npz"))


def test_a_newer_format_is_named_as_such(compiled, path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "VERSION", 99)
        storage.save(compiled, path)
    with pytest.raises(InputError, match=r"has format 99.*Upgrade"):
        storage.load(path)


@pytest.mark.parametrize("value", [-7, 30_000])
@pytest.mark.parametrize(
    ("kind", "field"),
    [
        ("leaf", "test"),
        ("set", "test"),
        ("cut", "test"),
        ("cut", "feature"),
        ("cut", "left"),
        ("set", "right"),
    ],
)
def test_an_index_out_of_bounds_never_reaches_the_kernel(compiled, path, kind, field, value):
    nodes = compiled.nodes.copy()
    leaf, by_set = nodes["feature"] == LEAF, nodes["by_set"] == 1
    nodes[field][{"leaf": leaf, "set": by_set, "cut": ~leaf & ~by_set}[kind].argmax()] = value
    storage.save(replace(compiled, nodes=nodes), path)
    with pytest.raises(InputError, match="is damaged"):
        storage.load(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda own: {"roots": own.roots + 1},
        lambda own: {"cover": own.cover[1:]},
        lambda own: {"sets": own.sets[:0]},
        lambda own: {"base": np.zeros(5)},
        lambda own: {"leaves": own.leaves * np.nan},
        lambda own: {"axes": own.axes[:2]},
        lambda own: {"regions": (*own.regions, Region("good", (Condition(2, 0, 0.0),)))},
        lambda own: {"link": own.link.then("cosine")},
    ],
)
def test_parts_that_do_not_fit_together_are_refused(compiled, path, change):
    storage.save(replace(compiled, **change(compiled)), path)
    with pytest.raises(InputError, match="is damaged"):
        storage.load(path)
