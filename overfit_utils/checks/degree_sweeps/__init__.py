"""Public checks and hints for assignment 2, the U-curve."""
