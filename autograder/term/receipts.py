"""What is known about one student's folder in `submitted/`: whose it is, and when it came."""

import contextlib
import re
import zoneinfo
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Self

import dateutil.parser
import dateutil.tz
import msgspec

from autograder.errors import CourseError
from autograder.intake.files import RECEIPT

TIMESTAMP = "timestamp.txt"  # nbgrader's. We write one only for an exact time.
_AS_NBGRADER_WRITES = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d{6})? UTC")


class Receipt(msgspec.Struct, omit_defaults=True):
    """Work from nbgrader's exchange has none. One from 1.1.0 has only the first two fields."""

    number: str = ""  # Canvas's user id, or Moodle's participant number
    exact_time: bool = True  # 1.1.0 also stored guesses
    lms: str = ""
    group: str | None = None
    filed_under: str = ""  # the number in the download, where it was a team's or a team-mate's
    late_for: datetime | None = None  # the due date at the time, where Canvas said only "late"
    late: bool = False
    not_before: datetime | None = None  # the time of the work that this replaced
    downloaded: datetime | None = None
    attachments: dict[str, str] = {}  # Canvas's ids for the files, and their names

    @classmethod
    def read(cls, folder: Path, *, strict: bool = False) -> Self:
        """A damaged one reads as empty, unless `strict`."""
        try:
            return msgspec.json.decode((folder / RECEIPT).read_bytes(), type=cls)
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except msgspec.DecodeError:
            if strict:
                raise CourseError(
                    f"{folder / RECEIPT} is damaged. Collect again, or delete it."
                ) from None
            return cls()

    def files(self, time: datetime | None) -> dict[str, bytes | None]:
        stamp = f"{time:%Y-%m-%d %H:%M:%S} UTC".encode() if time else None
        return {RECEIPT: msgspec.json.encode(self), TIMESTAMP: stamp}


def read_time(folder: Path, timezone: str) -> datetime | None:
    """In UTC, as nbgrader stores times. Raises ValueError with the text if it is not one."""
    path = folder / TIMESTAMP
    if not path.is_file() or path.is_symlink() or path.stat().st_size > 1000:
        return None
    if not (text := path.read_text("utf-8-sig", errors="replace").strip()):
        return None
    if _AS_NBGRADER_WRITES.fullmatch(text):  # every command reads every time, and dateutil is slow
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text.removesuffix(" UTC"))

    def zone(name: str | None, offset: int | None) -> tzinfo | int:
        if offset is not None or name is None:
            return offset or 0
        own = zoneinfo.ZoneInfo(timezone)
        if name in (
            datetime(datetime.now().year, month, 1, tzinfo=own).tzname() for month in (1, 7)
        ):
            return own
        if known := dateutil.tz.gettz(name):
            return known
        raise ValueError(name)

    try:
        return dateutil.parser.parse(text, tzinfos=zone).astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise ValueError(text) from None
