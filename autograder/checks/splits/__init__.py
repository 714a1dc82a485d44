"""Hidden checks for 01_splits."""
