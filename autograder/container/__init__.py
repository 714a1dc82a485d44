"""`overfit container`: grading in Docker or Podman, for systems that cannot confine code."""
