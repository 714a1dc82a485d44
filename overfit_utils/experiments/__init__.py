"""Experiments that the notebooks show and that would crowd a cell."""
