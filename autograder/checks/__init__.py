"""Hidden checks: a folder for each assignment, a file for each exercise.

The grader loads this folder from the course, under another package name, so files here import
one another relatively.
"""
