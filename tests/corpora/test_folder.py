import shutil
import subprocess
import sys
from dataclasses import fields

import pytest

from arguendo import Domain, InputError, ModelError
from arguendo.corpora import folder, keys, table
from arguendo.schema import Category, Feature, Interval, Outcome
from tests.corpora.loans import COUNT, domain_of, loans, with_columns


@pytest.fixture(scope="module")
def domain():
    return domain_of(loans(), held_out=range(20))


@pytest.fixture
def saved(domain, tmp_path):
    domain.save(tmp_path / "loans")
    return tmp_path / "loans"


def edit(saved, old, new):
    path = saved / "domain.toml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_saved_domain_opens_as_it_was(domain, saved):
    opened = Domain.load(saved)
    assert (opened.schema, opened.fingerprint) == (domain.schema, domain.fingerprint)
    for row in range(COUNT):
        assert repr(opened.case(row)) == repr(domain.case(row))
        assert opened.rows.truth[row] == domain.rows.truth[row]
    assert opened.rows.held_out.tolist() == domain.rows.held_out.tolist()


def test_every_annotation_survives_saving(tmp_path):
    awkward = with_columns(**{'a "b".c': ["x\ny", "é"], "d_1": [0, 1], "d_2": [1, 0]})
    for number, domain in enumerate([Domain.load("credit"), Domain.load("credit-tree"), awkward]):
        domain.save(tmp_path / str(number))
        opened = Domain.load(tmp_path / str(number))
        assert opened.schema == domain.schema
        assert (opened.name, opened.personas) == (domain.name, domain.personas)


@pytest.mark.parametrize(
    ("record", "known"),
    [(Feature, keys.FEATURE), (Category, keys.CATEGORY), (Outcome, keys.OUTCOME)],
)
def test_every_field_of_the_schema_has_a_key(record, known):
    assert {field.name for field in fields(record)} - {"name"} <= known.keys()


def test_opening_imports_no_heavy_library(saved):
    code = (
        f"import sys, arguendo; arguendo.Domain.load({str(saved)!r}).case(0);"
        "print({'pandas', 'sklearn', 'scipy', 'tomlkit'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_edits_take_effect(saved):
    edit(saved, "[features.debt]\n", "[features.debt]\nlimits = [100, 300]\nprotected = true\n")
    edit(saved, "whole = true\nrange = [1, 5]\nstep = 1\n", "categorical = true\n")
    edit(saved, '["None", "clerk", "cook"]', '[{ value = "cook", aliases = ["chef"] }]')
    schema = Domain.load(saved).schema
    assert schema["debt"].forbidden
    assert schema["debt"].range == Interval(100, 300)
    assert schema["region"].values == (1, 2, 3, 4, 5)
    assert schema["job"].values == ("cook", "None", "clerk")


def test_annotations_are_optional(domain, saved):
    stamp = f'version = 1\r\nfingerprint = "{domain.fingerprint}"\r\n'
    (saved / "domain.toml").write_text(stamp, encoding="utf-8-sig")
    schema = Domain.load(saved).schema
    assert (schema["debt"], schema["job"]) == (domain.schema["debt"], domain.schema["job"])


def under(feature, line):
    return f"[features.{feature}]\n", f"[features.{feature}]\n{line}\n"


def before_features(lines):
    return "[features.age]\n", f"{lines}\n[features.age]\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            *under("debt", "protcted = true"),
            "features.debt: .*'protcted'. Did you mean 'protected'",
        ),
        (*under("debt", 'fixed = "yes"'), "features.debt.fixed: Give true or false"),
        (*under("debt", 'aliases = "owed"'), "features.debt.aliases: Give a list"),
        (*under("debt", 'direction = "less"'), 'features.debt.direction: Give "up" or "down"'),
        (*under("debt", "effort = 0"), "features.debt.effort: Give a number above 0"),
        (*under("debt", "limits = [9, 1]"), "features.debt.limits: .*lowest first"),
        (*under("debt", "limits = [900, 999]"), "features.debt: .*outside its limits"),
        (*under("debt", "permitted = true"), "Add protected = true"),
        (*under("debt", "ordered = true"), "Only categories can be ordered"),
        (*under("debt", "fixed = True"), r"not valid TOML: .*line \d+"),
        (*under("job", "step = 2"), "features.job: .*Remove the keys of a number: step"),
        (*under("job", 'expected = "up"'), "Add ordered = true"),
        (*under("job", "categorical = false"), "remove categorical = false"),
        ("step = 1\n", "step = 0.5\n", "A step of 0.5 is not whole"),
        ('"clerk", ', '"clerck", ', r"features.job.categories\[2\]: .*Did you mean 'clerk'"),
        ('"clerk", ', '"cook", ', "'cook' is listed twice"),
        (', "cook"]', "]\nordered = true", "least to most: 'cook' is absent"),
        ("[features.debt]", "[features.debts]", "no feature 'debts'. Did you mean 'debt'"),
        ('value = "no"', 'value = "nope"', r"outcomes\[1\]: There is no outcome 'nope'"),
        ('desired = "yes"', 'desired = "no"', "desired: The model was compiled for 'yes'"),
        ("version = 1", "version = 2", "version 2.*Upgrade Arguendo"),
        (*before_features('[[links]]\nlesser = "age"'), r"links\[1\]: Add the key 'greater'"),
        (*before_features('[[links]]\nlesser = "age"\ngreater = "job"'), "job has categories"),
        (*before_features('[[links]]\none_hot = ["owner", "age"]'), "age is not a dummy"),
        (*before_features('[[personas]]\nname = "A"\nrow = 500'), r"personas\[1\]: .*0 to 119"),
    ],
)
def test_a_mistake_is_named_with_its_key_and_a_fix(saved, old, new, message):
    edit(saved, old, new)
    with pytest.raises(InputError, match=message) as caught:
        Domain.load(saved)
    assert "domain.toml" in str(caught.value)


def test_another_models_file_is_refused(saved):
    shutil.copy(folder.BUNDLED / "credit" / folder.MODEL, saved)
    with pytest.raises(ModelError, match="does not match the fingerprint"):
        Domain.load(saved)


@pytest.mark.parametrize("file", [folder.MODEL, table.CELLS, table.LAYOUT])
def test_a_damaged_or_absent_file_is_named(saved, file):
    (saved / file).write_bytes((saved / file).read_bytes()[:200])
    with pytest.raises(InputError, match="loans"):
        Domain.load(saved)
    (saved / file).unlink()
    with pytest.raises(InputError, match=file):
        Domain.load(saved)


def test_an_unknown_name_lists_the_bundled_domains():
    with pytest.raises(InputError, match="credit, credit-tree"):
        Domain.load("kredit")


def test_only_a_domain_is_overwritten_and_only_when_asked(domain, saved):
    credit = Domain.load("credit")
    with pytest.raises(InputError, match="already exists"):
        credit.save(saved)
    with pytest.raises(InputError, match="already exists"):
        credit.save(saved.parent, overwrite=True)
    assert Domain.load(saved).fingerprint == domain.fingerprint
    credit.save(saved, overwrite=True)
    assert Domain.load(saved).fingerprint == credit.fingerprint


def test_a_failed_save_leaves_things_as_they_were(domain, saved, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(table, "save", fail)
    for place in (saved, saved.with_name("new")):
        with pytest.raises(InputError, match="No space left"):
            Domain.load("credit").save(place, overwrite=True)
    assert list(saved.parent.iterdir()) == [saved]
    assert Domain.load(saved).fingerprint == domain.fingerprint
