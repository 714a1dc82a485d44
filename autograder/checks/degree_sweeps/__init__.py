"""Hidden checks for assignment 2, the U-curve."""
