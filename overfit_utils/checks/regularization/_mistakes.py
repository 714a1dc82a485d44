"""Mistakes that can turn up in several exercises on penalties."""

from overfit_utils.checking import Mistake

INTERCEPT_PENALISED = Mistake(
    "intercept-penalised",
    "The penalty is pulling the intercept towards zero, so the fit depends on where the zero of "
    "`y` happens to be. Only the weights belong in the penalty.",
    "Why the intercept is left out of the penalty: it sets the level, and adds no wiggle.",
)
ALPHA_OFF_BY_N = Mistake(
    "alpha-off-by-n",
    "The penalty's strength is out by a factor of the number of rows. Our objective adds the "
    "penalty to the sum of the squared errors, not to their mean.",
    "Sum or mean in the objective: the same alpha then differs by a factor of n.",
)
PENALTY_MISSING = Mistake(
    "penalty-missing",
    "That is what plain least squares gives. Where does `alpha` enter your calculation?",
    "The ridge objective has two terms, and both shape the result.",
)
FEATURES_NOT_SCALED = Mistake(
    "penalised-features-not-scaled",
    "A feature in large numbers needs only a tiny weight, and so escapes the penalty. "
    "Are the columns that the penalised model sees standardised?",
    "A penalty compares weights with one another, so their features need a common scale.",
)
GRADIENT_OF_MEAN = Mistake(
    "gradient-of-the-mean",
    "You have divided by the number of rows, but this objective is a sum over them.",
    "Differentiating the objective as it is stated: a sum of squares, not a mean.",
)
FACTOR_TWO_MISSING = Mistake(
    "gradient-factor-two-missing",
    "That is exactly half of what it should be. What is the derivative of a square?",
    "The factor 2 from a square, and the books that cancel it with a half in the objective.",
)
SIGN_FLIPPED = Mistake(
    "gradient-sign-flipped",
    "The size is right and the sign is wrong. Make one parameter a little larger: "
    "does that term of the objective rise or fall?",
    "The gradient points uphill, and descent subtracts it.",
)
