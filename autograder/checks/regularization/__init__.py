"""Hidden checks for assignment 5, ridge and lasso."""
