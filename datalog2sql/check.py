"""Check a program, reporting all of its errors at once, and bring it into core form."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from .binding import check_safety
from .builtins import STRING_TESTS
from .core import Core
from .diagnostics import DatalogError, Report, plural, suggestion
from .infer import Inference
from .normalise import Normaliser
from .patterns import check_patterns
from .stratify import check_stratification, dependencies, strata
from .syntax import Atom, Column, Constraint, Directive, Negation, Node, Program, Rule, TypeDefinition
from .tables import Source
from .values import TYPE_NAMES, TYPES
from .walk import atoms, numbered_variables, rewrite

Columns = Mapping[str, tuple[Column, ...]]
FindSource = Callable[[str, str, Sequence[Column]], Source]  # From a relation, its table and its columns.

_OPTIONS = ("table", "IO", "filename", "delimiter", "headers", "columns", "rfc4180")


def check(program: Program, outputs: Iterable[str] | None, find_source: FindSource) -> Core:
    report = Report()
    type_names = _resolve_types(program.types, report)
    declared = _declared_columns(program, type_names, report)
    arities = {rule.head.relation: len(rule.head.args) for rule in reversed(program.rules)}
    arities |= {relation: len(columns) for relation, columns in declared.items()}

    written = [(rule, _with_string_tests(rule, arities)) for rule in program.rules]
    _check_atoms([rule for _, rule in written], arities, report)
    check_patterns([rule for _, rule in written], report)
    normaliser = Normaliser(report)
    rules = [
        replace(each, origin=origin) if rule is not origin and each.origin is rule else each
        for origin, rule in written
        for each in normaliser.normalise(rule)
    ]
    for rule in rules:
        if not rule.is_fact:
            check_safety(rule, report)
    graph = dependencies(declared, rules)
    check_stratification(rules, graph, report)

    order = {relation: number for number, stratum in enumerate(strata(graph)) for relation in stratum}
    rules.sort(key=lambda rule: order[rule.head.relation])
    rules, types = Inference(declared, type_names, report).infer(rules)
    columns = {
        name: declared.get(name) or tuple(Column(None, each) for each in types[name]) for name in types
    }

    sources = _sources(program.directives, declared, arities, find_source, report)
    wanted = _default_outputs(program) if outputs is None else list(outputs)
    for relation in () if outputs is None else wanted:
        if relation not in arities:
            report.error(f"unknown relation {relation}{suggestion(relation, arities)}", None)
    report.raise_errors()
    return _separate(columns, rules, sources, wanted)


def _resolve_types(definitions: Sequence[TypeDefinition], report: Report) -> dict[str, str]:
    """Each type name's base type. A program may give its own meaning to a name such as Date."""
    own: dict[str, TypeDefinition] = {}
    for definition in definitions:
        if (first := own.setdefault(definition.name, definition)) != definition:
            report.error(
                f"type {definition.name} is already defined at {first.position}", definition.position
            )
    bases = {name: base for name, base in TYPE_NAMES.items() if name not in own}
    graph = {name: [member for member in each.members if member in own] for name, each in own.items()}
    for stratum in strata(graph):
        for definition in (own[name] for name in stratum):
            for member in definition.members:
                if member in stratum:
                    report.error(f"type {definition.name} is defined by itself", definition.position)
                elif member not in bases:
                    report.error(f"unknown type {member}{suggestion(member, bases)}", definition.position)
            kinds = sorted({bases.get(member, "") for member in definition.members} - {""})
            if len(kinds) > 1:
                report.error(f"a union cannot mix {' and '.join(kinds)}", definition.position)
            bases[definition.name] = kinds[0] if len(kinds) == 1 else ""
    return bases


