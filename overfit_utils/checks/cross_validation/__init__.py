"""Public checks and hints for assignment 4, on cross-validation."""
