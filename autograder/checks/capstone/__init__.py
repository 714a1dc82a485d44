"""Hidden checks for 07_capstone."""
