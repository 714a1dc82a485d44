import pytest

from autograder.build.archives import autograder_zip
from autograder.course import Course


@pytest.fixture(scope="session")
def archive(small_root, tmp_path_factory):
    """The autograder.zip of 01_splits."""
    path = tmp_path_factory.mktemp("dist") / "autograder.zip"
    path.write_bytes(autograder_zip(Course(small_root), "01_splits"))
    return path
