"""`python -m autograder.cli`, which is `overfit` wherever its script was installed."""

from autograder.cli import main

if __name__ == "__main__":
    main()
