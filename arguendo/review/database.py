"""SQLite or PostgreSQL, with transactions that are on disk when they end."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.engine.interfaces import DBAPIConnection, DBAPICursor
from sqlalchemy.pool import ConnectionPoolEntry

from arguendo.errors import InputError, extra
from arguendo.review.prepared import Prepared, Statement, Values
from arguendo.review.refusals import Unavailable

_log = logging.getLogger(__name__)

DEFAULT = "arguendo.db"
PATIENCE = 10
"""Seconds to wait for a connection or a lock."""
TRUSTED = 0.1
"""Seconds after its last use in which a connection is taken to be alive."""

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_LOCK = int.from_bytes(b"arguendo")  # PostgreSQL's advisory locks are named by a number


class Database:
    """Opens a SQLite file or a `postgresql://` URL, and brings its tables up to date."""

    def __init__(self, url: str | Path = DEFAULT) -> None:
        address = _address(str(url))
        self.embedded = address.get_backend_name() == "sqlite"
        self.engine = _sqlite(address) if self.embedded else _postgresql(address)
        # SQLite makes a second writer poll. Queueing here hands over at once.
        self._writing: AbstractContextManager[object] = Lock() if self.embedded else nullcontext()
        self._begin = "BEGIN IMMEDIATE" if self.embedded else "BEGIN"
        self._prepared = cache(partial(Prepared, dialect=self.engine.dialect))
        try:
            self._migrate()
        except (Unavailable, sa.exc.DatabaseError, CommandError) as error:
            self.close()
            # Not the whole URL, whose query may hold a password.
            raise InputError(
                f"The database {address.database} can't be used: {_cause(error)}"
            ) from error

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """Each statement is a transaction of its own."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.DataError as error:
            raise _unstorable() from error
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            raise _unavailable(error) from error

    @contextmanager
    def write(self, *, exclusive: bool = False) -> Iterator[sa.Connection]:
        """One transaction. The `exclusive` ones run one at a time, across all workers."""
        with self._writing, self.read() as connection:
            connection.exec_driver_sql(self._begin)
            if exclusive and not self.embedded:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
            yield connection
            # Not `commit()`: if that fails, SQLAlchemy pools the connection with no rollback.
            connection.exec_driver_sql("COMMIT")

    def first(self, query: Statement, values: Values) -> list[Any] | None:
        """The quick way to one row. The query is compiled once, so it must be a constant."""
        with self._cursor() as cursor:
            return self._prepared(query).run(cursor, values)

    def store(self, steps: Sequence[tuple[Statement, Values]]) -> None:
        """As `first`, for a transaction whose statements are known beforehand."""
        with self._writing, self._cursor() as cursor:
            if several := len(steps) > 1:
                cursor.execute(self._begin)
            for statement, values in steps:
                self._prepared(statement).run(cursor, values)
            if several:
                cursor.execute("COMMIT")

    @contextmanager
    def _cursor(self) -> Iterator[DBAPICursor]:
        """The driver's own. The pool rolls back whatever is left uncommitted."""
        driver, connection = self.engine.dialect.loaded_dbapi, None
        try:
            connection = self.engine.raw_connection()
            yield connection.cursor()
        except driver.IntegrityError as error:
            raise sa.exc.IntegrityError(None, None, error) from error
        except driver.DataError as error:
            raise _unstorable() from error
        except (driver.OperationalError, driver.InterfaceError, sa.exc.TimeoutError) as error:
            if connection:
                connection.invalidate()
            raise _unavailable(error) from error
        finally:
            if connection:
                connection.close()

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds copies of deleted rows."""
        deadline = monotonic() + PATIENCE
        while self.embedded and not self._truncate():
            if monotonic() > deadline:
                _log.warning("Erased rows stay in SQLite's log until it is overwritten.")
                return
            sleep(0.01)

    def _truncate(self) -> bool:
        """SQLite waits for readers and writers, but not for another worker's checkpoint."""
        with self._writing, self.read() as connection:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "arguendo.review:migrations")
        with self.write(exclusive=True) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _address(url: str) -> sa.URL:
    try:
        address = sa.make_url(url) if "://" in url else sa.URL.create("sqlite", database=url)
    except (sa.exc.ArgumentError, ValueError):
        address = sa.URL.create("")
    if address.get_backend_name() in ("postgresql", "postgres"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:"):
        return address
    raise InputError("The database must be a SQLite file, or postgresql://USER@HOST/NAME.")


def _sqlite(address: sa.URL) -> sa.Engine:
    path = Path(str(address.database)).expanduser().absolute()
    try:
        if not path.exists():
            path.touch(0o600)  # SQLite gives its other files the same mode
    except OSError as error:
        raise InputError(f"{path} can't be made: {error.strerror}. Choose another place.") from None
    engine = sa.create_engine(
        address.set(database=str(path)),
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        paramstyle="named",
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(address: sa.URL) -> sa.Engine:
    with extra("postgresql"):
        engine = sa.create_engine(
            address,
            connect_args={
                "connect_timeout": PATIENCE,
                "client_encoding": "utf8",
                "autocommit": True,
            },
            pool_size=10,
            max_overflow=0,
            pool_timeout=PATIENCE,
            pool_use_lifo=True,
            hide_parameters=True,
        )

    @sa.event.listens_for(engine, "checkin")
    def note(_: object, entry: ConnectionPoolEntry) -> None:
        entry.info["used"] = monotonic()

    @sa.event.listens_for(engine, "checkout")
    def ping(connection: DBAPIConnection, entry: ConnectionPoolEntry, _: object) -> None:
        """As `pool_pre_ping`, which would double a busy worker's round trips."""
        if monotonic() - entry.info.get("used", inf) > TRUSTED:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise sa.exc.InvalidatePoolError from error

    return engine


def _unstorable() -> InputError:
    return InputError("A value can't be stored. Leave out control characters.")


def _unavailable(error: Exception) -> Unavailable:
    _log.error("The database failed: %s", _first_line(error))
    return Unavailable(
        "The records can't be reached or saved just now, as the database is down or its disk is "
        "full. Try again shortly."
    )


def _first_line(error: BaseException) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _cause(error: Exception) -> str:
    if isinstance(error, CommandError):
        return "a newer Arguendo has written to it. Upgrade Arguendo."
    return f"{_first_line(error.__cause__ or error)}. Check --db."
