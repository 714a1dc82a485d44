"""Public checks and hints: a folder for each assignment, a file for each exercise."""
