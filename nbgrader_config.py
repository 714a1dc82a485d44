"""Points nbgrader and its formgrader at this course. The course's settings are in course.toml."""

from pathlib import Path

from autograder.platforms.nbgrader.config import configure

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (nbgrader provides it)
configure(c, Path(__file__).parent)

# nbgrader's own options go below. On a shared server, for example:
# c.Exchange.root = "/srv/nbgrader/exchange"
