"""Puts intake, runner and checks together, on every core."""
