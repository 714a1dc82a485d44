"""The instructor's word that an unreadable submission scores 0. New work cancels it."""

from pathlib import Path

from autograder.storage import write_whole
from autograder.term.records import Record

ZERO_FILE = "zero.txt"  # beside the record, with the fingerprint of what was handed in


def give_zero(graded: Path, record: Record) -> None:
    write_whole(graded / ZERO_FILE, record.submission)


def has_zero(graded: Path, record: Record) -> bool:
    return (graded / ZERO_FILE).is_file() and (graded / ZERO_FILE).read_text() == record.submission
