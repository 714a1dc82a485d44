"""The libraries that grading needs on Gradescope, at the versions that are installed here."""

from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.course import Course

_GRADER = ["ipython", "msgspec", "psutil", "tzdata", "landlock==1.0.0.dev5", "pyseccomp==0.1.2"]
_NOTEBOOK_ONLY = {"ipywidgets"}
_LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix", "extra": ""}


def pinned_requirements(course: Course) -> str:
    """A requirements file for the students' libraries, the grader's, and all that they need."""
    wanted = [*(course.library / "requirements.txt").read_text().split(), *_GRADER]
    pending = [Requirement(line) for line in wanted]
    pins: dict[str, str] = {}
    while pending:
        requirement = pending.pop()
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name in pins or name in _NOTEBOOK_ONLY or (marker and not marker.evaluate(_LINUX)):
            continue
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:  # for Linux only, and this is another system
            pins[name] = f"{name}{requirement.specifier}"
        else:
            pins[name] = f"{name}=={installed.version}"
            pending += map(Requirement, installed.requires or [])
    return "".join(f"{pins[name]}\n" for name in sorted(pins))
