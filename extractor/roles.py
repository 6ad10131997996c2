"""Semantic roles, in PropBank's names, read off a dependency parse."""

from collections.abc import Iterator, Sequence

from .backends.base import Parse, Role
from .grammar.value import word_set
from .tree import NOUNS, Tree

_DIRECT, _SHARED, _NESTED = 0.85, 0.75, 0.6
"""Priors: for a verb's own child, a role shared with another verb, and a time deeper in its clause."""

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_FIXED_ROLES = {
    "agent": "arg0",
    "dative": "arg2",
    "attr": "arg2",
    "acomp": "arg2",
    "oprd": "arg2",
    "ccomp": "arg1",
    "neg": "argm_neg",
}
_MODIFIERS = word_set("prep npadvmod advmod advcl")
_UNDERGOES = word_set(
    "be become begin start commence continue remain last run end expire terminate lapse cease renew extend"
    " survive occur arise apply"
)
"""Verbs whose subject does nothing when they have no object: in "the term expires" it is arg1."""
_MODALS = word_set("shall will may must can should would could might")
_TIME_WORDS = word_set(
    "before after until till during when while whenever once since thereafter hereafter prior following"
    " immediately promptly then now forthwith indefinitely perpetually"
)
_TIME_NOUNS = word_set(
    "date day week month quarter year time period term anniversary expiration expiry duration perpetuity"
)
_STATES = word_set("effective valid operative")
"""Adjectives that take a time as a verb does: "this Agreement, effective May 1"."""
_COMPLETING = word_set("' 's prior before to in advance of write the any")
_LINKING = word_set("as of on from for this the at until through into , :")


class DependencyRoles:
    """Follows passives, coordination, control, relative clauses and prepositions."""

    name = "dependency rules"

    def label(self, parses: Sequence[Parse]) -> list[list[Role]]:
        return [_Sentence(parse).roles() for parse in parses]


