"""Synthetic submissions made from the answer bank, for the demo, the tests and the benchmark."""
