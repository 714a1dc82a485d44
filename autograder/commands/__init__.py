"""The subcommands of `overfit` that need no package of their own."""
