"""Scores answers against labels: accuracy for each question, for each rule, and for each band of scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .choose import LEAST
from .labels import Label, is_complete

ACCURACY = ("question", "n", "top1", "top3", "any", "cands", "precision", "invented", "guessed")
SOLVED = ("question", "rule", "only_rule", "with_others")
CALIBRATION = ("score", "answers", "mean_score", "right")
_BANDS = (0.99, 0.9, 0.7, LEAST, 0.0)


class Candidate(NamedTuple):
    value: str | None
    score: float | None
    rules: frozenset[str] = frozenset()
    """Every rule that derives the value."""


Rankings = Mapping[tuple[Path, str], Sequence[Candidate]]
"""For each contract and question, the chosen answer and then the other candidates."""


def accuracy(labels: Iterable[Label], rankings: Rankings) -> list[tuple[Any, ...]]:
    """A row of ACCURACY for each question, and one for all."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label in labels:
        ranking = rankings.get((label.contract, label.question), ())
        answered = bool(ranking) and is_complete(ranking[0].value)
        hits = [label.accepts(candidate.value) for candidate in ranking if candidate.value]
        if label.values:
            counts[label.question].update(
                n=1,
                top1=answered and hits[0],
                top3=any(hits[:3]),
                any=any(hits),
                cands=len(hits),
                answered=answered,
            )
        elif label.has_clause:
            counts[label.question].update(unanswerable=1, guessed=answered)
        else:
            counts[label.question].update(absent=1, invented=answered)
    counts["all"] = sum(counts.values(), Counter())
    return [(question, *_figures(count)) for question, count in counts.items()]


def _figures(count: Counter[str]) -> tuple[float, ...]:
    def percent(part: str, whole: str) -> float:
        return round(100 * count[part] / (count[whole] or 1), 1)

    return (
        count["n"],
        *(percent(part, "n") for part in ("top1", "top3", "any")),
        round(count["cands"] / (count["n"] or 1), 1),
        percent("top1", "answered"),
        percent("invented", "absent"),
        percent("guessed", "unanswerable"),
    )


def solved(labels: Iterable[Label], rankings: Rankings) -> list[tuple[Any, ...]]:
    """The paper's Figure 3: how many labelled answers each rule derives, alone or with other rules."""
    counts: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for label in (label for label in labels if label.values):
        ranking = rankings.get((label.contract, label.question), ())
        rules = {rule for candidate in ranking if label.accepts(candidate.value) for rule in candidate.rules}
        for rule in rules or ["(no rule)"]:
            counts[label.question][rule][len(rules) > 1] += 1
        if len(rules) > 1:
            counts[label.question]["(multiple rules)"][1] += 1
    return [
        (question, rule, *pair) for question, rules in counts.items() for rule, pair in sorted(rules.items())
    ]


def calibration(labels: Iterable[Label], rankings: Rankings) -> list[tuple[Any, ...]]:
    """How often the chosen answers in each band of scores are right, where the label gives a value."""
    bands: dict[float, list[tuple[float, bool]]] = {floor: [] for floor in _BANDS}
    for label in (label for label in labels if label.values):
        for value, score, _ in rankings.get((label.contract, label.question), ())[:1]:
            if is_complete(value) and score is not None:
                bands[next(floor for floor in _BANDS if score >= floor)].append((score, label.accepts(value)))
    return [
        (
            f"from {floor:g}",
            len(band),
            *(round(100 * sum(column) / len(band), 1) for column in zip(*band, strict=True)),
        )
        for floor, band in bands.items()
        if band
    ]
