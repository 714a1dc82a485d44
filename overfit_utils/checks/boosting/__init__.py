"""Public checks and hints for 06_lightgbm."""
