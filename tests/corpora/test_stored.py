"""Folders saved in each format version. Never write them again: add new ones beside them."""

from pathlib import Path

import pytest

from arguendo import Domain

STORED = sorted((Path(__file__).parent / "stored").iterdir())


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_a_folder_of_an_earlier_version_opens_whole(folder):
    domain = Domain.load(folder)
    assert domain.schema.protected == ("age",)
    assert len(domain.rows) == 20
    assert all(domain.case(row).outcome == domain.rows.truth[row] for row in range(20))
    assert domain.case({"age": 24, "job": "cook"}).recourse().changes == {"job": "nurse"}
