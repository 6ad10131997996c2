"""The weights file: one row for each rule and cue of each question."""

import csv
import math
from pathlib import Path

from ..errors import InputError
from .tabular import read_table

Weights = dict[tuple[str, str], float]
"""(question, feature) -> log-odds."""

LIMIT = 50.0
"""No weight is larger, so that the odds stay finite."""


def read_weights(path: Path) -> Weights:
    weights: Weights = {}
    for line, row in read_table(path, ("question", "feature", "weight")):
        try:
            weight = float(row["weight"].replace(",", ".").replace("−", "-"))
        except ValueError:
            weight = math.nan
        if not abs(weight) <= LIMIT:
            raise InputError(
                f"{path}:{line}: the weight {row['weight']!r} is not a number from {-LIMIT:g} to {LIMIT:g}"
            )
        weights[row["question"], row["feature"]] = weight
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("question", "feature", "weight"))
        table.writerows((*key, f"{weight:z.2f}") for key, weight in weights.items())
