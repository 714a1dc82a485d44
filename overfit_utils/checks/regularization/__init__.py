"""Public checks and hints for assignment 5, ridge and lasso."""
