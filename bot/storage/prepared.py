"""The statements that every move runs.

SQLAlchemy takes several times as long to run one as SQLite does, so SQLite's writer is handed the compiled text.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Boolean, Connection, Insert, Select, Update, exc
from sqlalchemy.dialects import sqlite


class Prepared:
    """Every value must be a named parameter. `columns` are those that an update or insert sets, if not all."""

    def __init__(self, statement: Select[Any] | Insert | Update, columns: Sequence[str] | None = None) -> None:
        self._statement = statement
        self._text = str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns))
        self._flags = [isinstance(column.type, Boolean) for column in statement.exported_columns]

    def run(self, connection: Connection, values: Mapping[str, object]) -> Sequence[Sequence[Any]]:
        driver = connection.connection.driver_connection
        if not isinstance(driver, sqlite3.Connection):
            result = connection.execute(self._statement, values)
            return result.all() if result.returns_rows else ()
        try:
            rows = driver.execute(self._text, values).fetchall()
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(self._text, None, error, sqlite3.Error) from error
        return [[bool(cell) if flag else cell for cell, flag in zip(row, self._flags, strict=True)] for row in rows]
