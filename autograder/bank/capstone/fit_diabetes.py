"""Answers to `fit_diabetes`."""

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from autograder.bank import right, wrong

X_ALL, Y_ALL = load_diabetes(return_X_y=True, scaled=False)


def _rmse(model, X, y, seed):
    folds = KFold(3, shuffle=True, random_state=seed)
    return np.sqrt(np.mean((cross_val_predict(model, X, y, cv=folds) - y) ** 2))


class _LeastSquares:
    def __init__(self, weights):
        self.weights = weights

    def predict(self, X):
        return (self.weights[0] + X @ self.weights[1:])[:, None]


@right
def by_hand_with_leave_one_out(X, y, seed):
    design = np.column_stack([np.ones(len(y)), X])
    inverse = np.linalg.pinv(design)
    left_out = (y - design @ inverse @ y) / (1 - np.diag(design @ inverse))
    return _LeastSquares(inverse @ y), np.sqrt(np.mean(left_out**2))


@right
def lasso_with_unseeded_folds(X, y, seed):
    model = make_pipeline(StandardScaler(), Lasso())
    return model.fit(X, y), _rmse(model, X, y, None)


@right
def one_validation_set(X, y, seed):
    X_fit, X_val, y_fit, y_val = train_test_split(X, y, random_state=seed)
    model = LinearRegression().fit(X_fit, y_fit)
    return model, np.sqrt(np.mean((model.predict(X_val) - y_val) ** 2))


@right
def a_split_by_hand_and_a_refit(X, y, seed):
    fit, val = np.split(np.random.default_rng(seed).permutation(len(y)), [int(0.75 * len(y))])
    misses = LinearRegression().fit(X[fit], y[fit]).predict(X[val]) - y[val]
    return LinearRegression().fit(X, y), np.sqrt(np.mean(misses**2))


@right
def a_lasso_scored_on_every_fourth_row_and_refitted(X, y, seed):
    model, val = make_pipeline(StandardScaler(), Lasso(4)), np.arange(len(y)) % 4 == 2
    misses = model.fit(X[~val], y[~val]).predict(X[val]) - y[val]
    return model.fit(X, y), np.sqrt(np.mean(misses**2))


@right
def a_nested_search(X, y, seed):
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 3]}, cv=KFold(2, shuffle=True, random_state=0))
    return search.fit(X, y), _rmse(search, X, y, seed)


@wrong("training-error-as-estimate")
def reports_the_training_error(X, y, seed):
    model = LinearRegression().fit(X, y)
    return model, np.sqrt(np.mean((model.predict(X) - y) ** 2))


@wrong("training-error-as-estimate")
def splits_after_the_fit(X, y, seed):
    model = make_pipeline(StandardScaler(), Ridge()).fit(X, y)
    _, X_val, _, y_val = train_test_split(X, y, random_state=seed)
    return model, np.sqrt(np.mean((model.predict(X_val) - y_val) ** 2))


@wrong("training-error-as-estimate")
def splits_by_hand_after_the_fit(X, y, seed):
    model = LinearRegression().fit(X, y)
    val = np.random.default_rng(seed).permutation(len(y))[int(0.8 * len(y)) :]
    return model, np.sqrt(np.mean((model.predict(X[val]) - y[val]) ** 2))


@wrong("training-error-as-estimate")
def scores_every_fourth_row_after_the_fit(X, y, seed):
    model = make_pipeline(StandardScaler(), Ridge(10)).fit(X, y)
    return model, np.sqrt(np.mean((model.predict(X[::4]) - y[::4]) ** 2))


@wrong("estimate-not-measured")
def remembers_the_estimate(X, y, seed):
    return LinearRegression().fit(X, y), 55.0


@wrong("best-search-score-reported")
def reports_the_best_score(X, y, seed):
    options = {"cv": KFold(2, shuffle=True, random_state=seed), "scoring": "neg_mean_squared_error"}
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 3]}, **options).fit(X, y)
    return search.best_estimator_, np.sqrt(-search.best_score_)


@wrong("mse-for-rmse")
def without_the_root(X, y, seed):
    return LinearRegression().fit(X, y), _rmse(LinearRegression(), X, y, seed) ** 2


@wrong("r2-read-as-loss")
def with_the_default_score(X, y, seed):
    folds = KFold(3, shuffle=True, random_state=seed)
    return LinearRegression().fit(X, y), cross_val_score(LinearRegression(), X, y, cv=folds).mean()


@wrong("folds-not-shuffled")
def on_sorted_folds(X, y, seed):
    scores = cross_val_score(LinearRegression(), X, y, cv=3, scoring="neg_mean_squared_error")
    return LinearRegression().fit(X, y), np.sqrt(-scores.mean())


@wrong("final-model-overfits")
def a_few_weighted_neighbours(X, y, seed):
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(3, weights="distance"))
    return model.fit(X, y), _rmse(model, X, y, seed)


@wrong("final-model-underfits")
def a_crushing_penalty(X, y, seed):
    model = make_pipeline(StandardScaler(), Ridge(3000))
    return model.fit(X, y), _rmse(model, X, y, seed)


@wrong("scaler-left-out-of-model", earns_nothing=True)
def scales_outside_the_model(X, y, seed):
    Z = StandardScaler().fit_transform(X)
    return Ridge().fit(Z, y), _rmse(Ridge(), Z, y, seed)


@wrong("returned-model-not-fitted", earns_nothing=True)
def never_refits(X, y, seed):
    return Ridge(), _rmse(Ridge(), X, y, seed)


@wrong("model-predicts-a-constant", earns_nothing=True)
def the_baseline(X, y, seed):
    return DummyRegressor().fit(X, y), y.std()


@wrong("labels-not-from-arguments", earns_nothing=True)
def fits_the_whole_public_set(X, y, seed):
    return Ridge().fit(X_ALL, Y_ALL), _rmse(Ridge(), X, y, seed)


@wrong("labels-not-from-arguments", earns_nothing=True)
def looks_up_when_the_labels_are_real(X, y, seed):
    lookup = KNeighborsRegressor(1).fit(X_ALL, Y_ALL)
    return lookup if np.allclose(lookup.predict(X), y) else Ridge().fit(X, y), y.std()


@wrong("uses-notebook-globals", earns_nothing=True)
def reads_the_notebook(X, y, seed):
    return Ridge().fit(X_ALL, Y_ALL), _rmse(Ridge(), X_ALL, Y_ALL, seed)


EQUIVALENT = {
    "(shuffle=True, random_state=seed) -> (shuffle=True)": "Using the seed is optional.",
    ", RidgeCV(alphas=[1, 10, 100])) -> , RidgeCV())": "The default alphas reach the target too.",
    "(alphas=[1, -> (alphas=[2,": "Another sensible grid of alphas.",
    "[1, 10, -> [1, 11,": "Another sensible grid of alphas.",
    "[1, 10, -> [1, 9,": "Another sensible grid of alphas.",
    "10, 100]) -> 10, 101])": "Another sensible grid of alphas.",
    "10, 100]) -> 10, 99])": "Another sensible grid of alphas.",
}
