"""The course library: data sets, reference models, plots, explorers, checks and hints.

Importing this package loads no third-party library, so `prepare` can install them.
"""

from overfit_utils.environment import prepare

__all__ = ["prepare"]
