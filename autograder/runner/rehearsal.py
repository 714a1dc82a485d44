"""Uses the libraries once, so that no runner pays for what they load or look up on first use.

Nothing here may use OpenMP, whose threads would not survive a fork.
"""

import numpy as np
import pandas as pd
from scipy.linalg import blas
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from autograder.runner.plan import plan
from autograder.runner.wire import Program, ProgramCell
from overfit_utils.checking.shortcuts import shortcuts


@shortcuts()
def rehearse() -> None:
    # Each BLAS reserves its buffers on first use. Let that not count as the student's memory.
    block = np.ones((128, 128))
    blas.dgemm(1, block, block @ block)

    y = np.arange(12) % 2
    table = pd.DataFrame({"size": np.arange(12.0), "kind": list("abc") * 4})
    table.groupby("kind")["size"].transform("mean")
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    columns = make_column_transformer((numbers, ["size"]), (OneHotEncoder(), ["kind"]))
    X, _, y, _ = train_test_split(columns.fit_transform(table), y, stratify=y, random_state=0)
    GridSearchCV(Ridge(), {"alpha": [1]}, scoring="neg_mean_squared_error", cv=2).fit(X, y)
    DecisionTreeClassifier(random_state=0).fit(X, y).score(X, y)
    plan(Program([ProgramCell("import os\ndef f(x):\n    return [g(i) for i in x]")], ["f"]))
