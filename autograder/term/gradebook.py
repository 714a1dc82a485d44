"""nbgrader's gradebook, with three tables of our own beside nbgrader's.

Importing nbgrader takes seconds, and its look-ups add up the whole gradebook for each row that
they load. So only making a gradebook and entering a notebook's cells are left to it.
"""

import contextlib
import os
import sysconfig
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError

from autograder.assignment import GRADE_PREFIX
from autograder.course import Course
from autograder.errors import CourseError, describe_os_error
from autograder.term.places import Places

_OURS = sql.MetaData()
_NAME = sql.String(128)
sql.Table(
    "overfit_known_as",
    _OURS,
    sql.Column("student_id", _NAME, primary_key=True),
    sql.Column("kind", _NAME, primary_key=True),
    sql.Column("value", _NAME, primary_key=True),
)
sql.Table(
    "overfit_extension",
    _OURS,
    sql.Column("student_id", _NAME, primary_key=True),
    sql.Column("assignment", _NAME, primary_key=True),
    sql.Column("source", _NAME, primary_key=True),
    sql.Column("until", sql.DateTime),
    sql.Column("days", sql.Float),
)
sql.Table(  # the date in course.toml when it was last copied, to tell which was changed since
    "overfit_due_date",
    _OURS,
    sql.Column("assignment", _NAME, primary_key=True),
    sql.Column("copied", sql.DateTime),
)


@dataclass
class Rows:
    """One student's submission. Grades and comments are keyed by exercise or question."""

    id: str
    notebook_id: str
    timestamp: datetime | None
    extension: timedelta | None
    penalty: float | None
    grades: dict[str, Any] = field(default_factory=dict)
    comments: dict[str, Any] = field(default_factory=dict)


@dataclass
class Cells:
    """An assignment's notebook. Each of the maps is keyed by exercise or question."""

    assignment_id: str
    notebook_id: str
    graded: dict[str, str]  # the cells' ids
    commented: dict[str, str]
    points: dict[str, float]


