"""Random safe, stratified programs, each written both in Datalog and in clingo's language.

Nothing here uses the compiler. clingo also lists every ground instance of every rule, as `step(rule, head,
premises)`, against which proofs are checked.
"""

import itertools
import random
import re
from dataclasses import dataclass, field

import clingo

DOMAIN = 5


@dataclass
class Piece:
    """A literal: its Datalog, and the clingo bodies that it may stand for, each with its positive atoms."""

    datalog: str
    ways: list[tuple[str, list[str]]]


@dataclass
class Generated:
    arities: dict[str, int] = field(default_factory=dict)
    tables: dict[str, list[tuple]] = field(default_factory=dict)  # Rows end in their probability.
    facts: set[tuple] = field(default_factory=set)  # Those written in the program.
    datalog: list[str] = field(default_factory=list)
    asp: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(self.datalog)

    def solve(self, tables, *, with_steps=True):
        """The model, by relation, and the steps: (rule name, fact, sorted premises)."""
        rows = [f"{atom(name, row[:-1])}." for name, table in tables.items() for row in table]
        control = clingo.Control(["--warn=none"])
        rules = [rule for rule in self.asp if with_steps or not rule.startswith("step(")]
        control.add("\n".join(rules + rows))
        control.ground()
        with control.solve(yield_=True) as models:
            (symbols,) = [model.symbols(atoms=True) for model in models]
        model, steps = {name: set() for name in self.arities}, set()
        for symbol in symbols:
            if symbol.name == "step":
                rule, head, premises = symbol.arguments
                steps.add((rule.string, _fact(head), tuple(sorted(map(_fact, premises.arguments)))))
            else:
                model[symbol.name].add(_fact(symbol)[1])
        return {name: sorted(rows) for name, rows in model.items()}, steps


def _fact(symbol):
    return symbol.name, tuple(argument.number for argument in symbol.arguments)


def atom(name, args):
    return f"{name}({','.join(map(str, args))})"


def same(text):
    """A test that both languages spell alike, but for the remainder."""
    return Piece(text, [(text.replace("%", "\\"), [])])


def together(pieces):
    ways = [
        (", ".join(text for text, _ in parts), [each for _, atoms in parts for each in atoms])
        for parts in itertools.product(*(piece.ways for piece in pieces))
    ]
    return Piece(", ".join(piece.datalog for piece in pieces), ways)


def either(*pieces):
    ways = [way for piece in pieces for way in piece.ways]
    return Piece(f"({' ; '.join(piece.datalog for piece in pieces)})", ways)


