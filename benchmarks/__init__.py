"""Times this grader beside stock nbgrader and stock Otter: `python -m benchmarks --help`."""