def _declared_columns(program: Program, type_names: Mapping[str, str], report: Report) -> Columns:
    declared: dict[str, tuple[Column, ...]] = {}
    for declaration in program.declarations:
        names = [column.name for column in declaration.columns]
        for number, column in enumerate(declaration.columns):
            if column.type not in type_names:
                report.error(
                    f"unknown type {column.type}{suggestion(column.type, type_names)}", column.position
                )
            if column.name is not None and column.name in names[:number]:
                report.error(f"{declaration.relation} has two columns named {column.name}", column.position)
        columns = tuple(replace(each, type=type_names.get(each.type, "")) for each in declaration.columns)
        if declared.setdefault(declaration.relation, columns) != columns:
            first = program.declaration(declaration.relation) or declaration
            report.error(f"{first.relation} is already declared at {first.position}", declaration.position)
    return declared


def _with_string_tests(rule: Rule, arities: Mapping[str, int]) -> Rule:
    def is_test(atom: Atom) -> bool:
        return atom.relation in STRING_TESTS and atom.relation not in arities and len(atom.args) == 2

    def change(node: Node) -> Node:
        if isinstance(node, Atom) and is_test(node):
            return Constraint(node.relation, node.args[0], node.args[1], node.position)
        if isinstance(node, Negation) and isinstance(inner := change(node.atom), Constraint):
            return replace(inner, operator="!" + inner.operator)
        return node

    return rewrite(rule, change) if any(map(is_test, atoms(rule.body))) else rule


def _check_atoms(rules: Sequence[Rule], arities: Mapping[str, int], report: Report) -> None:
    for atom in atoms(rules):
        if atom.relation not in arities:
            report.error(
                f"unknown relation {atom.relation}{suggestion(atom.relation, arities)}", atom.position
            )
        elif len(atom.args) != arities[atom.relation]:
            expected = plural(arities[atom.relation], "column")
            report.error(f"{atom.relation} has {expected}, but is given {len(atom.args)}", atom.position)


def _sources(
    directives: Sequence[Directive], declared: Columns, known: Iterable[str], find: FindSource, report: Report
) -> dict[str, list[Source]]:
    sources: dict[str, list[Source]] = {}
    for directive in directives:
        relation, position = directive.relation, directive.position
        for key, _ in directive.options:
            if key not in _OPTIONS:
                report.error(f"unknown option {key}{suggestion(key, _OPTIONS)}", position)
        if directive.kind != "input":
            if relation not in known:
                report.error(f"unknown relation {relation}{suggestion(relation, known)}", position)
        elif relation not in declared:
            report.error(f"the input {relation} needs a .decl{suggestion(relation, declared)}", position)
        elif all(column.type in TYPES for column in declared[relation]):
            try:
                source = find(relation, directive.option("table", relation), declared[relation])
            except DatalogError as error:
                report.error(str(error), position)
                continue
            if source not in sources.setdefault(relation, []):
                sources[relation].append(source)
    return sources


def _default_outputs(program: Program) -> list[str]:
    derived = [rule.head.relation for rule in program.rules if rule.body]
    stated = [rule.head.relation for rule in program.rules]
    return list(dict.fromkeys([*program.outputs, *program.printsizes] or derived or stated))


def _separate(
    columns: Columns, rules: list[Rule], inputs: Mapping[str, list[Source]], wanted: list[str]
) -> Core:
    """Where a relation has rows of several origins, give its table and its facts relations of their own."""
    columns = dict(columns)
    derived = {rule.head.relation for rule in rules if not rule.is_fact}
    stated = {rule.head.relation for rule in rules if rule.is_fact}
    mixed = {name for name in columns if (name in derived) + (name in stated) + len(inputs.get(name, ())) > 1}
    links = []

    def part(relation: str, suffix: str) -> str:
        name = f"{relation}#{suffix}" if relation in mixed else relation
        if name not in columns:
            columns[name] = columns[relation]
            args = numbered_variables(len(columns[name]))
            links.append(Rule(Atom(relation, args), (Atom(name, args),)))
        return name

    sources = {
        part(relation, f"input{number or ''}"): source
        for relation, found in inputs.items()
        for number, source in enumerate(found)
    }
    moved = [
        replace(rule, head=replace(rule.head, relation=part(rule.head.relation, "facts")))
        if rule.head.relation in mixed and rule.is_fact
        else rule
        for rule in rules
    ]
    return Core(columns, (*links, *moved), sources, {relation: relation for relation in wanted})
