"""Seeded data sets. Each `make_*` returns a 2-D `X` and a 1-D `y`."""
