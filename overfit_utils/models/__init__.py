"""Reference models, with scikit-learn's `fit` and `predict`."""
