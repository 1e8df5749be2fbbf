#!/usr/bin/env python3
"""Times SciPy's NNLS and scikit-learn's SVC on the labelings of a margin certificate, and prints the result as JSON.

Usage: margin.py POINTS.npy CERTIFICATE. An answer is right if it lies within a thousandth of the checked bounds.
"""

import json
import sys
import time
import warnings
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.svm import SVC

Matrix: TypeAlias = NDArray[np.float64]
SVC_ITERATIONS = 1_000_000


def by_nnls(points: Matrix, signs: Matrix) -> Matrix:
    """The nearest points of the two hulls. Two heavy rows hold the sum of each label's weights at 1."""
    heavy = 1000 * np.abs(points).max()
    system = np.vstack([(points * signs[:, None]).T, heavy * (signs > 0), heavy * (signs < 0)])
    weights = nnls(system, np.r_[np.zeros(points.shape[1]), heavy, heavy], maxiter=100 * len(points))[0]
    return np.asarray((weights * signs) @ points)


def by_svc(points: Matrix, signs: Matrix) -> Matrix:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return np.asarray(SVC(kernel="linear", C=1e6, max_iter=SVC_ITERATIONS).fit(points, signs).coef_[0])


def main() -> None:
    points = np.load(sys.argv[1]).astype(np.float64)
    points -= points.mean(axis=0)
    with open(sys.argv[2], encoding="utf-8") as file:
        entries = [json.loads(line) for line in file.readlines()[1:]]
    found = {}
    for name, solve in ("nnls", by_nnls), ("svc", by_svc):
        seconds, right = 0.0, 0
        for entry in entries:
            signs = np.array([1.0 if label == "1" else -1.0 for label in entry["labeling"]])
            start = time.process_time()
            direction = solve(points, signs)
            seconds += time.process_time() - start
            sums = points @ direction / max(float(np.linalg.norm(direction)), 1e-300)
            margin = max(0.0, (sums[signs > 0].min() - sums[signs < 0].max()) / 2)
            right += int(margin >= 0.999 * float(Fraction(entry["margin"]["low"])))
        found[name] = {"ms": 1000 * seconds / len(entries), "right": right}
    print(json.dumps(found))


if __name__ == "__main__":
    main()
