"""Five points on a parabola, whose least-squares fits can be worked out by hand."""

import numpy as np
from numpy.polynomial import Polynomial

X_TRAIN = np.array([[-2.0], [-1.0], [0.0], [1.0], [2.0]])
Y_TRAIN = np.array([5.0, 3.0, 3.0, 5.0, 9.0])
X_VAL = np.array([[-1.0], [1.0], [3.0]])

CONSTANT, LINE, PARABOLA = Polynomial([5]), Polynomial([5, 1]), Polynomial([3, 1, 1])

PARABOLA_WINS = X_TRAIN, Y_TRAIN, X_VAL, np.array([4.0, 3.0, 14.0])
LINE_WINS = X_TRAIN, Y_TRAIN, X_VAL, np.array([5.0, 4.0, 9.0])
