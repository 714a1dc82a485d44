import io
import zipfile

import pytest

from autograder.errors import CourseError
from autograder.lms.extend import extend
from autograder.synthetic import lms
from autograder.synthetic.lms import Work
from autograder.synthetic.notebooks import filled_in, reference_answers, saved
from tests.lms.synthetic import DUE, SECOND, A, B, days
from tests.support.sources import snapshot
from tests.support.terms import NAME

ALPHA = "alphasynthetic-101"


def penalties(term, name=NAME):
    term.autograde(name)
    return [each.penalty for each in term.standings(name).values()]


def canvas(term, works, exact=True, **options):
    return term.collect(lms.canvas_download(works), exact and lms.times(works) or None, **options)


@pytest.mark.parametrize("who", ["s101", "101", "S101", "U101"])
def test_an_extension_before_the_work_arrives(term, right, who):
    term.roster(lms.canvas_gradebook([A, B], {}))
    extend(term.course, NAME, who, "2026-02-03")
    canvas(term, [Work(each, right, DUE + days(3), late=True) for each in (A, B)])
    assert penalties(term) == [3.2, 9.6]
    assert "after your deadline of 3 Feb 2026 at 23:59" in term.standings()["s101"].penalty_reason


def test_an_extension_afterwards_a_standing_allowance_and_taking_them_back(term, right):
    canvas(term, [Work(A, right, DUE + days(3), late=True)])
    term.autograde()
    for name, date, penalty in [(NAME, "+1d", 6.4), ("all", "2 days", 3.2), ("all", "none", 6.4)]:
        extend(term.course, name, ALPHA, date)
        assert term.standings()[ALPHA].penalty == penalty
        with term.gradebook() as book:
            assert book.find_submission(NAME, ALPHA).late_submission_penalty == penalty


@pytest.mark.parametrize(
    "who, date, cause",
    [
        ("alphasynthetic-10", "+1d", f"Did you mean {ALPHA}"),
        (ALPHA, "2025-02-03", "is no extension"),
        (ALPHA, "03/02/2026", "more than one way"),
    ],
)
def test_a_mistaken_extension_is_refused(term, who, date, cause):
    canvas(term, [Work(A, b"", DUE)])
    before = snapshot(term.root)
    with pytest.raises(CourseError, match=cause):
        extend(term.course, NAME, who, date)
    assert snapshot(term.root) == before


def test_an_extension_granted_in_moodle_counts(term, right):
    works = [
        Work(A, right, DUE + days(4), extension=DUE + days(5)),
        Work(B, right, DUE + days(4), late=True),
    ]
    term.collect(lms.moodle_download(works), lms.moodle_worksheet([A, B], works, 32))
    assert penalties(term) == [0, 12.8]


def test_a_resubmission_without_times_keeps_the_penalty_that_is_known(term, right):
    canvas(term, [Work(A, b"first", DUE + days(3), late=True)])
    canvas(term, [Work(A, right, DUE + days(4), 900_002, late=True)], exact=False)
    assert penalties(term) == [9.6]
    standing = term.standings()[ALPHA]
    assert standing.timestamp is None and "earlier work's penalty stays" in standing.doubts[0]


def test_the_same_download_without_times_keeps_them(term):
    for exact in (True, False):
        canvas(term, [Work(A, b"", DUE + days(3), late=True)], exact)
    assert term.standings()[ALPHA].timestamp == DUE + days(3)


def test_two_times_for_one_student_and_a_time_for_nobody(term, capsys):
    download = lms.canvas_download([Work(A, b"", DUE)])
    with pytest.raises(CourseError, match="line 2 and .*line 3 give different times"):
        term.collect(download, f"student,timestamp\n101,{DUE}\n{ALPHA},{DUE + days(1)}\n")
    assert not term.collect(download, f"student,timestamp\n101,{DUE}\n110,{DUE}\n")
    assert "line 3: nobody in the download is '110'" in capsys.readouterr().err


def test_late_in_canvas_is_one_day_and_no_time(term, right):
    canvas(term, [Work(A, right, DUE, late=True)], exact=False)
    assert not list(term.root.glob("submitted/*/*/timestamp.txt"))
    for due, penalty in [
        ("2026-02-01T12:00:00", 3.2),
        ("2026-01-29T12:00:00", 3.2),
        ("2026-02-05", 0),
    ]:
        term.set_in("due", **{NAME: due})
        assert penalties(term) == [penalty]
        assert term.standings()[ALPHA].doubts


