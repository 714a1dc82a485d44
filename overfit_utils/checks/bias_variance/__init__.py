"""Public checks and hints for assignment 3, on bias and variance."""
