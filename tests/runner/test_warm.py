"""What is done once for all runners changes no result, and leaves them nothing to load."""

import subprocess
import sys

import pytest

from autograder.runner.warm import ENVIRONMENT

SEARCH = """
import numpy as np, pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X = np.random.default_rng(0).normal(size=(40, 2))
for rows in (X, pd.DataFrame(X, columns=["a", "b"]), X.tolist()):
    search = GridSearchCV(make_pipeline(StandardScaler(), Ridge()), {"ridge__alpha": [0.1, 10]})
    search.fit(rows, X[:, 0] ** 3)
    print(search.cv_results_["mean_test_score"].tolist(), getattr(search, "feature_names_in_", 0))
"""
WARM = """
import sys
from autograder.course import Course
from autograder.runner.warm import warm_up
warm_up(Course.bundled().library)
loaded = set(sys.modules)
"""


def printed(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its runners")
def test_a_warm_process_gives_the_same_results_and_is_safe_to_fork():
    left = "print(set(sys.modules) - loaded, psutil.Process().num_threads())"
    warm = printed(f"import psutil{WARM}{SEARCH}{left}")
    assert warm.stdout == printed(SEARCH).stdout + "set() 1\n"
    assert not warm.stderr
