"""The ASGI app: the pages, the API and their records."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Event, Thread

from fastapi import FastAPI

from arguendo.corpora.domain import Domain
from arguendo.corpora.live import Live
from arguendo.review import database
from arguendo.review.office import Office
from arguendo.review.webhooks import Courier
from arguendo.web.access import Door
from arguendo.web.api import applicant, desk, exhibits, operator, public, staff, turns
from arguendo.web.api.reference import add_reference
from arguendo.web.failures import Failure, handle_failures
from arguendo.web.floor import Floor
from arguendo.web.guard import Guard
from arguendo.web.metrics import Metrics
from arguendo.web.pages.routes import add_pages
from arguendo.web.settings import Settings, beside
from arguendo.web.voice import add_voice

ROUTERS = (
    public.router,
    applicant.router,
    exhibits.router,
    desk.router,
    staff.router,
    operator.router,
)


def create_app(
    domain: str | Path | Domain,
    db: str | Path = database.DEFAULT,
    settings: Settings | None = None,
    trust: bool = False,
) -> FastAPI:
    """Given a folder, it takes up each new model that is put there.

    With no `settings`, they are read from `site.toml` in that folder, if it has one.
    """
    settings = settings or Settings.read(None if isinstance(domain, Domain) else beside(domain))
    current = (lambda: domain) if isinstance(domain, Domain) else Live(domain, trust).current
    office = Office(database.Database(db), current, settings)
    if settings.table_alerts:
        office.alerts.fill()
    # An app that is mounted in another is told of no start-up, so the couriers can't wait for one.
    stop = Event()
    for hook in settings.webhooks:
        courier = Courier(office.db, str(hook.url), hook.secret)
        Thread(target=courier.run, args=(stop,), name="webhooks", daemon=True).start()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        stop.set()
        office.db.close()

    app = FastAPI(
        title="Arguendo",
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would export paths
        responses={"4XX": {"model": Failure}},
    )
    app.state.office, app.state.settings = office, settings
    app.state.door, app.state.metrics = Door(settings), Metrics()
    app.state.floor = Floor(
        1 if office.db.embedded else 2
    )  # one works while the other waits for it
    app.add_middleware(Guard, settings=settings, metrics=app.state.metrics)
    handle_failures(app)
    turns.add_turns(app)  # first, as routes are tried in order
    for router in ROUTERS:
        app.include_router(router)
    add_reference(app)
    add_pages(app)
    if settings.voice:
        add_voice(app, settings)
    return app
