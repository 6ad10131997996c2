"""Fits a suite's weights to labels, and cross-validates them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from ..datalog2sql import translate
from .answers import tabulate
from .choose import outputs
from .evaluate import Candidate, Rankings
from .fit import Example, fit
from .labels import Label, is_complete
from .suite import Rows, Suite, Translation, by_contract
from .weights import Weights

ROUNDS = 3
"""One question's candidates depend on another's answer, three deep, so fitting repeats."""


class Part(NamedTuple):
    """A batch, and the file behind each of its contracts."""

    batch: DuckDBPyConnection
    files: Sequence[Path]


@dataclass(frozen=True)
class Corpus:
    """Contracts in parts, because the rules' memory grows with the batch that they run on."""

    parts: Sequence[Part]
    jobs: int = 1


Derived = list[tuple[Part, dict[str, Rows]]]


def train(
    suite: Suite,
    corpus: Corpus,
    labels: Sequence[Label],
    start: Weights,
    step: Callable[[], None] = lambda: None,
) -> Weights:
    """Weights for the labelled questions, each held near its value in `start`, or else its prior."""
    first = suite.ranked(start)
    weights = dict(start)
    for _ in range(ROUNDS):
        derived = _derive(suite, corpus, weights, ["feature"])[0]
        for question in first.questions:
            own = [label for label in labels if label.question == question]
            features = [feature for feature in first.features if feature.question == question]
            if own:
                priors = {f.name: first.weights[question, f.name] for f in features}
                examples = list(_examples(derived, question, own))
                fitted = fit(examples, priors, {f.name for f in features if f.fixed})
                weights |= {(question, name): weight for name, weight in fitted.items()}
        step()
    return weights


def rankings(suite: Suite, corpus: Corpus, weights: Weights | None = None) -> Rankings:
    """Every contract's answers, with the suite's own weights unless others are given."""
    derived, translation = _derive(suite, corpus, weights, [])
    found: dict[tuple[Path, str], list[Candidate]] = defaultdict(list)
    for part, relations in derived:
        rules = defaultdict(set)
        for question in translation.questions:
            for number, value, _, rule in relations[f"{question}_option"]:
                rules[number, question, value].add(rule)
        for number, tables in tabulate(part.batch, relations, translation).items():
            for question, value, _, score, *_ in tables["answer"]:
                found[part.files[number], question].append(
                    Candidate(value, score, frozenset(rules[number, question, value]))
                )
    return found


def cross_validate(
    suite: Suite,
    corpus: Corpus,
    labels: Sequence[Label],
    extra: Sequence[Label],
    folds: int,
    step: Callable[[], None],
) -> Rankings:
    """Each labelled contract's answers, by weights fitted on the extra labels and on other filers alone."""
    found: dict[tuple[Path, str], Sequence[Candidate]] = {}
    for fold in range(folds):
        held = {x.contract for x in labels if hashlib.sha256(x.filer.encode()).digest()[0] % folds == fold}
        weights = train(suite, corpus, [x for x in (*labels, *extra) if x.contract not in held], {}, step)
        found |= {key: ranking for key, ranking in rankings(suite, corpus, weights).items() if key[0] in held}
    return found


def _derive(
    suite: Suite, corpus: Corpus, weights: Weights | None, parts: list[str]
) -> tuple[Derived, Translation]:
    """The named parts of each question's ranking or, where none is named, all that the answers need."""
    ranked = suite.ranked(weights)
    wanted = [f"{question}_{part}" for question in ranked.questions for part in parts]
    query = translate(ranked.program, outputs=wanted or outputs(ranked), partition=by_contract())

    def run(part: Part) -> tuple[Part, dict[str, Rows]]:
        return part, query.run(part.batch, time_limit=suite.time_limit + len(part.files), in_steps=True)

    with ThreadPoolExecutor(corpus.jobs) as pool:
        return list(pool.map(run, corpus.parts)), Translation(query, ranked.questions, ranked.rules, "")


def _examples(derived: Derived, question: str, labels: Sequence[Label]) -> Iterator[Example]:
    options: dict[Path, dict[tuple[str, int], dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for part, relations in derived:
        for number, value, evidence, feature, hundredths in relations[f"{question}_feature"]:
            options[part.files[number]][value, evidence][feature] = hundredths / 100
    for label in labels:
        places = options[label.contract].items()
        # Where no candidate is right, the right thing is to give no complete value.
        missed = not any(label.accepts(value) for (value, _), _ in places)
        judged = [
            (found, not is_complete(value) if missed else label.accepts(value))
            for (value, _), found in places
        ]
        # Of a clause without a value, it is better to say why there is none.
        explained = label.has_clause and not label.values and any(right for _, right in judged)
        yield Example(judged, silence_is_right=missed and not explained)