def stamped(download, *times):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(download)) as old, zipfile.ZipFile(file, "w") as new:
        for name, time in zip(old.namelist(), times, strict=True):
            new.writestr(zipfile.ZipInfo(name, time.timetuple()[:6]), old.read(name))
    return file.getvalue()


def test_the_times_of_files_in_a_zip_make_nobody_late(term, right):
    download = lms.moodle_download([Work(A, right, DUE), Work(B, right, DUE)])
    term.collect(stamped(download, DUE + days(7), DUE + days(7.05)))
    assert penalties(term) == [0, 0]


@pytest.mark.parametrize("sign", ["attachment", "time", "download", "seen before"])
def test_an_older_download_replaces_nothing_unasked(term, sign):
    def take(content, age, **options):
        work = Work(A, content, DUE - days(age), 900_009 - age)
        if sign == "attachment":
            return term.collect(lms.canvas_download([work]), **options)
        download = lms.moodle_download([work])
        sheet = lms.moodle_worksheet([A], [work], 32) if sign == "time" else None
        return term.collect(
            stamped(download, work.time) if sign == "download" else download, sheet, **options
        )

    assert sign != "seen before" or take(b"old", 2)
    assert take(b"new", 1)
    assert not take(b"old", 2)
    (notebook,) = term.root.glob(f"submitted/*/{NAME}/*.ipynb")
    assert notebook.read_bytes() == b"new"
    assert take(b"old", 2, replace=True)
    assert notebook.read_bytes() == b"old"


def test_another_assignments_download_or_worksheet_is_refused(term, right):
    works = [Work(A, right, DUE), Work(B, right, DUE)]
    before = snapshot(term.root)
    with pytest.raises(CourseError, match=f"answer {NAME}, not {SECOND}"):
        canvas(term, works, name=SECOND)
    with pytest.raises(CourseError, match="not for the same assignment"):
        term.collect(lms.moodle_download(works), lms.moodle_worksheet([A, B], works, 32, 2))
    assert snapshot(term.root) == before


def test_a_wrong_time_zone_is_pointed_out(term, capsys):
    works = [Work(A, b"", DUE + days(0.1))]
    term.collect(lms.moodle_download(works), lms.moodle_worksheet([A], works, 32))
    assert "On time in the LMS, but late by course.toml" in capsys.readouterr().out


def test_slip_days_are_spent_in_order_and_excused_work_spends_none(term, right):
    second = saved(filled_in(term.course, SECOND, reference_answers(term.course, SECOND)))
    term.set_in("late", slip_days=3)
    canvas(term, [Work(A, second, DUE + days(9), late=True)], name=SECOND)
    canvas(term, [Work(A, right, DUE + days(2), late=True)])
    points = term.standings(SECOND)[ALPHA].max_score
    assert (penalties(term), penalties(term, SECOND)) == ([0], [round(points / 10, 2)])
    assert "used 2 slip days, which leaves you 1" in term.standings()[ALPHA].penalty_reason
    term.set_in("excused", **{NAME: "[101]"})
    assert penalties(term, SECOND) == [0]


def test_work_on_one_assignment_moves_the_stored_penalty_of_another(term, right):
    def stored():
        with term.gradebook() as book:
            return book.find_submission(NAME, ALPHA).late_submission_penalty

    term.set_in("late", slip_days=1)
    term.set_in("due", **{SECOND: "2026-01-25T12:00:00"})
    canvas(term, [Work(A, right, DUE + days(1), late=True)])
    term.autograde()
    assert not stored()
    canvas(term, [Work(A, b"", DUE, late=True)], name=SECOND)  # which takes the slip day
    assert stored() == 3.2
    term.set_in("due", **{NAME: "2026-02-09"})
    term.roster(lms.canvas_gradebook([A], {}))
    assert not stored()


def test_the_due_date_that_was_changed_last_counts(term, right):
    canvas(term, [Work(A, right, DUE + days(2), late=True)])
    term.autograde()
    with term.gradebook() as book:
        book.update_or_create_assignment(NAME, duedate=DUE + days(1))
        book.add_assignment(SECOND, duedate=DUE)  # which has not been generated
    assert [row["late_submission_penalty"] for row in term.exported()] == ["3.2"]
    assert "formgrader's due date" in term.autograde()
    assert penalties(term) == [3.2]
    term.set_in("due", **{NAME: "2026-02-09"})
    assert term.standings()[ALPHA].penalty == 0
