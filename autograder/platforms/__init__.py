"""One thin adapter for each platform, all on the one grader."""