class _Sentence:
    def __init__(self, parse: Parse) -> None:
        self.tree = Tree(parse)
        self.times = parse.times
        self.in_time = {token for first, last in parse.times for token in range(first, last)}
        self.predicates = {
            token: token if (copula := self.tree.child(token, "cop")) is None else copula
            for token in range(len(parse.heads))
            if token not in self.in_time and self.tree.is_verb(token)
        }
        """The head of each clause, and its verb. They differ where Universal Dependencies has a copula."""
        if "cop" in parse.deps:
            self.predicates |= {
                parse.heads[token]: token for token, dep in enumerate(parse.deps) if dep == "cop"
            }

    def roles(self) -> list[Role]:
        roles = [role for head in self.predicates for role in self._roles_of(head)]
        timed = {
            (role.verb, token)
            for role in roles
            if self.times and role.role == "argm_tmp"
            for token in range(role.first, role.last)
        }
        for first, last in self.times:
            for verb in sorted(self._governors(first, last)):
                if (verb, first) not in timed:
                    roles.append(Role(verb, first, last, "argm_tmp", _NESTED))
                if (noun := self._measured_noun(last)) is not None:
                    roles.append(Role(verb, first, noun + 1, "argm_tmp", _NESTED))
        return roles

    def _measured_noun(self, after: int) -> int | None:
        """The noun that completes a time: "60 days' written notice", "60 days before the end"."""
        tree = self.tree
        for token in range(after, min(after + 7, len(tree.heads))):
            if tree.pos[token] in NOUNS and tree.deps[token] != "compound" and token not in self.in_time:
                return token
            if tree.lemmas[token] not in _COMPLETING and tree.deps[token] not in ("amod", "compound"):
                break
        return None

    def _roles_of(self, head: int) -> Iterator[Role]:
        tree, verb = self.tree, self.predicates[head]
        passive = tree.child(head, "auxpass", "nsubjpass", "agent") is not None or self._is_participle(head)
        if subject := self._subject(head):
            undergoes = tree.lemmas[verb] in _UNDERGOES and tree.child(head, "dobj") is None
            yield Role(verb, *subject[0], "arg1" if passive or undergoes else "arg0", subject[1])
        if verb != head:
            yield self._complement(verb, head)
        for child in tree.children[head]:
            if role := self._role(child, passive):
                yield Role(verb, *tree.extent(child), role, _DIRECT)
        # "made and entered into on May 1": the first verb has the second one's object and time.
        partner = tree.child(head, "conj")
        if partner is not None and partner - head <= 2 and partner in self.predicates:
            for child in tree.children[partner]:
                if child > partner and (role := self._role(child, passive)) in ("arg0", "arg1", "argm_tmp"):
                    yield Role(verb, *tree.extent(child), role, _SHARED)

    def _complement(self, copula: int, head: int) -> Role:
        """In Universal Dependencies "for two years" heads "it is for two years", and owns its modifiers."""
        tree = self.tree
        own = [
            kid for kid in tree.children[head] if kid > head and tree.deps[kid] in ("nmod", "nummod", "flat")
        ]
        last = tree.extent(own[-1])[1] if own else head + 1
        role = "arg2" if tree.child(head, "case") is None else self._modifier(head, passive=False)
        return Role(copula, min(copula + 1, head), last, role, _DIRECT)

    def _is_participle(self, head: int) -> bool:
        """ "An agreement dated May 1", and the second verb of "is made and entered into"."""
        tree = self.tree
        if tree.deps[head] == "conj" and tree.child(head, "aux", *_SUBJECTS) is None:
            shares_auxiliary = tree.child(tree.heads[head], "auxpass") is not None
            return shares_auxiliary and tree.parse.word(head).lower().endswith(("ed", "en"))
        is_active = (
            tree.parse.word(head).lower().endswith("ing") or tree.child(head, "aux", "mark") is not None
        )
        return tree.deps[head] == "acl" and not is_active

    def _subject(self, head: int) -> tuple[tuple[int, int], float] | None:
        """A verb's own subject, the noun that its clause describes, or that of the verb which it joins."""
        tree, prob = self.tree, _DIRECT
        for _ in range(8):
            subject, parent = tree.child(head, *_SUBJECTS), tree.heads[head]
            relative = subject is None or tree.lemmas[subject] in ("which", "that", "who")
            if tree.deps[head] in ("acl", "relcl") and relative and parent < head:
                return (tree.extent(parent)[0], parent + 1), _SHARED
            if subject is not None:
                return tree.extent(subject), prob
            if tree.deps[head] not in ("conj", "xcomp", "advcl"):
                break
            if tree.deps[head] == "xcomp" and (controller := tree.child(parent, "dobj")) is not None:
                return tree.extent(controller), _SHARED
            head, prob = parent, _SHARED
        return None

    def _role(self, child: int, passive: bool) -> str | None:
        dep, lemma = self.tree.deps[child], self.tree.lemmas[child]
        if dep == "dobj":
            return "arg2" if passive else "arg1"
        if dep == "xcomp":
            return "arg1" if self.tree.pos[child] in ("VERB", "AUX") else "arg2"
        if dep == "aux":
            return "argm_mod" if lemma in _MODALS else None
        if dep in _MODIFIERS:
            return self._modifier(child, passive)
        return _FIXED_ROLES.get(dep)

    def _modifier(self, child: int, passive: bool) -> str:
        tree = self.tree
        marker = tree.child(child, "case", "mark")
        opener, content = tree.lemmas[child if marker is None else marker], tree.content(child)
        if opener in ("not", "never"):
            return "argm_neg"
        if content in self.in_time or opener in _TIME_WORDS:
            return "argm_tmp"
        if tree.deps[child] == "advcl":
            return "argm_adv"
        is_conditions = tree.parse.word(content).lower() == "terms" and opener != "for"
        if tree.pos[content] in NOUNS and tree.lemmas[content] in _TIME_NOUNS and not is_conditions:
            return "argm_tmp"
        if opener == "by":
            return "arg0" if passive else "argm_mnr"
        if opener in ("to", "into"):
            return "arg2"
        if opener in ("in", "at", "within", "throughout") and tree.pos[content] == "PROPN":
            return "argm_loc"
        return "argm_mnr" if opener.endswith("ly") else "argm_adv"

    def _ends_a_span(self, token: int) -> bool:
        """ "Until", "through", and "to" after a time, say when something ends, whatever their verb."""
        lemma = self.tree.lemmas[token]
        return lemma in ("until", "till", "through") or (lemma == "to" and token - 1 in self.in_time)

    def _governors(self, first: int, last: int) -> set[int]:
        """The verbs whose time this is: the nearest above it in the tree, and the one just before it."""
        tree, verbs = self.tree, set()
        token = tree.top(first, last)
        for _ in range(len(tree.heads)):
            if token in self.predicates:
                verbs.add(self.predicates[token])
                if (
                    tree.deps[token] not in ("acl", "xcomp", "relcl")
                    or tree.child(token, *_SUBJECTS) is not None
                ):
                    break  # After "notice of its wish to end it", the time may be either verb's.
            if tree.lemmas[token] in _STATES:
                verbs.add(token)
            if tree.heads[token] == token:
                break
            token = tree.heads[token]
        token = first - 1
        if token >= 0 and self._ends_a_span(token):
            return verbs | {token}
        while token > 0 and first - token < 5 and tree.lemmas[token] in _LINKING:
            token -= 1
        if token >= 0 and (tree.pos[token] == "VERB" or tree.lemmas[token] in _STATES):
            verbs.add(token)
        return verbs
