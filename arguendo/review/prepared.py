"""Statements that go straight to the driver.

SQLAlchemy takes several times as long over a small statement as the database does. So for those
that turns run, it only writes the SQL and says how to convert the values.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor

Statement: TypeAlias = sa.Select[*tuple[Any, ...]] | sa.Insert | sa.Delete
Values: TypeAlias = Mapping[str, Any]
Converter: TypeAlias = Callable[[Any], Any]


class Prepared:
    """The dialect must name its parameters. An insert takes a value for every column."""

    def __init__(self, statement: Statement, dialect: sa.Dialect) -> None:
        compiled = statement.compile(dialect=dialect)
        self._sql = str(compiled)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        self._writers = _needed(
            (name, bind.type.dialect_impl(dialect).bind_processor(dialect))
            for name, bind in binds.items()
        )
        self._readers = _needed(
            (place, column.type.dialect_impl(dialect).result_processor(dialect, None))
            for place, column in enumerate(statement.exported_columns)
        )

    def run(self, cursor: DBAPICursor, values: Values) -> list[Any] | None:
        """The first row, if there is one."""
        given = {**self._constants, **values}
        for name, write in self._writers.items():
            given[name] = write(given[name])
        cursor.execute(self._sql, given)
        if not (cursor.description and (rows := cursor.fetchall())):
            return None
        row = list(rows[0])
        for place, read in self._readers.items():
            row[place] = read(row[place])
        return row


def _needed(converters: Iterable[tuple[Any, Converter | None]]) -> dict[Any, Converter]:
    return {key: each for key, each in converters if each}
