"""Scores titles and parties against CUAD's "Document Name" and "Parties" answers.

    contractdb build CUAD/full_contract_txt -o dbs
    python benchmarks/details.py CUAD dbs

Two names match when more than half of all their words are in both (Jaccard), ignoring case, punctuation,
brackets, "the", "and" and legal forms such as Inc. Each party matches at most once. A "Parties" answer is
split at semicolons, and each entry is cut where a description begins ("d/b/a ...", "and its affiliates").
Entries that only define "the Parties", or are blank, are dropped.
"""

import argparse
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from contractdb.schema.batch import gather

_IGNORED = re.compile(r"\b(the|and|inc|incorporated|corp|corporation|co|llc|ltd|limited|lp|plc|gmbh|ag|sa)\b")
_COLLECTIVE = re.compile(r"^\s*[\"“(]|^[^(]* and [^(]*\([^)]*\bpart(y|ies)\W*(\)|and|or)", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^)]*(\)|$)|\[[^]]*\]")
_DESCRIPTION = re.compile(
    r" (d/?b/?a|doing business|on behalf|including|(and|or) (its|all)|and/or)\b.*| [\"“].*", re.IGNORECASE
)

Details = Mapping[str, Sequence[str]]


def words(name: str) -> set[str]:
    plain = re.sub(r"[.'’]", "", _BRACKETS.sub(" ", name.casefold()))
    return set(re.findall(r"[^\W_]+", _IGNORED.sub(" ", plain)))


def match(one: str, other: str) -> bool:
    return 2 * len(words(one) & words(other)) > len(words(one) | words(other))


def labelled_parties(answer: str) -> list[str]:
    entries = [entry for entry in answer.split(";") if not _COLLECTIVE.search(entry)]
    names = [_BRACKETS.sub(" ", entry).strip() for entry in entries]
    names = [name for name in names if not words(name) & {"party", "parties", "collectively"}]
    return [_DESCRIPTION.sub("", name) for name in names if words(name)]


def counts(label: Mapping[str, str], found: Details) -> Counter[str]:
    titles = [line for line in label["Document Name-Answer"].splitlines() if line.strip()]
    titles.append(" ".join(titles))
    title = next(iter(found.get("title", ())), "")
    wanted = labelled_parties(label["Parties-Answer"])
    result = Counter(
        contracts=1,
        titles=any(match(title, other) for other in titles),
        exact=any(words(title) == words(other) for other in titles),
        labelled=len(wanted),
        found=len(found.get("party", ())),
    )
    for party in found.get("party", ()):
        if same := next((other for other in wanted if match(party, other)), None):
            wanted.remove(same)
            result["right"] += 1
    return result


def summary(name: str, each: Iterable[Counter[str]]) -> str:
    total = sum(each, Counter())

    def share(part: str, whole: int) -> str:
        return f"{100 * total[part] / max(whole, 1):.1f}"

    total["twice"] = 2 * total["right"]
    return (
        f"{name}: {total['contracts']} contracts; titles {share('titles', total['contracts'])}% "
        f"(the same words {share('exact', total['contracts'])}%); parties F1 "
        f"{share('twice', total['found'] + total['labelled'])} (precision {share('right', total['found'])}, "
        f"recall {share('right', total['labelled'])})"
    )


def key(file: str) -> str:
    return "".join(filter(str.isalnum, re.sub(r"(?i)\.(pdf|txt)\W*$", "", Path(file).name))).casefold()


def read_labels(cuad: Path) -> dict[str, dict[str, str]]:
    with (cuad / "master_clauses.csv").open(encoding="utf-8-sig", newline="") as file:
        return {key(row["Filename"]): row for row in csv.DictReader(file)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cuad", type=Path)
    parser.add_argument("databases", type=Path)
    parser.add_argument("--apart", type=Path, help="a list of file names, one a line, to score apart")
    arguments = parser.parse_args()
    apart = set(map(key, arguments.apart.read_text().splitlines())) if arguments.apart else set()
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with gather(sorted(arguments.databases.rglob("*.duckdb")), ["document_head", "detail"]) as batch:
        query = "SELECT document.name, detail.name, value FROM document LEFT JOIN detail USING (contract)"
        for file, name, value in batch.execute(query).fetchall():
            found[key(file)][name].append(value)
    scores = {
        file: counts(label, found[file])
        for file, label in read_labels(arguments.cuad).items()
        if file in found
    }
    print(summary("all", scores.values()))
    if apart:
        print(summary("listed", (score for file, score in scores.items() if file in apart)))
        print(summary("others", (score for file, score in scores.items() if file not in apart)))


if __name__ == "__main__":
    main()
