"""A server spares its requests the collector's pauses, but still frees what is held in cycles."""

import gc
import math
import weakref

import pytest
import uvicorn

from arguendo import Domain
from arguendo.web import collecting, server
from arguendo.web.app import create_app
from tests.web.serving import eventually


@pytest.fixture
def while_serving(tmp_path, monkeypatch):
    """Calls a function in place of uvicorn, with the collector as `arguendo serve` sets it."""

    def run(domain, call):
        monkeypatch.setattr(uvicorn.Server, "run", lambda *_: call())
        app = create_app(domain, tmp_path / "db")
        server.run(app, None)
        app.state.office.db.close()

    monkeypatch.setattr(server, "LOGGING", None)
    yield run
    gc.unfreeze()


@pytest.mark.parametrize(("busy", "wait"), [(math.inf, math.inf), (-1, 0.2)])
def test_a_replaced_model_is_freed_on_a_quiet_site_and_a_busy_one(
    while_serving, monkeypatch, busy, wait
):
    def replace():
        domain = Domain.load("credit")
        domain.persona(1).confidence()  # the rows and their table now hold each other
        gc.collect()  # so that it is old
        old, domain = weakref.ref(domain.rows), None
        eventually(lambda: old() is None, 10)

    monkeypatch.setattr(collecting, "FULL_COLLECTION", 0.05)
    monkeypatch.setattr(collecting, "BUSY", busy)
    monkeypatch.setattr(collecting, "LONGEST_WAIT", wait)
    while_serving("credit", replace)


def test_texts_and_pictures_are_collected_as_often_as_usual(while_serving):
    usual, set_to = gc.get_threshold(), []
    while_serving("sentiment", lambda: set_to.append(gc.get_threshold()))
    assert set_to == [usual]
