"""The weights that the default rules state, against those in force."""

from contractdb.datalog2sql import parse_file
from contractdb.queries.cache import RULES
from contractdb.queries.choose import ranked
from contractdb.queries.weights import read_weights


def test_no_stated_weight_is_hidden_by_an_earlier_rule_of_the_same_name():
    features = ranked(RULES / "default.dl", {}).features
    in_force = {(f.question, f.name): (f.prior, f.fixed) for f in features}
    hidden = [
        (rule.name, rule.position)
        for rule in parse_file(RULES / "default.dl", search_path=[RULES]).rules
        if rule.name and (written := rule.annotation("fixed") or rule.annotation("weight"))
        if in_force[rule.head.relation.removesuffix("_cue").removesuffix("_value"), rule.name]
        != (float(written), rule.annotation("fixed") is not None)
    ]
    assert hidden == []


def test_the_shipped_file_shows_each_fixed_weight_as_the_rules_state_it():
    fixed = {(f.question, f.name): f.prior for f in ranked(RULES / "default.dl", {}).features if f.fixed}
    shipped = read_weights(RULES / "default.weights.csv")
    assert fixed
    assert {key: shipped[key] for key in fixed} == fixed
