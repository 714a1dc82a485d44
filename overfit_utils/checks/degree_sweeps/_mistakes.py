"""The mistakes that several exercises on sweeps have in common."""

from overfit_utils.checking import Mistake

POSITION_FOR_DEGREE = Mistake(
    "position-for-degree",
    "`argmin` tells you where in the list the winner stands, not which degree it is. The two "
    "part company as soon as the list starts elsewhere or skips a degree.",
    "The difference between an index and the value at that index.",
)
CHOSEN_BY_TRAINING_ERROR = Mistake(
    "chosen-by-training-error",
    "Training error favours the most flexible candidate, however badly it does on new rows. "
    "Which errors do you compare?",
    "Why training error cannot choose a model's capacity.",
)
LARGEST_LOSS_PICKED = Mistake(
    "largest-loss-picked",
    "That is the candidate with the highest error. For a score, more is better; for an error, "
    "less is. Which way does your comparison point?",
    "Scores are maximised and losses are minimised.",
)
TOP_DEGREE_LEFT_OUT = Mistake(
    "top-degree-left-out",
    "The highest degree is missing. Degree d runs from x⁰ up to and including xᵈ, and `range` "
    "stops just short of its end. Where does yours stop?",
    "`range` excludes its end, and a polynomial of degree d has d + 1 coefficients.",
)
COEFFICIENTS_REVERSED = Mistake(
    "coefficients-reversed",
    "The coefficients were read backwards, so the constant was used for the highest power. "
    "NumPy has both conventions: `np.polyfit` and `np.polyval` put the highest power first, "
    "and `np.polynomial` puts it last.",
    "NumPy's two orders for the coefficients of a polynomial.",
)
INTERCEPT_LEFT_OUT = Mistake(
    "intercept-left-out",
    "Without its constant term, a polynomial is forced through the origin wherever the data "
    "lie. What happened to the term for x⁰?",
    "The intercept is the weight of a column of ones.",
)
RESULTS_REORDERED = Mistake(
    "results-reordered",
    "The values are right, but they no longer line up with the list handed in, so the caller "
    "would credit them to the wrong candidates. Does anything in your function sort?",
    "Parallel lists: entry i of the result belongs to entry i of the input.",
)
CANDIDATES_IGNORED = Mistake(
    "candidate-list-ignored",
    "Your loop counts 1, 2, 3, ... whatever the list holds, but a list of candidates may skip "
    "values or start anywhere. Loop over the list itself.",
    "Looping over a list's values rather than over a range.",
)
RETURNS_INSIDE_LOOP = Mistake(
    "returns-inside-loop",
    "Only the first candidate was tried. How far is your `return` indented?",
    "A `return` inside a loop ends the function on the first pass.",
)
ONE_MODEL_THROUGHOUT = Mistake(
    "one-model-throughout",
    "Every candidate got the result of one and the same model. Does the loop's value reach "
    "the model? And if you keep models in a list, is each one a new object?",
    "`fit` and `set_params` change an estimator in place; a list holds references, not copies.",
)
ERRORS_SWAPPED = Mistake(
    "train-and-validation-errors-swapped",
    "Both curves are right, but each has the other's name. The training errors come first.",
    "Returning several values in the order that the caller unpacks them.",
)
VALIDATION_ROWS_FITTED = Mistake(
    "fitted-on-validation-rows",
    "The model has been fitted to the validation rows, so its error on them no longer says "
    "how it does on new data. Which rows reach `fit`?",
    "Validation rows are for measuring a model, never for fitting it.",
)
VALIDATED_ON_TRAINING_ROWS = Mistake(
    "validated-on-training-rows",
    "What you report as the validation error is the training error again. Which rows do you "
    "predict, and which targets do you compare with?",
    "One fit gives two errors: on the rows that it saw, and on those that it did not.",
)
MAE_FOR_MSE = Mistake(
    "mae-for-mse",
    "That is the mean absolute error. This exercise asks for the mean squared error, which "
    "weighs large misses more heavily.",
    "MAE and MSE, and how each treats a large error.",
)
MSE_NEGATED = Mistake(
    "negated-mse",
    "A squared error cannot be negative. scikit-learn's scorers flip the sign so that higher "
    "is always better; flip it back before you report an error.",
    "The sign of scikit-learn's `neg_` scores.",
)
R2_FOR_MSE = Mistake(
    "r2-read-as-loss",
    "That is R², which a regressor's `score` method returns. It is a score, where higher is "
    "better, and not an error.",
    "What `score` returns for a regressor, and which direction is better.",
)
