"""Puts work into a course's `submitted/`, and reads scores from its gradebook."""

from nbgrader.api import Gradebook

from tests.support.messes import write_files


def hand_in(root, student, notebook, time=None):
    files = {"01_splits.ipynb": notebook} | ({"timestamp.txt": time.encode()} if time else {})
    write_files(root / "submitted" / student / "01_splits", files)


def scores_in(root):
    """Each student's automatic score for each exercise of 01_splits."""
    with Gradebook(f"sqlite:///{root}/gradebook.db", "overfitting") as book:
        return {
            notebook.student.id: {
                grade.name.removeprefix("check_"): grade.auto_score
                for grade in notebook.grades
                if grade.name.startswith("check_")
            }
            for notebook in book.notebook_submissions("01_splits", "01_splits")
        }
