"""Confinement must not break anything that a correct answer might use."""

import json

from autograder.course import Course
from autograder.grading.jobs import Submission
from autograder.grading.pool import Grader
from autograder.synthetic.notebooks import saved
from tests.support.messes import code

EVERY_ESTIMATOR = """
import warnings
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris
from sklearn.utils import all_estimators
warnings.simplefilter("ignore")
load_diabetes(as_frame=True)
X, y = load_breast_cancer(return_X_y=True)
X, y = X[::12, :3] / 100, y[::12]
fitted = 0
for name, kind in all_estimators(["classifier", "regressor", "cluster", "transformer"]):
    try:
        model = kind()
        model.set_params(**{k: 3 for k in ("n_estimators", "max_iter") if k in model.get_params()})
        model.set_params(**{"n_jobs": 2} if "n_jobs" in model.get_params() else {})
        model.fit(X, y)
        getattr(model, "predict", len)(X)
        fitted += 1
    except (TypeError, ValueError, AttributeError):
        pass  # it needs other arguments or other data
assert fitted > 130, fitted
"""
OTHERS = [
    "import lightgbm as lgb; lgb.LGBMClassifier(n_jobs=-1, verbose=-1).fit(X, y).predict(X)",
    "lgb.cv({'verbose': -1}, lgb.Dataset(X, y), 3, stratified=False)",
    "import copy, pickle; copy.deepcopy(pickle.loads(pickle.dumps(lgb.LGBMRegressor().fit(X, y))))",
    "import optuna as o; o.create_study().optimize(lambda trial: trial.number, 12, n_jobs=2)",
    "from tqdm.auto import tqdm; from tqdm import trange; list(tqdm(trange(3)))",
    "import pandas as pd; pd.DataFrame(X).sample(5).plot(); pd.DataFrame(X).to_csv('x.csv')",
    "import matplotlib.pyplot as plt; plt.title(r'$\\alpha^2$'); plt.savefig('x.png')",
    "import scipy.signal, scipy.stats; scipy.stats.bootstrap([y], np.mean, n_resamples=9)",
    "import scipy.optimize; scipy.optimize.linprog([1], bounds=(0, 1))",
    "import threadpoolctl; assert threadpoolctl.threadpool_info()",
    "import joblib; joblib.cpu_count(only_physical_cores=True); joblib.dump(X, 'x.joblib')",
    "import shutil, tempfile; shutil.copy2('x.csv', tempfile.mkdtemp())",
    "import datetime, logging, uuid; logging.warning(datetime.datetime.now()); uuid.uuid4()",
]


def test_the_libraries_work_when_confined(solved, tmp_path):
    notebook = solved()
    notebook["cells"] += map(code, [EVERY_ESTIMATOR, *OTHERS])
    (tmp_path / "a.ipynb").write_bytes(saved(notebook))
    with Grader(Course.bundled()) as grader:
        result = grader.run_one(Submission("synthetic", tmp_path, with_notebook=True))
    outputs = [o for cell in json.loads(result.notebook)["cells"] for o in cell.get("outputs", [])]
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []
    assert len(result.repairs) == 1  # the file's name
