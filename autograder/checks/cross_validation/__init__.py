"""Hidden checks for assignment 4, on cross-validation."""