class Book:
    """Changes are stored by `commit`. Until a gradebook exists, every table reads as empty."""

    def __init__(self, course: Course, places: Places, db: sql.Connection | None) -> None:
        self.course, self.places, self._db = course, places, db
        self._schema = sql.MetaData()
        self._names = set(sql.inspect(db).get_table_names()) if db else set()

    def require(self) -> None:
        if self._db is None:
            raise CourseError(
                "There is no gradebook yet. Run `nbgrader autograde ASSIGNMENT` first."
            )

    @property
    def url(self) -> sql.URL:
        assert self._db is not None
        return self._db.engine.url

    def select(self, table: str, **equal: Any) -> list[Any]:
        if table not in self._names:
            return []
        return list(self._run(sql.select(self._table(table)).filter_by(**equal)))

    def insert(self, table: str, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._run(sql.insert(self._table(table)), rows)

    def update(self, table: str, where: dict[str, Any], **values: Any) -> None:
        self._run(sql.update(self._table(table)).filter_by(**where).values(values))

    def delete(self, table: str, **equal: Any) -> None:
        self._run(sql.delete(self._table(table)).filter_by(**equal))

    def replace(self, table: str, where: dict[str, Any], **values: Any) -> None:
        self.delete(table, **where)
        self.insert(table, [where | values])

    def commit(self) -> None:
        if self._db:
            self._db.commit()

    def cells(self, assignment: str) -> Cells | None:
        """None for an assignment that has not been entered."""
        found = self.select("assignment", name=assignment)
        found = found and self.select("notebook", assignment_id=found[0].id, name=assignment)
        if not found:
            return None
        cells = Cells(found[0].assignment_id, found[0].id, {}, {}, {})
        points = {cell.id: cell.max_score for cell in self.select("grade_cells")}
        for cell in self.select("base_cell", notebook_id=cells.notebook_id):
            if cell.id in points:
                part = cell.name.removeprefix(GRADE_PREFIX)
                cells.graded[part], cells.points[part] = cell.id, points[cell.id]
            elif cell.type == "SolutionCell":
                cells.commented[cell.name] = cell.id
        return cells

    def submissions(
        self, cells: Cells, student: str | None = None, *, with_marks: bool = True
    ) -> dict[str, Rows]:
        """By student: everybody's, or only one's."""
        work, notebook = self._table("submitted_assignment"), self._table("submitted_notebook")
        chosen = [
            notebook.c.assignment_id == work.c.id,
            notebook.c.notebook_id == cells.notebook_id,
        ]
        chosen += [work.c.student_id == student] if student is not None else []
        columns = work.c.id, notebook.c.id, work.c.timestamp, work.c.extension
        query = sql.select(work.c.student_id, *columns, notebook.c.late_submission_penalty)
        found = {row[0]: Rows(*row[1:]) for row in self._run(query.where(*chosen))}
        by_notebook = {rows.notebook_id: rows for rows in found.values()}
        kinds = {"grade": cells.graded, "comment": cells.commented} if with_marks and found else {}
        for kind, ids in kinds.items():
            table, parts = self._table(kind), {cell: part for part, cell in ids.items()}
            query = sql.select(table).where(table.c.cell_id.in_(parts))
            if student is not None:
                query = query.where(table.c.notebook_id.in_(by_notebook))
            for row in self._run(query):
                if rows := by_notebook.get(row.notebook_id):
                    getattr(rows, f"{kind}s")[parts[row.cell_id]] = row
        return found

    def add_submission(self, cells: Cells, student: str) -> Rows:
        work, notebook = uuid.uuid4().hex, uuid.uuid4().hex
        self.insert(
            "submitted_assignment",
            [{"id": work, "assignment_id": cells.assignment_id, "student_id": student}],
        )
        unflagged = {"flagged": False}
        self.insert(
            "submitted_notebook",
            [{"id": notebook, "assignment_id": work, "notebook_id": cells.notebook_id} | unflagged],
        )
        for table, ids, more in (
            ("grade", cells.graded, {"needs_manual_grade": True}),
            ("comment", cells.commented, {}),
        ):
            own = [{"id": uuid.uuid4().hex, "cell_id": cell} for cell in ids.values()]
            self.insert(table, [row | more | {"notebook_id": notebook} for row in own])
        return self.submissions(cells, student)[student]

    def _table(self, name: str) -> sql.Table:
        assert self._db is not None
        if name in _OURS.tables:
            if name not in self._names:  # only a write gets here
                _OURS.tables[name].create(self._db, checkfirst=True)
                self._names.add(name)
            return _OURS.tables[name]
        if name not in self._schema.tables:
            # SQLite stores a length of time as a date, so its type cannot be read back.
            typed = [sql.Column("extension", sql.Interval)] * (name == "submitted_assignment")
            sql.Table(name, self._schema, *typed, autoload_with=self._db, resolve_fks=False)
        return self._schema.tables[name]

    def _run(self, statement: Any, *rows: Any) -> Any:
        assert self._db is not None
        return self._db.execute(statement, *rows)


@contextlib.contextmanager
def open_gradebook(
    course: Course, *, create: bool = False, url: str | sql.URL | None = None
) -> Iterator[Book]:
    """`url` is for nbgrader's commands, whose options may name another gradebook."""
    places = Places(course)
    url = sql.make_url(url or places.db_url)
    file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
    with storage_errors():
        if file and not file.exists() and not create:
            yield Book(course, places, None)
            return
        engine = sql.create_engine(url, poolclass=sql.NullPool)
        if create and not sql.inspect(engine).has_table("alembic_version"):
            _make(places, url)
        if create and file and places.groupshared and file.stat().st_mode & 0o060 != 0o060:
            file.chmod(
                file.stat().st_mode | 0o060
            )  # SQLite makes it the owner's, whatever the umask
        with engine.connect() as db:
            yield Book(course, places, db)


def _make(places: Places, url: sql.URL) -> None:
    """nbgrader alone would start another Python, and import itself again, to learn its version."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory
    from nbgrader.api import Base, Gradebook
    from nbgrader.dbutil import ALEMBIC_DIR

    with sql.create_engine(url, poolclass=sql.NullPool).begin() as db:
        if not sql.inspect(db).get_table_names():
            Base.metadata.create_all(db)
            MigrationContext.configure(db).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    Gradebook(url, places.course_id).close()


def find_scripts() -> None:
    """nbgrader's own commands run `alembic`, and the environment may not be activated."""
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])


@contextlib.contextmanager
def storage_errors() -> Iterator[None]:
    """A full or read-only disk, or a gradebook that is in use, as a sentence."""
    again = "Nothing that was stored is lost. Put that right, and run the command again."
    try:
        yield
    except OSError as error:
        raise CourseError(f"{describe_os_error(error)} {again}") from None
    except DBAPIError as error:
        raise CourseError(f"The gradebook cannot be used: {error.orig}. {again}") from None
