"""Hidden checks for assignment 3, on bias and variance."""
