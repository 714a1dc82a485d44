"""Makes the stock nbgrader commands and the formgrader use this course's grader."""
