"""Gradescope: the scripts at the root of `autograder.zip`, and what they run."""
