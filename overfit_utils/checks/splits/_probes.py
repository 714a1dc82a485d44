"""A classifier whose accuracy is known in advance, and which notes what it is fitted on."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from overfit_utils.arrays import Array
from overfit_utils.checking import record


class FirstColumnClassifier(ClassifierMixin, BaseEstimator):
    """Predicts, for each row, the class written in its first column."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        record("fit", X=np.asarray(X), y=np.asarray(y))
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return np.asarray(X)[:, 0].astype(int)
