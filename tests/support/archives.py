from autograder.build.archives import zip_of
from autograder.build.release import student_files


def student_zip(course, name, calls=None):
    """What `overfit build` would write as student.zip."""
    return zip_of(course, name, student_files(course, name, calls))
