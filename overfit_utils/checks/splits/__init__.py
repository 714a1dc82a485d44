"""Public checks and hints for 01_splits."""
