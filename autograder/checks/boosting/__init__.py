"""Hidden checks for 06_lightgbm."""
