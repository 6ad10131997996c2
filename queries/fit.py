"""Fits the weights of one question's log-linear model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from .weights import LIMIT

PULL = 1.0
"""The precision of the Gaussian that holds each weight near its prior."""
LABEL_NOISE = 0.01
"""The chance of a label that no reading of the text supports. Such a label must not bend the weights."""

Vector = NDArray[np.float64]


class Example(NamedTuple):
    """One labelled question of one contract."""

    options: Sequence[tuple[Mapping[str, float], bool]]
    """Each candidate's features, and whether it is right."""
    silence_is_right: bool


def fit(examples: Sequence[Example], priors: Mapping[str, float], fixed: set[str]) -> dict[str, float]:
    """The likeliest weights, rounded to the hundredths in which they are stored."""
    column = {name: at for at, name in enumerate(priors)}
    # Each example's first row, without features, is "no answer".
    rows = [row for example in examples for row in [({}, example.silence_is_right), *example.options]]
    group = np.repeat(np.arange(len(examples)), [len(example.options) + 1 for example in examples])
    right = np.array([is_right for _, is_right in rows], dtype=float)
    amounts = np.zeros((len(rows), len(column)))
    for at, (features, _) in enumerate(rows):
        amounts[at, [column[name] for name in features]] = list(features.values())
    prior = np.array(list(priors.values()))

    def loss(weights: Vector) -> tuple[float, Vector]:
        odds = np.exp(np.minimum(amounts @ weights, 100.0))
        share = odds / np.bincount(group, odds)[group]
        success = np.bincount(group, share * right)
        likelihood = success + LABEL_NOISE
        slope = share * (right - success[group]) / likelihood[group]
        drift = weights - prior
        return PULL / 2 * drift @ drift - np.log(likelihood).sum(), PULL * drift - amounts.T @ slope

    bounds = [(weight, weight) if name in fixed else (-LIMIT, LIMIT) for name, weight in priors.items()]
    best = minimize(
        loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 0, "gtol": 1e-7}
    )
    return {name: round(float(weight), 2) for name, weight in zip(priors, best.x, strict=True)}
