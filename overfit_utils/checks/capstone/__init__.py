"""Public checks and hints for 07_capstone."""