def generate(seed):
    return Generator(seed).program


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.program = Generated()
        self.numbers = itertools.count()
        for number in range(3):
            self.base_relation(f"e{number}", [2, 1, self.random.choice([1, 2, 2, 3])][number])
        for level in range(self.random.randint(1, 3)):
            self.stratum(level)
            if self.chance(0.6):
                self.question(f"q{level}")
        derived = list(self.program.arities)[3:]
        self.program.outputs = [
            each for each in derived[:-1] if self.chance(0.5 if each[0] == "q" else 0.1)
        ] + derived[-1:]

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self, letter="V"):
        return f"{letter}{next(self.numbers)}"

    def value(self):
        return self.random.randrange(DOMAIN)

    def rows(self, arity):
        """Table rows, which may repeat."""
        count = self.random.choice([0, *range(2, 3 + 3 * arity)])
        return [(*(self.value() for _ in range(arity)), self.random.randint(1, 8) / 8) for _ in range(count)]

    def declare(self, name):
        self.program.datalog.append(f".decl {atom(name, ['Int'] * self.program.arities[name])}")

    def state(self, name, row):
        self.program.facts.add((name, row))
        self.program.datalog.append(f"{atom(name, row)}.")
        self.program.asp.append(f"{atom(name, row)}.")

    def base_relation(self, name, arity):
        self.program.arities[name] = arity
        self.declare(name)
        is_table = self.chance(0.6)
        if is_table:
            self.program.tables[name] = self.rows(arity)
            self.program.datalog.append(f".input {name}")
        if not is_table or self.chance(0.15):
            for row in self.rows(arity):
                self.state(name, row[:-1])

    def stratum(self, level):
        self.lower = list(self.program.arities)
        kind = self.random.choice(["plain", "self", "self", "mutual", "closure"])
        names = [f"p{level}{letter}" for letter in ("ab" if kind == "mutual" else "a")]
        for name in names:
            self.program.arities[name] = self.random.choice(
                [2, 2, 3] if kind == "closure" else [0, 1, 1, 2, 2, 2, 3]
            )
        for name in names:
            if self.chance(0.5):
                self.declare(name)
            if self.chance(0.15):
                self.state(name, tuple(self.value() for _ in range(self.program.arities[name])))
            for _ in range(self.random.randint(1, 2)):
                self.rule(name, [])
            if kind == "closure":
                self.closure(name)
            if kind in ("self", "mutual") or (kind == "closure" and self.chance(0.15)):
                for _ in range(self.random.randint(1, 2)):
                    recursive = self.random.choices(names, k=self.random.randint(1, 2))
                    (self.chain if self.chance(0.6) else self.rule)(name, recursive)

    def chain(self, name, recursive):
        """A rule whose atoms each begin where the one before ends, as in same-generation."""
        links = recursive + ["e0"] * self.random.randint(0, 2)
        self.random.shuffle(links)
        stops = [self.fresh()]
        pieces = []
        for relation in links:
            args = [stops[-1], *(self.fresh() for _ in range(2))][: self.program.arities[relation]]
            pieces.append(self.positive(relation, args))
            stops += args
        stops = [each for each in stops if each in together(pieces).datalog] or [0]
        self.write(atom(name, [stops[0], stops[-1], self.known(stops)][: self.program.arities[name]]), pieces)

    def question(self, name):
        """Asks the newest relation about some values, which gives magic sets a demand."""
        asked = list(self.program.arities)[-1]
        seed, total = self.fresh(), self.fresh()
        args = [self.random.choice([seed, seed, self.value()]), self.fresh(), self.fresh()]
        args = args[: self.program.arities[asked]]
        self.random.shuffle(args)
        free = [each for each in args if each != seed and isinstance(each, str)]
        masked, key = atom(asked, ["_" if each in free else each for each in args]), ",".join(["0", *free])
        piece, head = self.random.choice(
            [
                (self.positive(asked, args), free),
                (self.positive(asked, args), free),
                (Piece(f"!{masked}", [(f"not {masked}", [])]), []),
                (
                    Piece(
                        f"{total} = count : {masked}",
                        [(f"{total} = #count {{ {key} : {atom(asked, args)} }}", [])],
                    ),
                    [total],
                ),
            ]
        )
        self.program.arities[name] = 1 + len(head)
        self.write(atom(name, [seed, *head]), [self.positive("e1", [seed]), piece])

    def closure(self, name):
        order = self.random.sample(range(self.program.arities[name]), self.program.arities[name])

        def pair(relation, start, end):
            return self.positive(relation, [(start, end, "K")[place] for place in order])

        steps = [each for each in self.lower if self.program.arities[each] == len(order)]
        linear = steps and self.chance(0.3)
        links = [name, self.random.choice(steps) if linear else name]
        if linear:
            name = f"{name}l"
            self.program.arities[name], links[0] = len(order), name
            self.write(pair(name, "A", "B").datalog, [pair(links[1], "A", "B")])
        self.random.shuffle(links)
        self.write(pair(name, "A", "B").datalog, [pair(links[0], "A", "C"), pair(links[1], "C", "B")])
        if self.chance(0.5):
            self.write(pair(name, "A", "B").datalog, [pair(name, "B", "A")])

    def rule(self, name, recursive):
        bound = []
        extra = self.random.randint(0, 1) if recursive else self.random.randint(1, 2)
        relations = recursive + [self.below() for _ in range(extra)]
        self.random.shuffle(relations)
        pieces = [self.positive(each, self.arguments(each, bound)) for each in relations]
        makers = [
            self.test,
            self.negation,
            self.equation,
            self.aggregate,
            self.aggregate,
            self.choice,
            self.computed,
        ]
        for _ in range(self.random.choice([0, 0, 1, 1, 2, 3])):
            pieces.append(self.random.choice(makers)(bound))
        args = [
            self.bounded(bound) if self.chance(0.1) else self.known(bound)
            for _ in range(self.program.arities[name])
        ]
        self.write(atom(name, args), pieces)

    def write(self, head, pieces):
        self.random.shuffle(pieces)
        name, body = self.fresh("r"), together(pieces)
        self.program.datalog.append(f'@name("{name}") {head} :- {body.datalog}.')
        head = head.replace("%", "\\")
        for text, atoms in body.ways:
            self.program.asp.append(f"{head} :- {text}.")
            self.program.asp.append(f'step("{name}", {head}, {atom("of", atoms)}) :- {text}.')

    def below(self):
        return self.random.choice(self.lower + self.lower[-2:] * 2)

    def known(self, bound):
        return self.random.choice(bound) if bound and self.chance(0.9) else self.value()

    def arguments(self, relation, bound):
        """Arguments of a positive atom. New variables are added to `bound`."""
        args = []
        for _ in range(self.program.arities[relation]):
            kind = self.random.choices(["new", "old", "constant", "_"], [6, 4 if bound else 0, 1, 1])[0]
            if kind == "new":
                bound.append(self.fresh())
            args.append(
                {"new": bound[-1:], "old": [self.known(bound)], "constant": [self.value()], "_": "_"}[kind][0]
            )
        return args

    def positive(self, relation, args):
        named = atom(relation, [self.fresh("W") if each == "_" else each for each in args]).replace("%", "\\")
        return Piece(atom(relation, args), [(named, [named])])

    def term(self, bound):
        operator = self.random.choice("+-*/%")
        right = self.random.randint(1, 3) if operator == "*" or not bound else self.random.choice(bound)
        return f"({self.known(bound)} {operator} {right})"

    def bounded(self, bound):
        return f"{self.term(bound)} % {DOMAIN}"

    def test(self, bound):
        left = self.term(bound) if self.chance(0.3) else self.known(bound)
        return same(
            f"{left} {self.random.choice(['<', '<=', '>', '>=', '=', '!=', '!='])} {self.known(bound)}"
        )

    def equation(self, bound):
        value = self.bounded(bound) if self.chance(0.6) else self.known(bound)
        bound.append(self.fresh())
        return same(f"{bound[-1]} = {value}" if self.chance(0.7) else f"{value} = {bound[-1]}")

    def computed(self, bound):
        relation = self.below()
        args = [self.term(bound) if self.chance(0.5) else "_" for _ in range(self.program.arities[relation])]
        return self.positive(relation, args)

    def negation(self, bound):
        relation = self.below()
        args = ["_" if self.chance(0.2) else self.known(bound) for _ in range(self.program.arities[relation])]
        text = atom(relation, args)
        return Piece(self.random.choice(["!", "not "]) + text, [(f"not {text}", [])])

    def choice(self, bound):
        if self.chance(0.4):
            return either(self.test(bound), together([self.test(bound), self.test(bound)]))
        new = self.fresh()
        first = self.positive("e0", self.random.sample([new, self.known(bound)], 2))
        second = together([same(f"{new} = {self.known(bound)}"), self.negation(bound)])
        bound.append(new)
        return either(first, second)

    def aggregate(self, bound):
        """Grouped, or only compared with outer variables; perhaps with a negation, a `;` or a witness."""
        seen = list(bound)
        pieces = [
            self.positive(each, self.arguments(each, seen))
            for each in [self.below() for _ in range(self.random.randint(1, 2))]
        ]
        pieces += [maker(seen) for maker in (self.test, self.negation) if self.chance(0.3)]
        if self.chance(0.1):
            pieces.append(either(self.test(seen), self.test(seen)))
        own = seen[len(bound) :]
        function = self.random.choice(["count", "sum", "min", "max"]) if own else "count"
        target = "" if function == "count" else self.random.choice([*own, f"({own[0]} - {own[-1]} * 2)"])
        body, result = together(pieces), self.fresh()
        witness = self.random.choice(own) if function in ("min", "max") and self.chance(0.4) else None

        def renamed(text, letter, keep=None):
            local = {*own, *re.findall(r"W\d+", text)} - {keep}
            return re.sub(r"[VW]\d+", lambda name: letter + name[0] if name[0] in local else name[0], text)

        key = ",".join([target or "0", *own, *sorted(set(re.findall(r"W\d+", body.ways[0][0])))])
        elements = renamed("; ".join(f"{key} : {text}" for text, _ in body.ways), "L")
        total = f"{result} = #{function} {{ {elements} }}, #inf < {result} < #sup"
        ways = [(total, [])]
        if witness:
            ways = [
                (
                    f"{total}, {renamed(f'{text}, {target} = {result}', 'C', witness)}",
                    [renamed(each, "C", witness) for each in atoms],
                )
                for text, atoms in body.ways
            ]
        bound.append(result)
        piece = Piece(f"{result} = {function} {target} : {{ {body.datalog} }}", ways)
        if not witness:
            return piece
        # Later atoms get a copy: one that bound the witness itself would make it a group.
        bound.append(self.fresh())
        return together([piece, same(f"{bound[-1]} = {witness} + 0")])
