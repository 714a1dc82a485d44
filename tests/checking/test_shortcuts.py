"""The shortcuts change no result, and leave nothing behind."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from overfit_utils.checking.shortcuts import shortcuts


@pytest.mark.parametrize("form", [np.asarray, lambda X: pd.DataFrame(X, columns=["a", "b"])])
def test_a_search_gives_the_very_same_result(form):
    rng = np.random.default_rng(0)
    X, y = form(rng.normal(size=(20, 2))), rng.normal(size=20)

    def searched():
        model = make_pipeline(StandardScaler(), Ridge())
        search = GridSearchCV(model, {"ridge__alpha": [0.1, 10]}, cv=2).fit(X, y)
        names = getattr(search, "feature_names_in_", None)
        return search.cv_results_["mean_test_score"], search.predict(X), names, repr(search)

    before, members = searched(), dict(vars(BaseEstimator))
    with shortcuts():
        np.testing.assert_equal(searched(), before)
    assert dict(vars(BaseEstimator)) == members


def test_a_new_constructor_is_read_afresh():
    class Own(BaseEstimator):
        def __init__(self, depth=1):
            self.depth = depth

    with shortcuts():
        assert Own().get_params() == {"depth": 1}
        Own.__init__ = lambda self, width=2: setattr(self, "width", width)
        assert Own().get_params() == {"width": 2}
        Own.__init__ = lambda self, *anything: None
        with pytest.raises(RuntimeError, match="no varargs"):
            Own().get_params()
