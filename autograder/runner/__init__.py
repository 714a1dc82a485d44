"""Runs a notebook in a confined process, and serves its functions to the checks."""
