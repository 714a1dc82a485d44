"""Answers to `fit_best_degree`."""

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from autograder.bank import right, wrong
from overfit_utils.datasets.curves import make_sine
from overfit_utils.models.polynomial import PolynomialRegressor


class _Polyfit:
    def __init__(self, X, y, degree):
        self.coefficients = np.polyfit(X.ravel(), y, degree)

    def predict(self, X):
        return np.polyval(self.coefficients, X)


def _errors(models, X, y):
    return [np.mean((y - np.ravel(model.predict(X))) ** 2) for model in models]


def _fit_each(X, y, degrees):
    return [PolynomialRegressor(degree).fit(X, y) for degree in degrees]


@right
def refitting_the_winner(X_train, y_train, X_val, y_val, degrees):
    model, errors = PolynomialRegressor(), {}
    for degree in degrees:
        model.set_params(degree=degree).fit(X_train, y_train)
        errors[degree] = mean_squared_error(y_val, model.predict(X_val))
    best = min(errors, key=errors.get)
    print(f"degree {best} wins")
    return model.set_params(degree=best).fit(X_train, y_train), errors[best]


@right
def cloning_a_pipeline(X_train, y_train, X_val, y_val, degrees):
    template = make_pipeline(PolynomialFeatures(include_bias=False), LinearRegression())
    models = [clone(template).set_params(polynomialfeatures__degree=d) for d in degrees]
    errors = _errors([model.fit(X_train, y_train) for model in models], X_val, y_val)
    return models[np.argmin(errors)], min(errors)


@right
def with_a_class_of_ones_own(X_train, y_train, X_val, y_val, degrees):
    models = [_Polyfit(X_train, y_train, degree) for degree in degrees]
    return min(zip(models, _errors(models, X_val, y_val), strict=True), key=lambda pair: pair[1])


@wrong("last-candidate-returned", earns_nothing=True)
def leftover_loop_variable(X_train, y_train, X_val, y_val, degrees):
    errors = []
    for degree in degrees:
        errors += _errors(_fit_each(X_train, y_train, [degree]), X_val, y_val)
    return PolynomialRegressor(degree).fit(X_train, y_train), min(errors)


@wrong("last-candidate-returned", earns_nothing=True)
def one_estimator_reused(X_train, y_train, X_val, y_val, degrees):
    model, best_model, best_mse = PolynomialRegressor(), None, np.inf
    for degree in degrees:
        (mse,) = _errors([model.set_params(degree=degree).fit(X_train, y_train)], X_val, y_val)
        if mse < best_mse:
            best_model, best_mse = model, mse
    return best_model, best_mse


@wrong("chosen-by-training-error")
def best_on_the_training_rows(X_train, y_train, X_val, y_val, degrees):
    models = _fit_each(X_train, y_train, degrees)
    best = np.argmin(_errors(models, X_train, y_train))
    return models[best], _errors(models, X_val, y_val)[best]


@wrong("largest-loss-picked")
def the_highest_error(X_train, y_train, X_val, y_val, degrees):
    models = _fit_each(X_train, y_train, degrees)
    errors = _errors(models, X_val, y_val)
    return models[np.argmax(errors)], max(errors)


@wrong("position-for-degree")
def refitting_at_the_position(X_train, y_train, X_val, y_val, degrees):
    errors = _errors(_fit_each(X_train, y_train, degrees), X_val, y_val)
    return PolynomialRegressor(np.argmin(errors) + 1).fit(X_train, y_train), min(errors)


@wrong("fitted-on-validation-rows")
def refitting_on_all_rows(X_train, y_train, X_val, y_val, degrees):
    errors = _errors(_fit_each(X_train, y_train, degrees), X_val, y_val)
    X, y = np.vstack([X_train, X_val]), np.concatenate([y_train, y_val])
    model = PolynomialRegressor(degrees[np.argmin(errors)]).fit(X, y)
    return model, mean_squared_error(y_val, model.predict(X_val))


@wrong("r2-read-as-loss")
def reporting_the_score(X_train, y_train, X_val, y_val, degrees):
    best = max(_fit_each(X_train, y_train, degrees), key=lambda model: model.score(X_val, y_val))
    return best, best.score(X_val, y_val)


@wrong("ignores-inputs", earns_nothing=True)
def the_notebooks_winner(X_train, y_train, X_val, y_val, degrees):
    return PolynomialRegressor(4).fit(*make_sine()), 0.128


@wrong("last-error-reported")
def returning_the_loops_error(X_train, y_train, X_val, y_val, degrees):
    models = _fit_each(X_train, y_train, degrees)
    errors = _errors(models, X_val, y_val)
    return models[np.argmin(errors)], errors[-1]


@wrong("model-expects-rescaled-x")
def rescaling_as_for_the_sine(X_train, y_train, X_val, y_val, degrees):
    models = _fit_each(X_train / np.pi - 1, y_train, degrees)
    errors = _errors(models, X_val / np.pi - 1, y_val)
    return models[np.argmin(errors)], min(errors)
