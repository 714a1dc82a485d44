"""Measures the checks against answers whose verdict is known."""
