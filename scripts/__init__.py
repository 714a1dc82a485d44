"""Checks of the project that are too slow, or need too much, to be tests."""
